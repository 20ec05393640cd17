#include "compute/core/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace seedbed {

std::string_view version() {
    return SEEDBED_VERSION;
}

std::uint64_t hostMemoryBytes() {
    static const std::uint64_t bytes = [] {
        std::uint64_t least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
        if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
            least = std::min<std::uint64_t>(least, limit.rlim_cur);
        if (std::uint64_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
            least = std::min(least, limit);
        return least;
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
