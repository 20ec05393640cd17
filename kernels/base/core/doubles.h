// IEEE 754 doubles, held as their bits and computed with whole numbers, so that a device needs no doubles of its own.
// Each result is correctly rounded.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/base/core/integers.h"
#include "kernels/base/core/numbers.h"

SHARED_BEGIN

#define DOUBLE_NAN 0x7ff8000000000000ul

#ifndef __OPENCL_VERSION__
SHARED ulong clz(ulong bits) {
    return std::countl_zero(bits);
}

SHARED ulong mul_hi(ulong a, ulong b) {
    return static_cast<ulong>(__uint128_t{a} * b >> 64);
}
#endif

/// A finite double's size: `significand` × 2^`exponent`. Unless it is 0, the significand has 53 bits.
typedef struct DoubleParts {
    ulong significand;
    int exponent;
} DoubleParts;

SHARED DoubleParts partsOfDouble(ulong x) {
    const ulong significand = significandOfDouble(x);
    const int shift = (int)clz(significand) - 11;
    const DoubleParts parts = {significand << shift, lowestBitOfDouble(x) - shift};
    return parts;
}

SHARED ulong absoluteDouble(ulong x) {
    return x & ~DOUBLE_SIGN;
}

SHARED bool isNanDouble(ulong x) {
    return absoluteDouble(x) > DOUBLE_INFINITY;
}

/// Shifts right, and sets the lowest bit if any that is lost was set. That is all that rounding needs of them.
SHARED ulong shiftedSticky(ulong bits, int shift) {
    return shift > 63 ? bits != 0 : bits >> shift | (bits >> shift << shift != bits);
}

/// Rounds two bits away, and a half to the even number.
SHARED ulong roundedQuarters(ulong quarters) {
    return (quarters + 1 + (quarters >> 2 & 1)) >> 2;
}

/// The double nearest to `significand` × 2^`exponent`. A significand that is not exact has at least 55 bits, and the
/// last of them is sticky.
SHARED ulong nearestDouble(ulong sign, ulong significand, int exponent) {
    if (significand == 0)
        return sign;
    const int zeros = (int)clz(significand);
    const int octave = exponent - zeros + 63 + 1023;
    if (octave >= 0x7ff)
        return sign | DOUBLE_INFINITY;
    const ulong quarters = shiftedSticky(significand << zeros, 9 + max(1 - octave, 0));
    return sign | (((ulong)max(octave - 1, 0) << 52) + roundedQuarters(quarters));
}

SHARED ulong integerAsDouble(SignedInteger a) {
    return nearestDouble(a.negative ? DOUBLE_SIGN : 0, magnitudeOf(a), 0);
}

SHARED ulong widenedReal(float x) {
    const ulong sign = (ulong)(as_uint(x) & REAL_SIGN) << 32;
    if (!isfinite(x))
        return isnan(x) ? DOUBLE_NAN : sign | DOUBLE_INFINITY;
    return nearestDouble(sign, mantissaOf(x), lowestBitOfReal(as_uint(x)));
}

/// The size of a double that is whole, modulo 2^64.
SHARED ulong integerSizeOfDouble(ulong x) {
    const DoubleParts parts = partsOfDouble(x);
    if (parts.exponent < 0)
        return shiftedSticky(parts.significand, -parts.exponent);
    return parts.exponent < 64 ? parts.significand << parts.exponent : 0;
}

/// A real with the sign of x − y.
SHARED float doubleMinusDouble(ulong x, ulong y) {
    if (isNanDouble(x) || isNanDouble(y))
        return NAN;
    if (x == y || absoluteDouble(x | y) == 0)
        return 0.0f;
    return rankOf(NumberDouble, x) < rankOf(NumberDouble, y) ? -1.0f : 1.0f;
}

/// A real with the sign of a − y, which rounding `a` alone could get wrong.
SHARED float integerMinusDouble(SignedInteger a, ulong y) {
    const float rounded = doubleMinusDouble(integerAsDouble(a), y);
    if (rounded != 0.0f)
        return rounded;
    // They differ by less than 2^11, so it does no harm that 2^64 wraps.
    const long excess = (long)(magnitudeOf(a) - integerSizeOfDouble(y));
    return excess == 0 ? 0.0f : ((excess < 0) == a.negative ? 1.0f : -1.0f);
}

SHARED ulong doubleSum(ulong x, ulong y) {
    const ulong larger = absoluteDouble(x) < absoluteDouble(y) ? y : x;
    const ulong smaller = larger ^ x ^ y;
    if ((x ^ y) == DOUBLE_SIGN)
        return absoluteDouble(x) < DOUBLE_INFINITY ? 0 : DOUBLE_NAN;
    if (absoluteDouble(larger) >= DOUBLE_INFINITY)
        return larger;
    const int exponent = lowestBitOfDouble(larger);
    const ulong first = significandOfDouble(larger) << 10;
    const ulong second = shiftedSticky(significandOfDouble(smaller) << 10, exponent - lowestBitOfDouble(smaller));
    const bool opposed = ((x ^ y) & DOUBLE_SIGN) != 0;
    return nearestDouble(larger & DOUBLE_SIGN, opposed ? first - second : first + second, exponent - 10);
}

