// Reads any column of a DeviceTable as 64-bit numbers, and orders them.
#pragma once

#include "kernels/portable.h"

SHARED_BEGIN

/// As in ColumnType. Flags and text codes are NumberUInt32.
enum NumberType { NumberInt32, NumberUInt32, NumberInt64, NumberUInt64, NumberReal };

/// Where a column's planes start among its table's words.
typedef struct Planes {
    ulong low;
    ulong high;
    ulong marks;
    uint type; ///< a NumberType
    uint hasMarks;
} Planes;
SHARED_SIZE(Planes, 32);

#define REAL_SIGN 0x80000000u
#define REAL_INFINITY 0x7f800000u
#define WHOLE_SIGN 0x8000000000000000ul

SHARED bool isSignedNumber(uint type) {
    return type == NumberInt32 || type == NumberInt64;
}

SHARED bool isWideNumber(uint type) {
    return type == NumberInt64 || type == NumberUInt64;
}

/// A number's place among those of its type, as an unsigned one. `bits` are a whole number's in 64 bits, or a
/// float's. −0 comes before +0.
SHARED ulong rankOf(uint type, ulong bits) {
    if (type == NumberReal)
        return (uint)bits ^ (((uint)bits & REAL_SIGN) != 0 ? 0xffffffffu : REAL_SIGN);
    return isSignedNumber(type) ? bits ^ WHOLE_SIGN : bits;
}

SHARED ulong bitsOfRank(uint type, ulong rank) {
    if (type == NumberReal)
        return (uint)rank ^ (((uint)rank & REAL_SIGN) != 0 ? REAL_SIGN : 0xffffffffu);
    return isSignedNumber(type) ? rank ^ WHOLE_SIGN : rank;
}

/// The rank of a type's least value. A 32-bit type's ranks lie within 2^32 of it.
SHARED ulong firstRank(uint type) {
    return type == NumberInt32 ? WHOLE_SIGN - 0x80000000ul : 0;
}

/// A finite float is ± its 24-bit significand times 2 to this power.
SHARED int lowestBitOfReal(uint bits) {
    return max((int)(bits >> 23 & 0xffu), 1) - 150;
}

#ifdef __OPENCL_VERSION__

typedef struct Number {
    ulong bits;
    bool missing; ///< or NaN
} Number;

SHARED Number readNumber(global const uint* words, Planes planes, size_t row) {
    const uint low = words[planes.low + row];
    Number number = {planes.type == NumberInt32 ? (ulong)(long)(int)low : low,
                     planes.type == NumberReal && (low & ~REAL_SIGN) > REAL_INFINITY};
    if (isWideNumber(planes.type))
        number.bits |= (ulong)words[planes.high + row] << 32;
    if (planes.hasMarks)
        number.missing |= words[planes.marks + row] != 0;
    return number;
}

/// Whether it is there, and not infinite.
SHARED bool isOrdinary(uint type, Number number) {
    return !number.missing & ((type != NumberReal) | (((uint)number.bits & ~REAL_SIGN) != REAL_INFINITY));
}

/// A key as KeyValue has it: the rank, then whether it is missing.
SHARED ulong2 readKey(global const uint* words, Planes planes, size_t row) {
    const Number number = readNumber(words, planes, row);
    return (ulong2)(number.missing ? 0 : rankOf(planes.type, number.bits), number.missing);
}

#endif

SHARED_END
