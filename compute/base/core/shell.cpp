#include "compute/base/core/shell.h"

#include "compute/base/core/text.h"

namespace seedbed {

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