SHARED ulong doubleProduct(ulong x, ulong y) {
    const ulong sign = (x ^ y) & DOUBLE_SIGN;
    if (max(absoluteDouble(x), absoluteDouble(y)) >= DOUBLE_INFINITY) {
        const bool undefined = isNanDouble(x) || isNanDouble(y) || min(absoluteDouble(x), absoluteDouble(y)) == 0;
        return undefined ? DOUBLE_NAN : sign | DOUBLE_INFINITY;
    }
    const DoubleParts a = partsOfDouble(x);
    const DoubleParts b = partsOfDouble(y);
    const ulong high = mul_hi(a.significand << 11, b.significand << 11);
    const ulong low = (a.significand << 11) * (b.significand << 11);
    return nearestDouble(sign, high | (low != 0), a.exponent + b.exponent + 64 - 22);
}

SHARED ulong doubleQuotient(ulong x, ulong y) {
    const ulong sign = (x ^ y) & DOUBLE_SIGN;
    const bool infinite = absoluteDouble(x) == DOUBLE_INFINITY || absoluteDouble(y) == 0;
    if (isNanDouble(x) || isNanDouble(y) || (infinite && absoluteDouble(x) == absoluteDouble(y)))
        return DOUBLE_NAN;
    if (infinite || absoluteDouble(y) == DOUBLE_INFINITY)
        return infinite ? sign | DOUBLE_INFINITY : sign;
    const DoubleParts a = partsOfDouble(x);
    const DoubleParts b = partsOfDouble(y);
    ulong quotient = 0;
    ulong rest = a.significand;
    for (int step = 0; step < 5; ++step) {
        quotient = (quotient << 11) + (rest << 11) / b.significand;
        rest = (rest << 11) % b.significand;
    }
    return nearestDouble(sign, quotient << 1 | (rest != 0), a.exponent - b.exponent - 56);
}

/// x modulo y, with the sign of y.
SHARED ulong doubleModulo(ulong x, ulong y) {
    if (absoluteDouble(x) >= DOUBLE_INFINITY || isNanDouble(y) || absoluteDouble(y) == 0)
        return DOUBLE_NAN;
    ulong rest = x;
    if (absoluteDouble(x) >= absoluteDouble(y)) {
        const DoubleParts a = partsOfDouble(x);
        const DoubleParts b = partsOfDouble(y);
        ulong significand = a.significand % b.significand;
        for (int gap = a.exponent - b.exponent; gap > 0; gap -= 11)
            significand = (significand << min(gap, 11)) % b.significand;
        rest = nearestDouble(x & DOUBLE_SIGN, significand, b.exponent);
    }
    if (absoluteDouble(rest) == 0)
        return y & DOUBLE_SIGN;
    return ((rest ^ y) & DOUBLE_SIGN) == 0 ? rest : doubleSum(rest, y);
}

/// Each two bits of x give one of the root.
SHARED ulong doubleRoot(ulong x) {
    if (absoluteDouble(x) == 0 || x >= DOUBLE_INFINITY)
        return absoluteDouble(x) == 0 || x == DOUBLE_INFINITY ? x : DOUBLE_NAN;
    const DoubleParts parts = partsOfDouble(x);
    const int odd = parts.exponent & 1;
    const ulong radicand = parts.significand << (10 + odd);
    ulong root = 0;
    ulong rest = 0;
    for (int step = 0; step < 56; ++step) {
        // Not shifted out of the top, which LLVM makes a funnel shift that Oclgrind lacks.
        rest = rest << 2 | (step < 32 ? radicand >> (62 - 2 * step) & 3 : 0);
        const bool fits = rest > root << 2;
        rest -= fits ? (root << 2) + 1 : 0;
        root = root << 1 | fits;
    }
    return nearestDouble(0, root << 1 | (rest != 0), (parts.exponent - odd) / 2 - 30);
}

/// Rounds down, or else to the nearest whole number and a half to the even one.
SHARED ulong roundedDouble(ulong x, bool down) {
    if (lowestBitOfDouble(x) >= 0)
        return x;
    const ulong sign = x & DOUBLE_SIGN;
    const ulong quarters = shiftedSticky(significandOfDouble(x) << 2, -lowestBitOfDouble(x));
    return nearestDouble(sign, down ? (quarters + (sign != 0 ? 3 : 0)) >> 2 : roundedQuarters(quarters), 0);
}

/// As a real. Narrowing x first would lose those near 1, and those past a real's range.
SHARED float logarithmOfDouble(ulong x) {
    if (absoluteDouble(x) == 0 || x >= DOUBLE_INFINITY)
        return absoluteDouble(x) == 0 ? -INFINITY : (x == DOUBLE_INFINITY ? INFINITY : NAN);
    // x = 2^octaves (high + low), with high between ¾ and 1½.
    const DoubleParts parts = partsOfDouble(x);
    const int halved = (int)(parts.significand >> 51 & 1);
    const float octaves = (float)(parts.exponent + 52 + halved);
    const ulong leading = (parts.significand + (1UL << 28)) >> 29;
    const float high = (float)leading * powerOfTwo(-23 - halved);
    const float low = (float)(long)(parts.significand - (leading << 29)) * powerOfTwo(-52 - halved);
    return fma(octaves, LN2_FLOAT, fma(octaves, LN2_REST, logarithmOf(high) + low / high));
}

SHARED_END
