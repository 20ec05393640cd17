#include "compute/base/core/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <array>
#include <numeric>
#include <utility>

namespace seedbed {
namespace {

/// Swapping two neighbours is one edit.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1), last = row, beforeLast = row;
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        beforeLast = std::exchange(last, row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({last[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
        }
    }
    return row.back();
}

/// A slip changes at most a third of a name, or only leaves out its start or its end, as `min_pt` does.
bool isSlip(std::string_view word, std::string_view name, std::size_t edits) {
    const std::size_t length = std::max(word.size(), name.size());
    const bool isPart = word.size() >= 4 && (name.starts_with(word) || name.ends_with(word));
    const bool addsOneLetter = edits == 1 && word.size() == 2 && name.size() == 1;
    return edits <= std::min<std::size_t>(length / 3, 3) || isPart || addsOneLetter;
}

} // namespace

std::string withCommas(std::uint64_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", withCommas(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string bytesText(double bytes) {
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return bytes < 100 ? fmt::format("{:.3g} {}", bytes, units[unit]) : fmt::format("{:.0f} {}", bytes, units[unit]);
}

std::optional<std::uint64_t> parseBytes(std::string_view text) {
    using Unit = std::pair<std::string_view, double>;
    constexpr std::array units{Unit{"b", 1},        Unit{"kib", 0x1p10}, Unit{"mib", 0x1p20},
                               Unit{"gib", 0x1p30}, Unit{"tib", 0x1p40}, Unit{"kb", 1e3},
                               Unit{"mb", 1e6},     Unit{"gb", 1e9},     Unit{"tb", 1e12}};
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const std::string name = lowerCase(trimmed(text.substr(end - text.data())));
    const auto* unit = std::ranges::find(units, name, &Unit::first);
    if (error != std::errc() || unit == units.end() || !(number >= 0 && number * unit->second < 0x1p63))
        return std::nullopt;
    return static_cast<std::uint64_t>(number * unit->second);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
    return lower;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts)
        text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string withEachReplaced(std::string_view text, char letter, std::string_view by) {
    std::string result;
    for (const char& each : text)
        result += each == letter ? by : std::string_view(&each, 1);
    return result;
}

std::string labelled(std::string_view label, std::string_view value) {
    return fmt::format("{:<16}{}\n", label, value);
}

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
    const std::string lower = lowerCase(word);
    std::string best;
    std::size_t fewest = SIZE_MAX;
    for (const std::string& candidate : candidates) {
        const std::string name = lowerCase(candidate);
        if (const std::size_t edits = editDistance(lower, name); edits < fewest && isSlip(lower, name, edits)) {
            fewest = edits;
            best = candidate;
        }
    }
    return best;
}

std::string shellQuoted(std::string_view word) {
    constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (!word.empty() && word.find_first_not_of(harmless) == std::string_view::npos)
        return std::string(word);
    return "'" + withEachReplaced(word, '\'', R"('\'')") + "'";
}

std::string shellLine(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words)
        line += (line.empty() ? "" : " ") + shellQuoted(word);
    return line;
}

} // namespace seedbed
