// The interpreter. A work-group runs each instruction over its tile of rows, so decoding is paid once for many rows.
// Registers lie in local memory, and no work-item reads another's rows.
//
// With ROWS_PER_ITEM, the tile is that many rows for each work-item. Without, the group is one work-item, whose loops
// a CPU's compiler vectorises.
#include "kernels/base/expression/bytecode.h"

#ifdef ROWS_PER_ITEM
// Lanes past the end of the table repeat its last row, so that loads need no branch.
#define ROW min(i, count - 1)
#define EACH_LANE                                                                                                      \
    UNROLL                                                                                                             \
    for (uint k = 0, i = get_local_id(0); k < ROWS_PER_ITEM; ++k, i += get_local_size(0))
#define EACH_ROW EACH_LANE if (i < count)
#define EACH_LANE_SLOWLY _Pragma("nounroll") for (uint i = get_local_id(0); i < tileRows; i += get_local_size(0))
#define TILE_FUNCTION SHARED
#else
#ifdef __SPIR__ // Oclgrind misreads the comparisons in a vectorised loop
#define VECTORISE
#else
#define VECTORISE _Pragma("clang loop vectorize(assume_safety) vectorize_width(8) interleave_count(1) unroll(disable)")
#endif
#define ROW i
#define EACH_LANE VECTORISE for (size_t i = 0; i < count; ++i)
#define EACH_ROW EACH_LANE
#define EACH_LANE_SLOWLY _Pragma("clang loop vectorize(disable) unroll(disable)") for (size_t i = 0; i < count; ++i)
// PoCL compiles three copies of whatever it inlines into a kernel.
#define TILE_FUNCTION static __attribute__((noinline))
#endif

// A loop of its own makes an operation fast, and the compile longer. Rare ones share the last loop.
#define OWN_LOOP(opcode)                                                                                               \
    case opcode:                                                                                                       \
        EACH_LANE result[i] = resultOf(opcode, a[i], b[i], c[i], immediate);                                           \
        break;

TILE_FUNCTION void evaluateTile(global const Instruction* code, uint length, global const uint* lookUps,
                                global const uint* from, ulong fromStride, uint rowCount, global uint* to,
                                ulong toStride, global uint* kept, global uint* firstFault, uint tileRows,
                                local ulong* registers, uint first) {
    const uint count = min(tileRows, rowCount - first);
    for (uint step = 0; step < length; ++step) {
        const Instruction instruction = code[step];
        const ulong immediate = instruction.immediate;
        local ulong* result = registers + instruction.result * tileRows;
        local const ulong* a = registers + instruction.operands[0] * tileRows;
        local const ulong* b = registers + instruction.operands[1] * tileRows;
        local const ulong* c = registers + instruction.operands[2] * tileRows;
        const ulong word = immediate + first;
        // clang-format off
        switch (instruction.opcode) {
        case OpLoad:       EACH_LANE result[i] = from[word + ROW]; break;
        case OpLoadSigned: EACH_LANE result[i] = (ulong)(long)(int)from[word + ROW]; break;
        case OpLoadWide:   EACH_LANE result[i] = from[word + ROW] | (ulong)from[word + fromStride + ROW] << 32; break;
        case OpLoadMarks:  EACH_LANE result[i] = from[word + ROW] != 0; break;
        case OpLookUp:     EACH_LANE_SLOWLY result[i] = lookUps[immediate + a[i]]; break;
        case OpStoreWide:  EACH_ROW to[word + toStride + i] = (uint)(a[i] >> 32); // and the low words:
        case OpStoreMarks:
        case OpStore:      EACH_ROW to[word + i] = (uint)a[i]; break;
        case OpKeep:       EACH_ROW kept[word + i] = (uint)a[i]; break;
        case OpCheck: {
            uint fault = UINT_MAX;
            EACH_ROW fault = min(fault, a[i] != 0 ? first + (uint)i : UINT_MAX);
            if (fault != UINT_MAX)
                atomic_min(firstFault, fault);
            break;
        }
        OWN_LOOP(OpConstant) OWN_LOOP(OpAnd) OWN_LOOP(OpOr) OWN_LOOP(OpXor) OWN_LOOP(OpChoose)
        OWN_LOOP(OpAddInteger) OWN_LOOP(OpSubtractInteger) OWN_LOOP(OpMultiplyInteger)
        OWN_LOOP(OpLessInteger) OWN_LOOP(OpEqualInteger) OWN_LOOP(OpIntegerToReal) OWN_LOOP(OpRealToInteger)
        OWN_LOOP(OpCanonical) OWN_LOOP(OpLess) OWN_LOOP(OpLessOrEqual) OWN_LOOP(OpEqual)
        OWN_LOOP(OpAdd) OWN_LOOP(OpSubtract) OWN_LOOP(OpMultiply) OWN_LOOP(OpDivide)
        OWN_LOOP(OpFloor) OWN_LOOP(OpSqrt) OWN_LOOP(OpAtan2) OWN_LOOP(OpHypot) OWN_LOOP(OpRadius) OWN_LOOP(OpEta)
        default: EACH_LANE_SLOWLY result[i] = anyResultOf(instruction.opcode, a[i], b[i], c[i], immediate);
        }
        // clang-format on
    }
}

kernel void evaluateRows(global const Instruction* restrict code, uint length, global const uint* restrict lookUps,
                         global const uint* restrict from, ulong fromStride, uint rowCount, global uint* restrict to,
                         ulong toStride, global uint* restrict kept, global uint* restrict firstFault, uint tileRows,
                         local ulong* registers) {
    evaluateTile(code, length, lookUps, from, fromStride, rowCount, to, toStride, kept, firstFault, tileRows, registers,
                 groupIndex() * tileRows);
}
