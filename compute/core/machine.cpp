#include "compute/core/machine.h"

#include "compute/core/control_group.h"

#include <sys/resource.h>
#include <unistd.h>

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

void clearVectorState() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        asm volatile("vzeroupper");
#endif
}

} // namespace seedbed
