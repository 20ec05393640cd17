#include "compute/base/expression/tokens.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

using expression::Token;

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isInWord(char letter) {
    return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool isKeyword(std::string_view word) {
    return word == "and" || word == "or" || word == "not" || word == "in";
}

struct Spelling {
    std::string_view typed;
    std::string_view symbol; ///< empty for one that other languages have and this one lacks
    std::string_view remedy;
};

// A longer spelling stands before any that it starts with.
constexpr auto spellings = std::to_array<Spelling>({
    // clang-format off
    {"&&", "and"}, {"||", "or"}, {"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="}, {"//", "//"},
    {"**", "**"}, {"^", "", "Write a power as x ** 2"}, {"=", "", "Compare with =="},
    {"&", "", "Write and"}, {"|", "", "Write or, or abs(x) for a size"}, {"~", "", "Write not"},
    {"!", "not"}, {"<", "<"}, {">", ">"}, {"+", "+"}, {"-", "-"}, {"*", "*"}, {"/", "/"}, {"%", "%"},
    {"(", "("}, {")", ")"}, {"[", "["}, {"]", "]"}, {",", ","},
    // clang-format on
});

class Scanner {
public:
    explicit Scanner(const ExpressionText& source) : m_source(source) {}

    Token next() {
        skip([](char letter) { return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r'; });
        m_first = m_position;
        if (m_position == m_source.text.size())
            return token(Token::Kind::End, "");
        if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1))))
            return number();
        if (peek() == '"' || peek() == '\'' || peek() == '`')
            return quoted();
        if (!isInWord(peek()))
            return symbol();
        skip(isInWord);
        return token(isKeyword(typed()) ? Token::Kind::Symbol : Token::Kind::Name, typed());
    }

private:
    char peek(std::size_t ahead = 0) const {
        return m_position + ahead < m_source.text.size() ? m_source.text[m_position + ahead] : '\0';
    }
    void skip(bool (*belongs)(char)) {
        while (belongs(peek()))
            ++m_position;
    }
    TextSpan span() const { return {m_source.item, m_first, m_position - m_first}; }
    std::string_view typed() const { return m_source.at(span()); }
    Token token(Token::Kind kind, std::string_view word) const { return {kind, std::string(word), span()}; }

    Token number() {
        skip(isDigit);
        const std::size_t endOfDigits = m_position;
        if (peek() == '.') {
            ++m_position;
            skip(isDigit);
        }
        const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek() == 'e' || peek() == 'E') && isDigit(peek(1 + sign))) {
            m_position += 1 + sign;
            skip(isDigit);
        }
        if (isInWord(peek()) || peek() == '.') {
            skip([](char letter) { return isInWord(letter) || letter == '.'; });
            throw ExpressionError(m_source, span(), fmt::format("Malformed number \"{}\"", typed()),
                                  "Write numbers as 12, 0.5 or 3e-5, without units");
        }
        return token(m_position == endOfDigits ? Token::Kind::Integer : Token::Kind::Real, typed());
    }

    /// Inside, the quote itself is written twice.
    Token quoted() {
        const char quote = m_source.text[m_position++];
        std::string word;
        for (; peek() != quote || peek(1) == quote; m_position += peek() == quote ? 2 : 1) {
            if (m_position == m_source.text.size())
                throw ExpressionError(m_source, span(), "Unclosed quote", fmt::format("End it with {}", quote));
            word += peek();
        }
        ++m_position;
        return token(quote == '`' ? Token::Kind::Name : Token::Kind::Text, word);
    }

    Token symbol() {
        const std::string_view rest = std::string_view(m_source.text).substr(m_position);
        for (const Spelling& spelling : spellings) {
            if (!rest.starts_with(spelling.typed))
                continue;
            m_position += spelling.typed.size();
            if (spelling.symbol.empty())
                throw ExpressionError(m_source, span(), fmt::format("Unknown operator {}", typed()), spelling.remedy);
            return token(Token::Kind::Symbol, spelling.symbol);
        }
        ++m_position;
        skip(expression::continuesCharacter);
        throw ExpressionError(m_source, span(), fmt::format("Unexpected \"{}\"", typed()),
                              "Remove it, or put `backticks` around a column name that holds it");
    }

    const ExpressionText& m_source;
    std::size_t m_first = 0;
    std::size_t m_position = 0;
};

} // namespace

std::vector<Token> expression::splitIntoTokens(const ExpressionText& source) {
    Scanner scanner(source);
    std::vector<Token> tokens{scanner.next()};
    while (tokens.back().kind != Token::Kind::End)
        tokens.push_back(scanner.next());
    return tokens;
}

std::string quotedName(std::string_view name) {
    if (!name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, isInWord) && !isKeyword(name))
        return std::string(name);
    return '`' + withEachReplaced(name, '`', "``") + '`';
}

} // namespace seedbed
