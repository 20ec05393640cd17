// Elementary functions from exact operations alone, so that every device gives the same bits. Each takes any float.
#pragma once

#include "kernels/base/core/polar.h"

SHARED_BEGIN

#define LN2_FLOAT 0.693147182f
#define LN2_REST (-1.90465421e-9f) // ln 2 − LN2_FLOAT
#define QUIET_NAN_BITS 0x7fc00000u

/// For exponents from −126 to 127.
SHARED float powerOfTwo(int exponent) {
    return as_float((uint)(exponent + 127) << 23);
}

SHARED float logarithmOf(float x) {
    const bool denormal = x < 0x1p-126f;
    const uint bits = as_uint(denormal ? x * 0x1p24f : x);
    // x = 2^exponent (1 + f), with 1 + f between √½ and √2, and log(1 + f) = 2 atanh(s).
    const int exponent = (int)(bits - as_uint(0.707106781f)) >> 23;
    const float f = as_float(bits - ((uint)exponent << 23)) - 1.0f;
    const float s = f / (2.0f + f);
    const float q = s * s;
    const float series = q * fma(q, fma(q, fma(q, 2.0f / 9.0f, 2.0f / 7.0f), 2.0f / 5.0f), 2.0f / 3.0f);
    const float octaves = (float)(exponent - (denormal ? 24 : 0));
    const float result = fma(octaves, LN2_FLOAT, fma(octaves, LN2_REST, fma(s, series - f, f)));
    const float special = x == 0.0f ? -INFINITY : (x < 0.0f ? NAN : x);
    return x > 0.0f && x < INFINITY ? result : special;
}

SHARED float exponentialOf(float x) {
    const float bounded = x > -110.0f ? (x < 90.0f ? x : 90.0f) : -110.0f; // past these it is 0 or infinite
    const float octaves = rint(bounded * 1.44269502f);
    const float t = fma(octaves, -LN2_REST, fma(octaves, -LN2_FLOAT, bounded));
    float p = fma(t, 1.0f / 5040.0f, 1.0f / 720.0f);
    p = fma(p, t, 1.0f / 120.0f);
    p = fma(p, t, 1.0f / 24.0f);
    p = fma(p, t, 1.0f / 6.0f);
    p = fma(p, t, 0.5f);
    p = fma(fma(p, t, 1.0f), t, 1.0f);
    const int firstHalf = (int)octaves / 2;
    return isnan(x) ? x : p * powerOfTwo(firstHalf) * powerOfTwo((int)octaves - firstHalf);
}

