// Reads any column of a DeviceTable as 64-bit numbers, and orders them.
#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

/// As in ColumnType. Flags and text codes are NumberUInt32.
enum NumberType { NumberInt32, NumberUInt32, NumberInt64, NumberUInt64, NumberReal, NumberDouble };

/// Where a column's planes start among its table's words. One that it lacks still lies inside the table.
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
#define DOUBLE_SIGN 0x8000000000000000ul
#define DOUBLE_INFINITY 0x7ff0000000000000ul
#define INTEGER_SIGN 0x8000000000000000ul

SHARED bool isSignedNumber(uint type) {
    return type == NumberInt32 || type == NumberInt64;
}

SHARED bool isWideNumber(uint type) {
    return type == NumberInt64 || type == NumberUInt64 || type == NumberDouble;
}

/// A number's place among those of its type, as an unsigned one. `bits` are a whole number's in 64 bits, or a
/// float's or a double's. −0 comes before +0.
SHARED ulong rankOf(uint type, ulong bits) {
    if (type == NumberReal)
        return (uint)bits ^ (((uint)bits & REAL_SIGN) != 0 ? 0xffffffffu : REAL_SIGN);
    if (type == NumberDouble)
        return (bits & DOUBLE_SIGN) != 0 ? ~bits : bits ^ DOUBLE_SIGN;
    return isSignedNumber(type) ? bits ^ INTEGER_SIGN : bits;
}

SHARED ulong bitsOfRank(uint type, ulong rank) {
    if (type == NumberReal)
        return (uint)rank ^ (((uint)rank & REAL_SIGN) != 0 ? REAL_SIGN : 0xffffffffu);
    if (type == NumberDouble)
        return (rank & DOUBLE_SIGN) != 0 ? rank ^ DOUBLE_SIGN : ~rank;
    return isSignedNumber(type) ? rank ^ INTEGER_SIGN : rank;
}

/// The rank of a type's least value. A 32-bit type's ranks lie within 2^32 of it.
SHARED ulong firstRank(uint type) {
    return type == NumberInt32 ? INTEGER_SIGN - 0x80000000ul : 0;
}

/// A finite float is ± its 24-bit significand times 2 to this power.
SHARED int lowestBitOfReal(uint bits) {
    return max((int)(bits >> 23 & 0xffu), 1) - 150;
}

/// A finite double is ± its significand times 2 to this power.
SHARED int lowestBitOfDouble(ulong bits) {
    return max((int)(bits >> 52 & 0x7ff), 1) - 1075;
}

SHARED ulong significandOfDouble(ulong bits) {
    return (bits & ((1UL << 52) - 1)) | ((bits & DOUBLE_INFINITY) != 0 ? 1UL << 52 : 0);
}

#ifdef __OPENCL_VERSION__

typedef struct Number {
    ulong bits;
    bool missing; ///< or NaN
} Number;

/// A row's words. A GPU keeps several loads in flight only if nothing looks at one before the next is sent.
typedef struct RawNumber {
    uint low;
    uint high;
    uint mark;
} RawNumber;

SHARED RawNumber loadNumber(global const uint* words, Planes planes, size_t row) {
    const RawNumber raw = {words[planes.low + row], isWideNumber(planes.type) ? words[planes.high + row] : 0,
                           planes.hasMarks ? words[planes.marks + row] : 0};
    return raw;
}

SHARED Number numberOf(uint type, RawNumber raw) {
    const ulong bits = type == NumberInt32 ? (ulong)(long)(int)raw.low : (ulong)raw.high << 32 | raw.low;
    const Number number = {bits, (raw.mark != 0) | ((type == NumberReal) & ((raw.low & ~REAL_SIGN) > REAL_INFINITY)) |
                                     ((type == NumberDouble) & ((bits & ~DOUBLE_SIGN) > DOUBLE_INFINITY))};
    return number;
}

SHARED Number readNumber(global const uint* words, Planes planes, size_t row) {
    return numberOf(planes.type, loadNumber(words, planes, row));
}

/// A word of an array that may be null. It then reads the stand-in, and ignores that: on a CPU a load under a condition
/// becomes a masked one, which through a null pointer took 60 ns on AMD's EPYC.
SHARED uint wordOr(global const uint* array, global const uint* standIn, size_t i, uint otherwise) {
    const uint present = array ? ~0u : 0;
    return ((array ? array : standIn)[i] & present) | (otherwise & ~present);
}

/// Whether it is there, and not infinite.
SHARED bool isOrdinary(uint type, Number number) {
    return !number.missing & ((type != NumberReal) | (((uint)number.bits & ~REAL_SIGN) != REAL_INFINITY)) &
           ((type != NumberDouble) | ((number.bits & ~DOUBLE_SIGN) != DOUBLE_INFINITY));
}

/// A key as KeyValue has it: the rank, then whether it is missing.
SHARED ulong2 readKey(global const uint* words, Planes planes, size_t row) {
    const Number number = readNumber(words, planes, row);
    return (ulong2)(number.missing ? 0 : rankOf(planes.type, number.bits), number.missing);
}

#endif

SHARED_END
