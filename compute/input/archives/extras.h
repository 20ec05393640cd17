#pragma once

#include <filesystem>
#include <string_view>

namespace seedbed {

/// Where `./dev extras` installs, in the user's data folder. It may not exist, and is empty if the user has no home.
std::filesystem::path extrasFolder();

/// An optional program: beside this one, in ../libexec/seedbed, or among the extras. Empty if it is not installed.
std::filesystem::path findExtraProgram(std::string_view name);

} // namespace seedbed
