#pragma once

#include <span>
#include <string>
#include <string_view>

namespace seedbed {

/// The text as one word of a POSIX shell, in quotes only if it needs them.
std::string shellQuoted(std::string_view word);

/// A command whose words reach the program as they are.
std::string shellLine(std::span<const std::string> words);

} // namespace seedbed
