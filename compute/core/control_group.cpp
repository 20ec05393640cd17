#include "compute/core/control_group.h"

#include <algorithm>
#include <fstream>
#include <string>

namespace seedbed {

std::optional<std::uint64_t> controlGroupMemoryLimit(const std::filesystem::path& root) {
    std::optional<std::uint64_t> least;
    const auto readDownTo = [&](std::filesystem::path folder, const std::filesystem::path& group, const char* file) {
        for (const std::filesystem::path& step : group) {
            folder /= step.relative_path();
            // Without a limit, the file is absent or says "max".
            if (std::uint64_t limit = 0; std::ifstream(folder / file) >> limit)
                least = std::min(least.value_or(limit), limit);
        }
    };
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                             std::getline(memberships, controllers, ':') &&
                                             std::getline(memberships, group);) {
        if (controllers.empty())
            readDownTo(root / "sys/fs/cgroup", group, "memory.max");
        else if (controllers == "memory")
            readDownTo(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
    }
    return least;
}

} // namespace seedbed
