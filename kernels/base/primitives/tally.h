// One pass over a column adds each row to the record of its group's slot. A record is a few 64-bit limbs, which start
// at 0 and change only by integer addition or by maximum, so the order of the rows never shows.
#pragma once

#include "kernels/base/core/numbers.h"

SHARED_BEGIN

/// Limb 0 always counts the rows. The kind says what the other limbs hold.
enum TallyKind {
    TallyCount,     ///< nothing more
    TallySum,       ///< limb i sums the values' digit of 32 bits at `lowestBit` + 32 (i − 1), with their signs
    TallySquares,   ///< the same for their squares
    TallyNonFinite, ///< how many are missing, +∞ and −∞
    TallyHighs,     ///< the maxima of ~w and of w, for the rank's highest 32-bit word w
    TallyLows,      ///< the same for the low word of a 64-bit rank, among the rows whose high word won
};

typedef struct Tally {
    Planes planes;
    uint kind;  ///< a TallyKind
    uint width; ///< the limbs in a record
    int lowestBit;
    uint slotCount; ///< a row with a higher slot is left out
} Tally;
SHARED_SIZE(Tally, 48);

#define NO_SLOT 0xffffffffu

/// The rows that a GPU's work-item loads before it uses any, to keep the memory busy.
#define TALLY_ROWS_PER_ITEM 8
/// Every usable device runs this size. On an H200, 512 takes 2% more.
#define TALLY_GROUP_SIZE 256
#define TALLY_TILE_SIZE (TALLY_GROUP_SIZE * TALLY_ROWS_PER_ITEM)

/// A table that is too large for fast memory is tallied a window of slots at a time, from tiles that are sorted by
/// window. A subgroup of neighbouring work-items takes the piece that one window has of one tile.
typedef struct TallyWindows {
    uint bits;         ///< a window has 2^bits slots
    uint count;        ///< below TALLY_GROUP_SIZE
    uint subgroupBits; ///< a subgroup has 2^subgroupBits work-items
} TallyWindows;
SHARED_SIZE(TallyWindows, 12);

#ifdef __OPENCL_VERSION__

#if HAS_WIDE_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

/// Bits 0 to 31 of `magnitude` × 2^`shift`. It has no branch for a CPU to mispredict.
SHARED uint digitOf(ulong magnitude, int shift) {
    const ulong shifted = magnitude << clamp(shift, 0, 32) >> clamp(-shift, 0, 63);
    return (uint)shifted & -(uint)(shift > -64);
}

/// A number as `magnitude` × 2^`bit`. One that is missing or infinite is 0.
typedef struct Scaled {
    ulong magnitude;
    int bit;
    long signs; ///< −1 if it is negative, else 0
} Scaled;

SHARED Scaled scaledOf(uint type, Number number) {
    if (type == NumberDouble) {
        const Scaled scaled = {isOrdinary(type, number) ? significandOfDouble(number.bits) : 0,
                               lowestBitOfDouble(number.bits), (long)number.bits >> 63};
        return scaled;
    }
    const uint low = (uint)number.bits;
    const bool real = type == NumberReal;
    const long signs = real ? (int)low >> 31 : isSignedNumber(type) ? (long)number.bits >> 63 : 0;
    const uint significand = (low & 0x7fffffu) | ((low & REAL_INFINITY) != 0 ? 0x800000u : 0);
    const ulong magnitude = real ? significand : (number.bits ^ signs) - signs;
    const Scaled scaled = {magnitude & -(ulong)isOrdinary(type, number), real ? lowestBitOfReal(low) : 0, signs};
    return scaled;
}

SHARED long withSign(uint digit, long signs) {
    return (digit ^ signs) - signs;
}

SHARED long sumTerm(Tally tally, Number number, uint limb) {
    const Scaled value = scaledOf(tally.planes.type, number);
    const int limbBit = tally.lowestBit + 32 * (int)(limb - 1);
    if (tally.kind == TallySum)
        return withSign(digitOf(value.magnitude, value.bit - limbBit), value.signs);
    const ulong overflow = isWideNumber(tally.planes.type) ? mul_hi(value.magnitude, value.magnitude) : 0;
    const int shift = 2 * value.bit - limbBit;
    return digitOf(value.magnitude * value.magnitude, shift) | digitOf(overflow, shift + 64);
}

