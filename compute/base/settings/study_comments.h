#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace seedbed {

/// The study file `text`, with every comment of the `earlier` one that it replaces. A comment stays above or beside
/// its key or table. Where the key has gone, its line stays as a comment in its table.
std::string withCommentsOf(std::string_view earlier, std::string_view text);

/// The same with the comments of a file, if it exists.
std::string withCommentsOfFile(const std::filesystem::path& earlier, std::string_view text);

} // namespace seedbed
