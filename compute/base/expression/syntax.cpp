#include "compute/base/expression/syntax.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/tokens.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

using expression::Token;

/// How tightly an operator holds its operands.
enum class Binding { None, Or, And, Not, Comparison, Sum, Product, Sign, Power };

Binding bindingOf(const Token& token) {
    if (token.is("or") || token.is("and"))
        return token.is("or") ? Binding::Or : Binding::And;
    if (token.is("+") || token.is("-"))
        return Binding::Sum;
    if (token.is("*") || token.is("/") || token.is("//") || token.is("%"))
        return Binding::Product;
    if (token.is("**"))
        return Binding::Power;
    for (const std::string_view symbol : {"<", "<=", ">", ">=", "==", "!=", "in", "not"})
        if (token.is(symbol))
            return Binding::Comparison;
    return Binding::None;
}

class Parser {
public:
    explicit Parser(const ExpressionText& source) : m_source(source), m_tokens(expression::splitIntoTokens(source)) {}

    Syntax parseAll() {
        if (peek().kind == Token::Kind::End)
            fail(peek(), "Empty expression", "Write a column's name or a formula");
        Syntax tree = parseAbove(Binding::None);
        if (peek().is(")") || peek().is("]"))
            fail(peek(), "Unmatched closing bracket", "Remove it, or open one before it");
        if (peek().kind != Token::Kind::End)
            failForOperator();
        return tree;
    }

private:
    const Token& peek() const { return m_tokens[m_next]; }
    const Token& take() { return m_tokens[m_next++]; }
    const Token& previous() const { return m_tokens[m_next - 1]; }

    [[noreturn]] void fail(const Token& token, std::string_view cause, std::string_view remedy) const {
        throw ExpressionError(m_source, token.span, cause, remedy);
    }
    [[noreturn]] void failForOperator() const {
        fail(peek(), fmt::format("Unexpected \"{}\"", m_source.at(peek().span)),
             peek().is(",") ? "Join conditions with and, and write decimals with a point"
                            : "Put an operator before it");
    }

    /// From `start` to the end of the last token taken.
    TextSpan since(TextSpan start) const {
        return {start.item, start.first, previous().span.first + previous().span.length - start.first};
    }
    Syntax node(Syntax::Kind kind, std::string word, TextSpan start, std::vector<Syntax> operands = {}) const {
        return {kind, std::move(word), std::move(operands), since(start), m_nesting};
    }
    static std::vector<Syntax> listOf(Syntax first) {
        std::vector<Syntax> list;
        list.push_back(std::move(first));
        return list;
    }

    /// Takes operators for as long as they bind more tightly than `weakest`.
    Syntax parseAbove(Binding weakest) {
        Syntax left = parseOperand();
        bool afterComparison = false;
        for (Binding binding = bindingOf(peek()); binding > weakest; binding = bindingOf(peek())) {
            if (peek().is("in") || peek().is("not")) {
                left = parseMembership(std::move(left));
                afterComparison = false;
                continue;
            }
            const TextSpan start = left.span;
            const Token& symbol = take();
            std::vector<Syntax> operands = listOf(std::move(left));
            // Powers group from the right.
            operands.push_back(binding == Binding::Power ? parseNested(Binding::Sign) : parseAbove(binding));
            const bool chained = afterComparison && binding == Binding::Comparison;
            left =
                node(chained ? Syntax::Kind::Chain : Syntax::Kind::Operator, symbol.word, start, std::move(operands));
            afterComparison = binding == Binding::Comparison;
        }
        return left;
    }

    Syntax parseNested(Binding weakest) {
        if (++m_nesting > maxExpressionNesting)
            fail(previous(), fmt::format("More than {} levels of nesting", maxExpressionNesting),
                 "Write it with fewer brackets");
        Syntax inner = parseAbove(weakest);
        --m_nesting;
        return inner;
    }