SHARED long nonFiniteTerm(uint type, Number number, uint limb) {
    if (limb == 1)
        return number.missing;
    if (type == NumberDouble)
        return number.bits == (limb == 2 ? DOUBLE_INFINITY : DOUBLE_SIGN | DOUBLE_INFINITY);
    return type == NumberReal && (uint)number.bits == (limb == 2 ? REAL_INFINITY : REAL_SIGN | REAL_INFINITY);
}

SHARED long extremeTerm(Tally tally, Number number, uint slot, uint limb, global const long* highs) {
    const uint type = tally.planes.type;
    const ulong rank = (rankOf(type, number.bits) - firstRank(type)) ^ (limb == 1 ? ~0ul : 0);
    const uint high = (uint)(isWideNumber(type) ? rank >> 32 : rank);
    if (number.missing)
        return 0;
    if (tally.kind == TallyHighs)
        return high;
    return highs[slot * tally.width + limb] == high ? (uint)rank : 0;
}

/// What a row brings to one limb. It lies within ±2^32, so 2^31 rows cannot overflow the limb.
/// `highs` are the records of TallyHighs, and only TallyLows reads them.
SHARED long termOf(Tally tally, RawNumber raw, uint slot, uint limb, global const long* highs) {
    const Number number = numberOf(tally.planes.type, raw);
    if (limb == 0)
        return 1;
    if (tally.kind <= TallySquares)
        return sumTerm(tally, number, limb);
    if (tally.kind == TallyNonFinite)
        return nonFiniteTerm(tally.planes.type, number, limb);
    return extremeTerm(tally, number, slot, limb, highs);
}

SHARED RawNumber loadTallied(global const uint* words, Tally tally, size_t row) {
    const RawNumber nothing = {0, 0, 0};
    return tally.kind == TallyCount ? nothing : loadNumber(words, tally.planes, row);
}

SHARED bool takesMaximum(Tally tally, uint limb) {
    return tally.kind >= TallyHighs && limb > 0;
}

SHARED long combined(Tally tally, uint limb, long one, long other) {
    return takesMaximum(tally, limb) ? max(one, other) : one + other;
}

/// Adds to a 64-bit word through 32-bit atomics. The word is right once all additions have ended.
#define ADD_IN_HALVES(low, high, term)                                                                                 \
    do {                                                                                                               \
        const uint carry = (uint)((term) >> 32) + (atomic_add(low, (uint)(term)) > ~(uint)(term));                     \
        if (carry != 0)                                                                                                \
            atomic_add(high, carry);                                                                                   \
    } while (false)

SHARED void combineAtomically(Tally tally, uint limb, global long* target, long term) {
    global uint* halves = (global uint*)target;
    if (term == 0)
        return;
    if (takesMaximum(tally, limb))
        atomic_max(halves, (uint)term);
    else
#if HAS_WIDE_ATOMICS
        atom_add(target, term);
#else
        ADD_IN_HALVES(halves, halves + 1, term);
#endif
}

#define TALLY_CASE(tally, statement, KIND, TYPE, WIDTH)                                                                \
    if (tally.kind == KIND && tally.planes.type == TYPE && tally.width == WIDTH && !tally.planes.hasMarks) {           \
        tally.kind = KIND;                                                                                             \
        tally.planes.type = TYPE;                                                                                      \
        tally.width = WIDTH;                                                                                           \
        tally.planes.hasMarks = false;                                                                                 \
        statement;                                                                                                     \
    } else

/// Runs a statement on a Tally, whose fields the compiler then knows in the commonest cases. One kernel thus serves
/// every fold, and none has to be compiled after an edit.
#define SPECIALISED(tally, statement)                                                                                  \
    TALLY_CASE(tally, statement, TallyCount, NumberUInt32, 1)                                                          \
    TALLY_CASE(tally, statement, TallySum, NumberUInt32, 2)                                                            \
    TALLY_CASE(tally, statement, TallySum, NumberReal, 3)                                                              \
    statement

#endif

SHARED_END
