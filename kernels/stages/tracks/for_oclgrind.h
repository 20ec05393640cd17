// Inlining the filter's functions, which return large structs, leaves marks of aliasing that Oclgrind cannot run. So
// there, and only there, the functions that are included after this stay functions.
#pragma once

#include "kernels/base/core/portable.h"

#ifdef UNDER_OCLGRIND
#undef SHARED
#define SHARED static __attribute__((noinline))
#endif
