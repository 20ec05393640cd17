#include "compute/base/core/machine.h"

#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <fstream>
#include <functional>
#include <string>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

using Limit = std::optional<std::uint64_t>;

/// Without a limit, a file is absent or says "max" or −1.
Limit positiveNumber(std::istream& file) {
    std::int64_t number = 0;
    return file >> number && number > 0 ? Limit(number) : std::nullopt;
}

Limit numberIn(const fs::path& path) {
    std::ifstream file(path);
    return positiveNumber(file);
}

Limit wholeCores(Limit quota, Limit period) {
    return quota && period ? Limit((*quota + *period - 1) / *period) : std::nullopt;
}

/// Reads one group's limit from its folder, which has the files of one version.
using LimitReader = std::function<Limit(const fs::path&)>;

Limit tightestLimit(const fs::path& root, const std::string& controller, const LimitReader& version1,
                    const LimitReader& version2) {
    Limit least;
    const auto readDownTo = [&](fs::path folder, const fs::path& group, const LimitReader& read) {
        for (const fs::path& step : group) {
            folder /= step.relative_path();
            if (const Limit limit = read(folder))
                least = std::min(least.value_or(*limit), *limit);
        }
    };
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                             std::getline(memberships, controllers, ':') &&
                                             std::getline(memberships, group);) {
        if (controllers.empty())
            readDownTo(root / "sys/fs/cgroup", group, version2);
        else if (("," + controllers + ",").find("," + controller + ",") != std::string::npos)
            readDownTo(root / "sys/fs/cgroup" / controller, group, version1);
    }
    return least;
}

} // namespace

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

std::optional<std::uint64_t> controlGroupMemoryLimit(const fs::path& root) {
    return tightestLimit(
        root, "memory", [](const fs::path& group) { return numberIn(group / "memory.limit_in_bytes"); },
        [](const fs::path& group) { return numberIn(group / "memory.max"); });
}

std::optional<std::uint64_t> controlGroupCoreLimit(const fs::path& root) {
    const auto version1 = [](const fs::path& group) {
        return wholeCores(numberIn(group / "cpu.cfs_quota_us"), numberIn(group / "cpu.cfs_period_us"));
    };
    const auto version2 = [](const fs::path& group) {
        std::ifstream file(group / "cpu.max");
        const Limit quota = positiveNumber(file);
        return wholeCores(quota, positiveNumber(file));
    };
    return tightestLimit(root, "cpu", version1, version2);
}

} // namespace seedbed
