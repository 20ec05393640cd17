// Lets one header be both C++ and OpenCL C 1.2, so that a formula is written once and gives the same bits on both.
// Shared code keeps to + - * /, sqrt, fma and comparisons, which IEEE 754 fixes exactly.
#pragma once

#ifdef __OPENCL_VERSION__

#pragma OPENCL FP_CONTRACT OFF

#define SHARED_BEGIN
#define SHARED_END
#define SHARED static inline __attribute__((always_inline))
#define GLOBAL __global
#define SHARED_SIZE(Type, bytes) typedef char Type##HasTheHostsSize[sizeof(Type) == (bytes) ? 1 : -1]
#define UNROLL _Pragma("unroll")

// A launch over `run.max_groups` is cut into several, so kernels ask these and never get_group_id, get_num_groups or
// get_global_size.
SHARED size_t itemIndex(void) {
    return get_global_id(0);
}

SHARED uint groupIndex(void) {
    return (uint)(get_group_id(0) + get_global_offset(0) / get_local_size(0));
}

#else

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#ifdef __CUDACC__ // the benchmark's CUB baselines compute the same keys
#define SHARED __host__ __device__ inline
#else
#define SHARED inline
#endif
#define SHARED_BEGIN namespace seedbed::shared {
#define SHARED_END }
#define GLOBAL
#define SHARED_SIZE(Type, bytes) static_assert(sizeof(Type) == (bytes), "kernels expect another size")
#define UNROLL

SHARED_BEGIN
using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;
using std::copysign, std::fabs, std::floor, std::fma, std::isfinite, std::isinf, std::isnan, std::max, std::min,
    std::rint, std::sqrt;

SHARED uint as_uint(float value) {
    return __builtin_bit_cast(uint, value);
}

SHARED float as_float(uint bits) {
    return __builtin_bit_cast(float, bits);
}
SHARED_END

#endif
