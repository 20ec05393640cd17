// The instructions that expressions compile to. They have no jumps: missing values and short circuits are flags
// that other instructions compute, so every row runs every instruction.
#pragma once

#include "kernels/base/core/doubles.h"

SHARED_BEGIN

/// A register holds 64 bits: a whole number in two's complement, a flag as 0 or 1, a text's code, or the bits of a
/// float or a double.
enum Opcode {
    // These reach outside the registers, so each interpreter has its own. `immediate` says where.
    OpLoad,
    OpLoadSigned,
    OpLoadWide,
    OpLoadMarks,
    OpLookUp,
    OpStore,
    OpStoreWide,
    OpStoreMarks,
    OpKeep,
    OpCheck,

    OpConstant,
    OpAnd,
    OpOr,
    OpXor,
    OpChoose,

    // For these, `immediate` is a mask of Signedness.
    OpAddInteger,
    OpSubtractInteger,
    OpMultiplyInteger,
    OpDivideInteger,
    OpSumOverflows,
    OpDifferenceOverflows,
    OpProductOverflows,
    OpQuotientOverflows,
    OpLessInteger,
    OpEqualInteger,
    OpIntegerMinusReal,
    OpIntegerToReal,

    OpRealToInteger,
    OpCanonical,
    OpLess,
    OpLessOrEqual,
    OpEqual,
    OpAdd,
    OpSubtract,
    OpMultiply,
    OpDivide,
    OpModulo,
    OpMin,
    OpMax,
    OpFloor,
    OpRound,
    OpSqrt,
    OpLog,
    OpExp,
    OpSin,
    OpCos,
    OpAtan2,
    OpHypot,
    OpRadius,
    OpEta,

    // These take or give doubles. Those that take a whole number have its Signedness in `immediate`.
    OpRealToDouble,
    OpDoubleToReal,
    OpIntegerToDouble,
    OpDoubleToInteger,
    OpDoubleMinusDouble,
    OpIntegerMinusDouble,
    OpAddDouble,
    OpSubtractDouble,
    OpMultiplyDouble,
    OpDivideDouble,
    OpModuloDouble,
    OpFloorDouble,
    OpRoundDouble,
    OpSqrtDouble,
    OpLogDouble,
};

enum Signedness { FirstIsSigned = 1, SecondIsSigned = 2, ResultIsSigned = 4 };

typedef struct Instruction {
    ulong immediate;
    uint opcode;
    uint result;
    uint operands[3];
    uint padding;
} Instruction;
SHARED_SIZE(Instruction, 32);

SHARED float realResultOf(uint opcode, float x, float y) {
    // clang-format off
    switch (opcode) {
    case OpAdd:      return x + y;
    case OpSubtract: return x - y;
    case OpMultiply: return x * y;
    case OpDivide:   return x / y;
    case OpModulo:   return realModuloOf(x, y);
    case OpMin:      return x <= y || isnan(x) ? x : y;
    case OpMax:      return x >= y || isnan(x) ? x : y;
    case OpFloor:    return floor(x);
    case OpRound:    return rint(x);
    case OpSqrt:     return sqrt(x);
    case OpLog:      return logarithmOf(x);
    case OpExp:      return exponentialOf(x);
    case OpSin:      return sineOf(x);
    case OpCos:      return cosineOf(x);
    case OpAtan2:    return arcTangentOf(x, y);
    case OpHypot:    return hypotenuseOf(x, y);
    case OpRadius:   return radiusOf(x, y);
    default:         return pseudorapidityOf(x, y);
    }
    // clang-format on
}

/// The result of any instruction from OpConstant to OpEta.
SHARED ulong resultOf(uint opcode, ulong a, ulong b, ulong c, ulong immediate) {
    const SignedInteger m = integerValue(a, (immediate & FirstIsSigned) != 0);
    const SignedInteger n = integerValue(b, (immediate & SecondIsSigned) != 0);
    const bool intoSigned = (immediate & ResultIsSigned) != 0;
    const float x = as_float((uint)a);
    const float y = as_float((uint)b);
    // clang-format off
    switch (opcode) {
    case OpConstant:            return immediate;
    case OpAnd:                 return a & b;
    case OpOr:                  return a | b;
    case OpXor:                 return a ^ b;
    case OpChoose:              return a != 0 ? b : c;
    case OpAddInteger:            return a + b;
    case OpSubtractInteger:       return a - b;
    case OpMultiplyInteger:       return a * b;
    case OpDivideInteger:         return flooredQuotientOf(m, n);
    case OpSumOverflows:        return sumOverflows(m, n, intoSigned);
    case OpDifferenceOverflows: return differenceOverflows(m, n, intoSigned);
    case OpProductOverflows:    return productOverflows(m, n, intoSigned);
    case OpQuotientOverflows:   return quotientOverflows(m, n, intoSigned);
    case OpLessInteger:           return integerIsLess(m, n);
    case OpEqualInteger:          return integerIsEqual(m, n);
    case OpIntegerMinusReal:      return as_uint(integerMinusReal(m, y));
    case OpIntegerToReal:         return as_uint(integerAsReal(m));
    case OpRealToInteger:         return (ulong)(long)(x >= -0x1p63f && x < 0x1p63f ? x : 0.0f);
    case OpCanonical:           return isnan(x) ? QUIET_NAN_BITS : a;
    case OpLess:                return x < y;
    case OpLessOrEqual:         return x <= y;
    case OpEqual:               return x == y;
    default:                    return as_uint(realResultOf(opcode, x, y));
    }
    // clang-format on
}

SHARED ulong doubleResultOf(uint opcode, ulong a, ulong b, ulong immediate) {
    const SignedInteger m = integerValue(a, (immediate & FirstIsSigned) != 0);
    // clang-format off
    switch (opcode) {
    case OpRealToDouble:      return widenedReal(as_float((uint)a));
    case OpDoubleToReal:      return as_uint(narrowedDouble(a));
    case OpIntegerToDouble:     return integerAsDouble(m);
    case OpDoubleToInteger:     return (a & DOUBLE_SIGN) != 0 ? 0 - integerSizeOfDouble(a) : integerSizeOfDouble(a);
    case OpDoubleMinusDouble: return as_uint(doubleMinusDouble(a, b));
    case OpIntegerMinusDouble:  return as_uint(integerMinusDouble(m, b));
    case OpAddDouble:
    case OpSubtractDouble:    return doubleSum(a, opcode == OpAddDouble ? b : b ^ DOUBLE_SIGN);
    case OpMultiplyDouble:    return doubleProduct(a, b);
    case OpDivideDouble:      return doubleQuotient(a, b);
    case OpModuloDouble:      return doubleModulo(a, b);
    case OpFloorDouble:
    case OpRoundDouble:       return roundedDouble(a, opcode == OpFloorDouble);
    case OpSqrtDouble:        return doubleRoot(a);
    default:                  return as_uint(logarithmOfDouble(a));
    }
    // clang-format on
}

/// The result of any instruction from OpConstant on.
SHARED ulong anyResultOf(uint opcode, ulong a, ulong b, ulong c, ulong immediate) {
    return opcode < OpRealToDouble ? resultOf(opcode, a, b, c, immediate) : doubleResultOf(opcode, a, b, immediate);
}

SHARED_END
