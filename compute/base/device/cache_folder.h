#pragma once

#include <filesystem>
#include <string_view>

namespace seedbed {

/// A folder for compiled code, which exists. It is `wanted` unless that is full, read-only or forbids running code, as
/// homes on clusters can be. Then it is `name` in a temporary folder of this user's own. Empty if none will do.
std::filesystem::path usableCacheFolder(const std::filesystem::path& wanted, std::string_view name);

} // namespace seedbed
