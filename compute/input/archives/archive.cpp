#include "compute/input/archives/archive.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {

std::string memberPath(std::string_view stored) {
    std::string name = "/" + std::string(stored);
    std::ranges::replace(name, '\\', '/'); // as PowerShell writes them
    return std::filesystem::path(name).lexically_normal().relative_path().string();
}

InputError damagedArchive(const Place& place, std::string_view detail) {
    return {place, fmt::format("is damaged or incomplete ({})", detail), "Fetch or pack it again"};
}

} // namespace seedbed
