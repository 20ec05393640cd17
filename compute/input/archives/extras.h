#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace seedbed {

/// The shared library, or else the program.
std::filesystem::path fileOfThisCode();

/// Where `./dev extras` installs, in the user's data folder. It may not exist, and is empty if the user has no home.
std::filesystem::path extrasFolder();

/// An optional program: beside this one, in ../libexec/seedbed, or among the extras. Empty if it is not installed.
std::filesystem::path findExtraProgram(std::string_view name);

/// How to install them, to follow "Run": the script of this installation, or else that of the source folder.
std::string extrasInstaller();

} // namespace seedbed
