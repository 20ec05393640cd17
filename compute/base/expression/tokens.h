#pragma once

#include "compute/base/expression/syntax.h"

namespace seedbed::expression {

struct Token {
    enum class Kind { Integer, Real, Text, Name, Symbol, End };

    Kind kind = Kind::End;
    std::string word; ///< without quotes; `&&`, `||` and `!` are the symbols "and", "or" and "not"
    TextSpan span;

    bool is(std::string_view symbol) const { return kind == Kind::Symbol && word == symbol; }
};

/// Whether a byte of UTF-8 is not the first of its character.
inline bool continuesCharacter(char byte) {
    return (byte & 0xc0) == 0x80;
}

/// The last token is an End. Throws ExpressionError.
std::vector<Token> splitIntoTokens(const ExpressionText& source);

} // namespace seedbed::expression
