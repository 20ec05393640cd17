// Doubles for shared code: the machine's own where it has them, and otherwise those of doubles.h. Both round each
// result correctly, so they give the same bits.
#pragma once

#if !defined(__OPENCL_VERSION__) || HAS_DOUBLES

#include "kernels/base/core/portable.h"

#ifdef __OPENCL_VERSION__
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

SHARED_BEGIN

typedef double Wide;

// clang-format off
SHARED Wide widened(float x)       { return (Wide)x; }
SHARED float narrowed(Wide x)      { return (float)x; }
SHARED Wide plus(Wide x, Wide y)   { return x + y; }
SHARED Wide minus(Wide x, Wide y)  { return x - y; }
SHARED Wide times(Wide x, Wide y)  { return x * y; }
SHARED Wide over(Wide x, Wide y)   { return x / y; }
SHARED Wide squareRoot(Wide x)     { return sqrt(x); }
SHARED bool isLess(Wide x, Wide y) { return x < y; }
SHARED bool isZero(Wide x)         { return x == 0; }
SHARED bool isFinite(Wide x)       { return isfinite(x); }

SHARED_END

#else

#include "kernels/base/core/doubles.h"

typedef ulong Wide;

// Each is long, so the compiler may keep it as a call.
static Wide widened(float x)       { return widenedReal(x); }
static float narrowed(Wide x)      { return narrowedDouble(x); }
static Wide plus(Wide x, Wide y)   { return doubleSum(x, y); }
static Wide minus(Wide x, Wide y)  { return plus(x, y ^ DOUBLE_SIGN); }
static Wide times(Wide x, Wide y)  { return doubleProduct(x, y); }
static Wide over(Wide x, Wide y)   { return doubleQuotient(x, y); }
static Wide squareRoot(Wide x)     { return doubleRoot(x); }
static bool isLess(Wide x, Wide y) { return doubleMinusDouble(x, y) < 0.0f; }
static bool isZero(Wide x)         { return absoluteDouble(x) == 0; }
static bool isFinite(Wide x)       { return absoluteDouble(x) < DOUBLE_INFINITY; }
// clang-format on

#endif
