#include "compute/base/core/machine.h"

#include "compute/base/core/control_group.h"

#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>

namespace seedbed {

std::string_view version() {
    return SEEDBED_VERSION;
}

std::uint64_t hostMemoryBytes() {
    static const std::uint64_t bytes = [] {
        std::uint64_t least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
        if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
            least = std::min<std::uint64_t>(least, limit.rlim_cur);
        return std::min(least, controlGroupMemoryLimit().value_or(least));
    }();
    return bytes;
}

void keepFreedMemory() {
#ifdef __GLIBC__
    // glibc moves to these by itself, but only once a block so large has been freed.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

void clearVectorState() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        asm volatile("vzeroupper");
#endif
}

} // namespace seedbed
