// Exact arithmetic on whole numbers from −2^63 to 2^64 − 1, in any mix of signed and unsigned.
#pragma once

#include "kernels/portable.h"

SHARED_BEGIN

/// A value of 65 bits in two's complement.
typedef struct WholeNumber {
    ulong bits;
    bool negative;
} WholeNumber;

SHARED WholeNumber wholeNumber(ulong bits, bool isSigned) {
    const WholeNumber number = {bits, isSigned && (long)bits < 0};
    return number;
}

SHARED ulong magnitudeOf(WholeNumber a) {
    return a.negative ? 0 - a.bits : a.bits;
}

SHARED bool wholeIsLess(WholeNumber a, WholeNumber b) {
    return a.negative == b.negative ? a.bits < b.bits : a.negative;
}

SHARED bool wholeIsEqual(WholeNumber a, WholeNumber b) {
    return a.negative == b.negative && a.bits == b.bits;
}

SHARED float wholeAsReal(WholeNumber a) {
    const float size = (float)magnitudeOf(a);
    return a.negative ? -size : size;
}

/// A real with the sign of a − b, which rounding `a` alone could get wrong.
SHARED float wholeMinusReal(WholeNumber a, float b) {
    if (wholeAsReal(a) != b)
        return wholeAsReal(a) < b ? -1.0f : (isnan(b) ? b : 1.0f);
    if (b == 0x1p64f)
        return -1.0f;
    const ulong size = (ulong)fabs(b);
    return magnitudeOf(a) == size ? 0.0f : ((magnitudeOf(a) < size) == a.negative ? 1.0f : -1.0f);
}

SHARED bool sumOverflows(WholeNumber a, WholeNumber b, bool intoSigned) {
    const WholeNumber sum = wholeNumber(a.bits + b.bits, intoSigned);
    const bool carry = sum.bits < a.bits;
    return (int)a.negative + (int)b.negative - (int)carry != (int)sum.negative;
}

SHARED bool differenceOverflows(WholeNumber a, WholeNumber b, bool intoSigned) {
    const WholeNumber difference = wholeNumber(a.bits - b.bits, intoSigned);
    const bool borrow = a.bits < b.bits;
    return (int)a.negative - (int)b.negative + (int)borrow != (int)difference.negative;
}

/// An unsigned result is asked for only where it cannot be negative.
SHARED bool magnitudeOverflows(ulong magnitude, bool negative, bool intoSigned) {
    return intoSigned && magnitude > (1UL << 63) - (negative ? 0 : 1);
}

SHARED bool productOverflows(WholeNumber a, WholeNumber b, bool intoSigned) {
    const ulong larger = max(magnitudeOf(a), magnitudeOf(b));
    const ulong smaller = min(magnitudeOf(a), magnitudeOf(b));
    const ulong upper = (larger >> 32) * smaller + ((larger & 0xffffffff) * smaller >> 32);
    return (smaller | upper) >> 32 != 0 || magnitudeOverflows(larger * smaller, a.negative != b.negative, intoSigned);
}

/// The magnitude of a / b, rounded towards −∞. Dividing by 0, which the caller reports, divides by 1.
SHARED ulong quotientMagnitudeOf(WholeNumber a, WholeNumber b) {
    const ulong divisor = max(magnitudeOf(b), (ulong)1);
    const ulong truncated = magnitudeOf(a) / divisor;
    return truncated + (a.negative != b.negative && truncated * divisor != magnitudeOf(a) ? 1 : 0);
}

SHARED ulong flooredQuotientOf(WholeNumber a, WholeNumber b) {
    const ulong magnitude = quotientMagnitudeOf(a, b);
    return a.negative != b.negative ? 0 - magnitude : magnitude;
}

SHARED bool quotientOverflows(WholeNumber a, WholeNumber b, bool intoSigned) {
    return magnitudeOverflows(quotientMagnitudeOf(a, b), a.negative != b.negative, intoSigned);
}

SHARED_END
