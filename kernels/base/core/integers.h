// Exact arithmetic on whole numbers from −2^63 to 2^64 − 1, in any mix of signed and unsigned.
#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

/// A value of 65 bits in two's complement.
typedef struct SignedInteger {
    ulong bits;
    bool negative;
} SignedInteger;

SHARED SignedInteger integerValue(ulong bits, bool isSigned) {
    const SignedInteger number = {bits, isSigned && (long)bits < 0};
    return number;
}

SHARED ulong magnitudeOf(SignedInteger a) {
    return a.negative ? 0 - a.bits : a.bits;
}

SHARED bool integerIsLess(SignedInteger a, SignedInteger b) {
    return a.negative == b.negative ? a.bits < b.bits : a.negative;
}

SHARED bool integerIsEqual(SignedInteger a, SignedInteger b) {
    return a.negative == b.negative && a.bits == b.bits;
}

SHARED float integerAsReal(SignedInteger a) {
    const float size = (float)magnitudeOf(a);
    return a.negative ? -size : size;
}

/// A real with the sign of a − b, which rounding `a` alone could get wrong.
SHARED float integerMinusReal(SignedInteger a, float b) {
    if (integerAsReal(a) != b)
        return integerAsReal(a) < b ? -1.0f : (isnan(b) ? b : 1.0f);
    if (b == 0x1p64f)
        return -1.0f;
    const ulong size = (ulong)fabs(b);
    return magnitudeOf(a) == size ? 0.0f : ((magnitudeOf(a) < size) == a.negative ? 1.0f : -1.0f);
}

SHARED bool sumOverflows(SignedInteger a, SignedInteger b, bool intoSigned) {
    const SignedInteger sum = integerValue(a.bits + b.bits, intoSigned);
    const bool carry = sum.bits < a.bits;
    return (int)a.negative + (int)b.negative - (int)carry != (int)sum.negative;
}

SHARED bool differenceOverflows(SignedInteger a, SignedInteger b, bool intoSigned) {
    const SignedInteger difference = integerValue(a.bits - b.bits, intoSigned);
    const bool borrow = a.bits < b.bits;
    return (int)a.negative - (int)b.negative + (int)borrow != (int)difference.negative;
}

/// An unsigned result is asked for only where it cannot be negative.
SHARED bool magnitudeOverflows(ulong magnitude, bool negative, bool intoSigned) {
    return intoSigned && magnitude > (1UL << 63) - (negative ? 0 : 1);
}

SHARED bool productOverflows(SignedInteger a, SignedInteger b, bool intoSigned) {
    const ulong larger = max(magnitudeOf(a), magnitudeOf(b));
    const ulong smaller = min(magnitudeOf(a), magnitudeOf(b));
    const ulong upper = (larger >> 32) * smaller + ((larger & 0xffffffff) * smaller >> 32);
    return (smaller | upper) >> 32 != 0 || magnitudeOverflows(larger * smaller, a.negative != b.negative, intoSigned);
}

/// The magnitude of a / b, rounded towards −∞. Dividing by 0, which the caller reports, divides by 1.
SHARED ulong quotientMagnitudeOf(SignedInteger a, SignedInteger b) {
    const ulong divisor = max(magnitudeOf(b), (ulong)1);
    const ulong truncated = magnitudeOf(a) / divisor;
    return truncated + (a.negative != b.negative && truncated * divisor != magnitudeOf(a) ? 1 : 0);
}

SHARED ulong flooredQuotientOf(SignedInteger a, SignedInteger b) {
    const ulong magnitude = quotientMagnitudeOf(a, b);
    return a.negative != b.negative ? 0 - magnitude : magnitude;
}

SHARED bool quotientOverflows(SignedInteger a, SignedInteger b, bool intoSigned) {
    return magnitudeOverflows(quotientMagnitudeOf(a, b), a.negative != b.negative, intoSigned);
}

SHARED_END
