#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seedbed {

/// 104451 as "104,451", whatever the locale.
std::string withCommas(std::uint64_t count);

/// "1 hit", "2,048 hits".
std::string counted(std::uint64_t count, std::string_view noun);

/// "48 KiB", "1.5 GiB".
std::string bytesText(double bytes);

/// Reads sizes such as "2 GiB" or "500MB".
std::optional<std::uint64_t> parseBytes(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");
std::string withEachReplaced(std::string_view text, char letter, std::string_view by);

template <class T>
void addIfNew(std::vector<T>& list, const std::type_identity_t<T>& item) {
    if (std::ranges::find(list, item) == list.end())
        list.push_back(item);
}

/// A line of a summary, with the value in a column of its own.
std::string labelled(std::string_view label, std::string_view value);

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts);

/// The candidate that takes the fewest edits to reach; empty if none is close enough for a slip.
std::string nearest(std::string_view word, std::span<const std::string> candidates);

/// The text as one word of a POSIX shell, in quotes only if it needs them.
std::string shellQuoted(std::string_view word);

/// A command whose words reach the program as they are.
std::string shellLine(std::span<const std::string> words);

} // namespace seedbed