    Syntax parseMembership(Syntax value) {
        const TextSpan start = value.span;
        const bool negated = take().is("not");
        if (negated && !take().is("in"))
            fail(m_tokens[m_next - 2], "Misplaced not", "Put and or or before it, or compare with != or not in");
        if (!peek().is("(") && !peek().is("["))
            fail(previous(), "Missing list after in", "Write it as in (1, 2, 3)");
        std::vector<Syntax> operands = parseList(listOf(std::move(value)));
        if (operands.size() == 1)
            fail(previous(), "Empty list", "Write it as in (1, 2, 3)");
        Syntax test = node(Syntax::Kind::Operator, "in", start, std::move(operands));
        return negated ? node(Syntax::Kind::Operator, "not", start, listOf(std::move(test))) : std::move(test);
    }

    /// Appends the entries between the bracket that comes next and its partner.
    std::vector<Syntax> parseList(std::vector<Syntax> entries) {
        const Token& opening = take();
        while (!peek().is(")") && !peek().is("]") && peek().kind != Token::Kind::End) {
            entries.push_back(parseNested(Binding::None));
            if (!peek().is(","))
                break;
            take();
        }
        close(opening);
        return entries;
    }

    void close(const Token& opening) {
        const std::string_view closing = opening.is("(") ? ")" : "]";
        if (peek().is(closing))
            take();
        else if (peek().kind == Token::Kind::End || peek().is(")") || peek().is("]"))
            fail(opening, "Unclosed bracket", fmt::format("Close it with \"{}\"", closing));
        else
            failForOperator();
    }

    Syntax parseOperand() {
        if (peek().kind == Token::Kind::End)
            fail(previous(), fmt::format("Nothing follows \"{}\"", m_source.at(previous().span)),
                 "Add a column or a number");
        if (const Token& opening = peek(); opening.is("["))
            return node(Syntax::Kind::Operator, "[", opening.span, parseList({}));
        const Token& token = take();
        if (token.kind == Token::Kind::Name && peek().is("("))
            return node(Syntax::Kind::Call, token.word, token.span, parseList({}));
        if (token.kind == Token::Kind::Name || token.kind == Token::Kind::Text)
            return node(token.kind == Token::Kind::Name ? Syntax::Kind::Name : Syntax::Kind::Text, token.word,
                        token.span);
        if (token.kind != Token::Kind::Symbol)
            return node(token.kind == Token::Kind::Integer ? Syntax::Kind::Integer : Syntax::Kind::Real, token.word,
                        token.span);
        if (token.is("-") || token.is("+") || token.is("not"))
            return node(Syntax::Kind::Operator, token.word, token.span,
                        listOf(parseNested(token.is("not") ? Binding::Not : Binding::Sign)));
        if (!token.is("("))
            fail(token, fmt::format("Unexpected \"{}\"", m_source.at(token.span)), "Put a column or a number here");
        Syntax inner = parseNested(Binding::None);
        close(token);
        inner.span = since(token.span);
        return inner;
    }

    const ExpressionText& m_source;
    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    std::size_t m_nesting = 0;
};

Problem problemAt(const ExpressionText& source, TextSpan span, std::string_view cause, std::string_view remedy) {
    const std::string_view before = source.at({0, 0, span.first});
    const std::size_t character = before.size() - std::ranges::count_if(before, expression::continuesCharacter) + 1;
    const InputError worded(fmt::format("{} at character {}", cause, character), remedy);
    return {source.key, worded.what(), Severity::Blocking, span};
}

} // namespace

ExpressionError::ExpressionError(const ExpressionText& source, TextSpan span, std::string_view cause,
                                 std::string_view remedy)
    : ExpressionError(problemAt(source, span, cause, remedy)) {}

ExpressionError::ExpressionError(Problem problem)
    : Error(Failure::Input, fmt::format("{}: {}", problem.key, problem.message)), m_problem(std::move(problem)) {}

Syntax parseExpression(const ExpressionText& source) {
    if (source.text.size() > maxExpressionBytes)
        throw ExpressionError(source, {source.item, maxExpressionBytes, source.text.size() - maxExpressionBytes},
                              fmt::format("The text passes the limit of {} bytes", withCommas(maxExpressionBytes)),
                              "Move a part of it to a define");
    return Parser(source).parseAll();
}

} // namespace seedbed
