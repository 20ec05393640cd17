#pragma once

#include <map>
#include <string_view>

namespace seedbed {

/// Text files compiled into the program, by their path in the project. The build generates these functions.
const std::map<std::string_view, std::string_view>& kernelFiles();
const std::map<std::string_view, std::string_view>& presetFiles();
const std::map<std::string_view, std::string_view>& exampleFiles();

} // namespace seedbed