/// An angle in quarter turns, modulo 4, with 62 bits after the point. For finite angles from ½ up.
SHARED ulong quarterTurnsOf(float angle) {
    // The bits of 2/π. Only 96 matter: earlier ones add whole turns, and later ones are lost in the fraction.
    const uint digits[8] = {0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    const uint firstBit = (as_uint(angle) >> 23) - 120;
    const ulong mantissa = (as_uint(angle) & 0x7fffff) | 0x800000;
    ulong turns = 0;
    UNROLL
    for (uint i = 0; i < 3; ++i) {
        const ulong pair = (ulong)digits[firstBit / 32 + i] << 32 | digits[firstBit / 32 + i + 1];
        const ulong product = mantissa * (uint)(pair >> (32 - firstBit % 32));
        turns += i == 0 ? product << 32 : (i == 1 ? product : product >> 32);
    }
    return turns;
}

/// sin(angle + quarters · π/2), for an angle that is not negative.
SHARED float shiftedSineOf(float angle, uint quarters) {
    const bool small = angle < 0.75f;
    const ulong turns = quarterTurnsOf(small || !isfinite(angle) ? 1.0f : angle);
    const ulong nearest = (turns + (1UL << 61)) >> 62;
    const long rest = (long)(turns - (nearest << 62));
    const float high = (float)rest;
    const float low = (float)(rest - (long)high);
    const float t = small ? angle : fma(high, PI_FLOAT, fma(high, PI_REST, low * PI_FLOAT)) * 0x1p-63f;
    const uint quadrant = quarters + (small ? 0 : (uint)nearest);
    const float q = t * t;
    const float odd = fma(q, fma(q, fma(q, 1.0f / 362880.0f, -1.0f / 5040.0f), 1.0f / 120.0f), -1.0f / 6.0f);
    const float even = fma(q, fma(q, fma(q, -1.0f / 3628800.0f, 1.0f / 40320.0f), -1.0f / 720.0f), 1.0f / 24.0f);
    const float value = quadrant % 2 == 0 ? fma(q * t, odd, t) : fma(q, fma(q, even, -0.5f), 1.0f);
    return isfinite(angle) ? (quadrant % 4 < 2 ? value : -value) : NAN;
}

SHARED float sineOf(float x) {
    return copysign(1.0f, x) * shiftedSineOf(fabs(x), 0);
}

SHARED float cosineOf(float x) {
    return shiftedSineOf(fabs(x), 1);
}

/// atan2(y, x).
SHARED float arcTangentOf(float y, float x) {
    const bool diagonal = isinf(x) && isinf(y);
    const float angle = azimuthOf(diagonal ? copysign(1.0f, x) : x, diagonal ? copysign(1.0f, y) : y);
    return isnan(x) || isnan(y) ? NAN : angle;
}

/// radiusOf, scaled where the squares would leave the range of a float.
SHARED float hypotenuseOf(float x, float y) {
    const float size = fabs(x) + fabs(y);
    const float scale = size > 0x1p60f ? 0x1p-70f : (size < 0x1p-50f ? 0x1p90f : 1.0f);
    return radiusOf(x * scale, y * scale) / scale;
}

/// asinh(z / r).
SHARED float pseudorapidityOf(float r, float z) {
    const float t = fabs(z) / r;
    const bool steep = t > 0x1p12f;
    const float excess = t + t * t / (1.0f + sqrt(fma(t, t, 1.0f)));
    const float sum = 1.0f + excess;
    const float lostInSum = (excess - (sum - 1.0f)) / sum;
    return copysign(logarithmOf(steep ? t : sum) + (steep ? LN2_FLOAT : lostInSum), z);
}

/// A finite float's size is its mantissa times 2^(octave − 150).
SHARED uint octaveOf(float x) {
    return max(as_uint(fabs(x)) >> 23, 1u);
}

SHARED ulong mantissaOf(float x) {
    return as_uint(fabs(x)) - ((octaveOf(x) - 1) << 23);
}

/// x modulo y, with the sign of y. It divides the mantissas, because some drivers' fmod fails on large quotients.
SHARED float realModuloOf(float x, float y) {
    if (!isfinite(x) || isnan(y) || y == 0.0f)
        return NAN;
    float rest = x;
    if (fabs(x) >= fabs(y)) {
        ulong mantissa = mantissaOf(x) % mantissaOf(y);
        for (uint gap = octaveOf(x) - octaveOf(y); gap > 0; gap -= min(gap, 40u))
            mantissa = (mantissa << min(gap, 40u)) % mantissaOf(y);
        rest = copysign((float)mantissa * 0x1p-23f * powerOfTwo((int)octaveOf(y) - 127), x);
    }
    if (rest == 0.0f)
        return copysign(0.0f, y);
    return (rest < 0.0f) == (y < 0.0f) ? rest : rest + y;
}

/// The float nearest to the double with these bits, for devices that have no doubles.
SHARED float narrowedDouble(ulong bits) {
    const int octave = (int)(bits >> 52 & 0x7ff) - 1023 + 127;
    const ulong fraction = bits & ((1UL << 52) - 1);
    const int dropped = min(29 + max(1 - octave, 0), 62);
    const ulong mantissa = fraction | 1UL << 52;
    const ulong toEven = (1UL << (dropped - 1)) - 1 + (mantissa >> dropped & 1);
    const uint rounded = ((uint)(max(octave, 1) - 1) << 23) + (uint)((mantissa + toEven) >> dropped);
    const bool notANumber = octave == 1024 + 127 && fraction != 0;
    const float size = notANumber ? NAN : (octave >= 255 ? INFINITY : as_float(rounded));
    return bits >> 63 != 0 ? -size : size;
}

SHARED_END
