#include "compute/base/core/suggestion.h"
#include "compute/stages/fold/entry.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

constexpr const char* statisticForms = "Write count(), sum(EXPR), min(EXPR), max(EXPR), mean(EXPR), std(EXPR), "
                                       "median(EXPR), quantile(EXPR, Q) or core_width(EXPR)";

bool holdsStatistic(const Syntax& node);

/// `max(z)` is a statistic, and `max(count(), 1)` is arithmetic on one.
bool isStatistic(const Syntax& node) {
    const bool isExtreme = node.word == "min" || node.word == "max";
    return node.kind == Syntax::Kind::Call && std::ranges::count(statisticNames(), node.word) > 0 &&
           !(isExtreme && node.operands.size() > 1 && std::ranges::any_of(node.operands, holdsStatistic));
}

bool holdsStatistic(const Syntax& node) {
    return isStatistic(node) || std::ranges::any_of(node.operands, holdsStatistic);
}

/// A node that the user did not type. It stands in the place of `typed`, whose name and unit it keeps.
Syntax standingFor(const Syntax& typed, Syntax::Kind kind, std::string word, std::vector<Syntax> operands = {}) {
    return {kind, std::move(word), std::move(operands), typed.span, typed.nesting};
}

} // namespace

FoldValue ValuePlanner::plan(const FoldEntry& entry, const Syntax& tree) {
    if (isStatistic(tree))
        return planStatistic(entry, tree);
    FoldValue value{std::string(entry.source.at(tree.span)), Statistic::Formula};
    Syntax formula = tree;
    extractTerms(entry, formula, value);
    if (value.terms.empty())
        entry.refuse(tree, "a value needs at least one statistic of a group's rows", statisticForms);
    Scope ofTerms{.defines = entry.scope.defines};
    for (const FoldValue& term : value.terms)
        ofTerms.columns.push_back({term.name, ColumnType::Double});
    value.formula = Expression(ofTerms, entry.source, formula);
    return value;
}

void ValuePlanner::extractTerms(const FoldEntry& entry, Syntax& node, FoldValue& value) {
    if (isStatistic(node)) {
        FoldValue term = planStatistic(entry, node);
        node = standingFor(node, Syntax::Kind::Name, term.name);
        if (std::ranges::count(value.terms, term.name, &FoldValue::name) == 0)
            value.terms.push_back(std::move(term));
        return;
    }
    if (node.kind == Syntax::Kind::Name && std::ranges::count(statisticNames(), node.word) > 0)
        entry.refuse(node, fmt::format("{} alone is not one statistic of a group's rows", node.word), statisticForms);
    if (node.kind == Syntax::Kind::Name && !Expression(entry.scope, entry.source, node).constant())
        entry.refuse(node, fmt::format("{} is not one number for a whole group", quotedName(node.word)),
                     fmt::format("Take a statistic of it, such as mean({})", quotedName(node.word)));
    if (node.kind == Syntax::Kind::Call && std::ranges::count(functionNames(), node.word) == 0) {
        std::vector<std::string> names = statisticNames();
        std::ranges::move(functionNames(), std::back_inserter(names));
        entry.refuse(node, fmt::format("Unknown statistic \"{}\"", node.word),
                     suggestion(node.word, names, statisticForms));
    }
    for (Syntax& operand : node.operands)
        extractTerms(entry, operand, value);
}

FoldValue ValuePlanner::planStatistic(const FoldEntry& entry, const Syntax& call) {
    const std::vector<std::string> names = statisticNames();
    FoldValue value{std::string(entry.source.at(call.span)),
                    static_cast<Statistic>(std::ranges::find(names, call.word) - names.begin())};
    if (value.statistic == Statistic::Count) {
        entry.requireOperands(call, 0, "count(), or sum(CONDITION) to count the rows where a condition holds");
    } else if (value.statistic == Statistic::Quantile) {
        entry.requireOperands(call, 2, "quantile(EXPR, Q), as in quantile(count, 0.99)");
        value.share = entry.constant(call.operands[1]);
        if (value.share < 0 || value.share > 1)
            entry.refuse(call.operands[1], "a quantile's share lies between 0 and 1", "For 99%, write 0.99");
    } else {
        entry.requireOperands(call, 1, fmt::format("{}(EXPR)", call.word));
    }
    if (value.statistic != Statistic::Count) {
        const Field field = entry.numeric(call.operands[0], call.word).field();
        value.onCircle = value.averages() && m_azimuths == Azimuths::OnCircle && field.isAzimuth;
        value.isShare = value.statistic == Statistic::Mean && field.type == ColumnType::Flag;
    }
    const bool isExtreme = value.statistic == Statistic::Min || value.statistic == Statistic::Max;
    if (entry.scope.defines.contains(weightDefine) && !isExtreme) {
        weigh(entry, call, value);
    } else if (value.onCircle) {
        const Syntax& angle = call.operands[0];
        value.operand = placeOf(entry, "direction",
                                std::array{standingFor(angle, Syntax::Kind::Call, "cos", {angle}),
                                           standingFor(angle, Syntax::Kind::Call, "sin", {angle})});
    } else if (value.statistic != Statistic::Count) {
        value.operand = placeOf(entry, "plain", std::span(call.operands).first(1));
    }
    return value;
}

void ValuePlanner::weigh(const FoldEntry& entry, const Syntax& call, FoldValue& value) {
    using Kind = Syntax::Kind;
    if (value.needsDistribution())
        entry.refuse(call, fmt::format("{} takes no weights", call.word), "Clear fold.weight, or use mean or std");
    if (value.onCircle)
        entry.refuse(call, "an azimuth is not averaged with weights",
                     "Average its sine and cosine, as in atan2(mean(sin(phi)), mean(cos(phi)))");
    value.isWeighted = true;
    const Syntax& typed = call.operands.empty() ? call : call.operands[0];
    const auto widened = [&](const Syntax& part) { return standingFor(typed, Kind::Call, "double", {part}); };
    const auto times = [&](const Syntax& a, const Syntax& b) {
        return standingFor(typed, Kind::Operator, "*", {a, b});
    };
    const Syntax w = widened(standingFor(typed, Kind::Name, weightDefine));
    const Syntax x = widened(typed);
    const Syntax wx = times(w, x);
    if (value.statistic == Statistic::Count) {
        value.operand = placeOf(entry, "weight", std::array{w});
    } else if (value.statistic == Statistic::Sum) {
        value.operand = placeOf(entry, "product", std::array{wx});
    } else {
        const Syntax zeroOrMissing = times(standingFor(typed, Kind::Integer, "0"), x);
        const Syntax ofPresent = standingFor(typed, Kind::Operator, "+", {w, zeroOrMissing});
        value.operand = placeOf(entry, "moments", std::array{wx, ofPresent, times(wx, x), times(wx, w)});
    }
}

std::size_t ValuePlanner::placeOf(const FoldEntry& entry, std::string_view label, std::span<const Syntax> parts) {
    const std::pair<std::string, std::string> known(label, entry.source.at(parts.front().span));
    if (!m_places.contains(known)) {
        for (const Syntax& part : parts)
            m_operands.emplace_back(entry.scope, entry.source, part);
        m_places[known] = m_operands.size() - parts.size();
    }
    return m_places[known];
}

std::vector<std::string> statisticNames() {
    return {"count", "sum", "min", "max", "mean", "std", "median", "quantile", "core_width"};
}

} // namespace seedbed
