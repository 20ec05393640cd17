#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>

namespace seedbed {

enum class Severity {
    Blocking, ///< nothing runs until it is mended
    Caution,  ///< the job can run, but the user should know
};

/// The bytes of a setting's text that a problem points at.
struct TextSpan {
    std::size_t item = 0; ///< which entry, where the setting is a list
    std::size_t first = 0;
    std::size_t length = 0;

    bool operator==(const TextSpan&) const = default;
};

/// Something wrong with a setting. The window shows the message beside the key's field, and the command line prints
/// "key: message", so the message is whole sentences that give the cause and the remedy.
struct Problem {
    std::string key;
    std::string message;
    Severity severity = Severity::Blocking;
    std::optional<TextSpan> span;

    bool operator==(const Problem&) const = default;
};

inline bool anyBlocking(std::span<const Problem> problems) {
    return std::ranges::find(problems, Severity::Blocking, &Problem::severity) != problems.end();
}

/// Throws an Error that lists the blocking problems, if there are any.
void requireValid(std::span<const Problem> problems);

/// "key: message", as the command line prints it.
std::string toText(const Problem& problem);

} // namespace seedbed
