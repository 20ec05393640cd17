#include "compute/analysis/tune/goal.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/expression/evaluate.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

constexpr std::string_view startPrefix = "start_";
constexpr std::string_view stepPrefix = "timings_ms.";

std::array<std::string, 2> timedStepsOf(const Product& of) {
    return {"grid", &of == &products::seeds ? "booklet" : "tracks"};
}

Scope goalScope(const Product& of) {
    Scope scope;
    for (const auto& [name, value] : fieldsOf(Score{&of}, 0))
        for (const std::string& spelled : {name, std::string(startPrefix) + name})
            scope.columns.push_back({.name = spelled, .type = ColumnType::Double});
    return scope;
}

/// A name with a dot needs backticks in an expression, which a goal may leave out.
ExpressionText goalText(std::string key, std::string text) {
    const auto isInName = [](unsigned char letter) { return std::isalnum(letter) || letter == '_' || letter == '.'; };
    for (std::size_t at = 0; (at = text.find(stepPrefix, at)) != std::string::npos; at += stepPrefix.size()) {
        std::size_t first = at, end = at;
        while (first > 0 && isInName(text[first - 1]))
            --first;
        while (end < text.size() && isInName(text[end]))
            ++end;
        if (first == 0 || text[first - 1] != '`')
            text.insert(end, "`").insert(first, "`");
    }
    return {std::move(key), std::move(text)};
}

double valueOn(const Table& row, const Expression& expression) {
    const std::optional<double> constant = expression.constant();
    return constant ? *constant : evaluate(row, expression).number(0);
}

} // namespace

std::string toText(const Goal& goal) {
    return (goal.maximizes ? "maximize " : "minimize ") + goal.objective +
           (goal.requirements.empty() ? "" : ", with " + joined(goal.requirements, " and "));
}

std::vector<ReadyGoal> readyGoals(const Product& of) {
    const auto noLower = [](std::string_view field) { return fmt::format("{0} >= start_{0}", field); };
    const auto noHigher = [](std::string_view field) { return fmt::format("{0} <= start_{0}", field); };
    const bool ofSeeds = &of == &products::seeds;
    const std::string efficiency(of.efficiency);
    std::vector<ReadyGoal> goals{
        {"efficient",
         ofSeeds ? "The best efficiency, with no more seeds" : "The best efficiency, with no more fakes",
         {efficiency, true, {noHigher(ofSeeds ? of.name : of.fakeRate)}}},
        {"lean",
         ofSeeds ? "The fewest seeds, at no less efficiency" : "The fewest fakes, at no less efficiency",
         {std::string(ofSeeds ? of.name : of.fakeRate), false, {noLower(efficiency)}}},
        {"fast", "The least time, at no less efficiency", {"time_ms", false, {noLower(efficiency)}}},
        {"acts",
         "ACTS's score",
         {fmt::format("{} - ({} + {} / 5 + time_ms / 1000 / events / 5)", efficiency, of.fakeRate, of.duplicateRate)}}};
    if (!ofSeeds)
        goals.push_back({"trackml", "TrackML's score", {"trackml_score"}});
    return goals;
}

Goal goalFrom(const Product& of, std::string_view ready, std::string_view maximized, std::string_view minimized,
              std::span<const std::string> requirements) {
    const std::vector<ReadyGoal> goals = readyGoals(of);
    const std::string names = joined(mapped(goals, [](const ReadyGoal& each) { return std::string(each.name); }));
    if (const int given = !ready.empty() + !maximized.empty() + !minimized.empty(); given != 1)
        throw InputError(given == 0 ? "The tune has no goal" : "The tune has more than one goal",
                         "Give one thing to maximize or to minimize, or one ready goal: " + names);
    Goal goal{std::string(maximized.empty() ? minimized : maximized), minimized.empty()};
    if (!ready.empty()) {
        const auto named = std::ranges::find(goals, ready, &ReadyGoal::name);
        if (named == goals.end())
            throw InputError(fmt::format("There is no ready goal '{}' for {}", ready, of.name), "Take one of " + names);
        goal = named->goal;
    }
    goal.requirements.insert(goal.requirements.end(), requirements.begin(), requirements.end());
    const Judge checked(goal, of); // so that an unknown field is refused before any data is read
    return goal;
}

Fields fieldsOf(const Score& score, std::size_t events) {
    Fields fields{{"events", static_cast<double>(events)},
                  {"time_ms", score.ms},
                  {"fakes_per_target", score.fakesPerTarget().value_or(NAN)}};
    for (const Metric* metric : metricsOf(score.of->job.stages()))
        if (const Measurement* measured = score.metrics.find(metric->key); metric->kind != MetricKind::Choice)
            fields[metric->key] = measured ? measured->value() : NAN;
    for (const std::string& step : timedStepsOf(*score.of))
        fields[std::string(stepPrefix) + step] = msOf(score.steps, step);
    return fields;
}

Judge::Judge(const Goal& goal, const Product& of)
    : m_scope(goalScope(of)),
      m_objective(m_scope, goalText(goal.maximizes ? "maximize" : "minimize", goal.objective)),
      m_sign(goal.maximizes ? -1 : 1) {
    std::vector<Expression> all{m_objective};
    for (const std::string& requirement : goal.requirements) {
        const ExpressionText source = goalText("require", requirement);
        if (const std::optional<Expression> whole = checkFilter(m_scope, source)) {
            all.push_back(*whole);
            addRequirement(source, parseExpression(source));
        }
    }
    for (const Field& field : m_scope.columns)
        if (std::ranges::any_of(all, [&](const Expression& each) { return each.reads(field.name); }))
            m_read.push_back(field.name);
    const auto changes = [&](const std::string& name) {
        return !name.starts_with(startPrefix) && m_objective.reads(name);
    };
    if (std::ranges::none_of(m_read, changes))
        throw InputError(fmt::format("'{}' is the same for all settings", goal.objective),
                         fmt::format("Name a field of the summary, such as {}", of.efficiency));
}

/// The search needs to know how far off a trial is, so `and` and chains are taken apart into their comparisons.
void Judge::addRequirement(const ExpressionText& source, const Syntax& node) {
    const bool isChain = node.kind == Syntax::Kind::Chain;
    const bool isOperator = isChain || node.kind == Syntax::Kind::Operator;
    const auto textOf = [&](const Syntax& part) { return std::string(source.at(part.span)); };
    if (isOperator && (node.word == "and" || node.word == "&&")) {
        for (const Syntax& operand : node.operands)
            addRequirement(source, operand);
        return;
    }
    const std::map<std::string_view, std::string> mirrored{
        {"<", ">"}, {"<=", ">="}, {">", "<"}, {">=", "<="}, {"==", "=="}};
    if (!isOperator || !mirrored.contains(node.word)) {
        m_comparisons.push_back({textOf(node), textOf(node), Expression(m_scope, source, node)});
        return;
    }
    if (isChain)
        addRequirement(source, node.operands.front());
    const Syntax* subject = isChain ? &node.operands.front().operands.back() : &node.operands.front();
    const Syntax* limit = &node.operands.back();
    std::string relation = node.word;
    if (Expression(m_scope, source, *subject).constant()) {
        std::swap(subject, limit);
        relation = mirrored.at(relation);
    }
    m_comparisons.push_back({fmt::format("{} {} {}", textOf(*subject), relation, textOf(*limit)), textOf(*subject),
                             Expression(m_scope, source, *subject), Expression(m_scope, source, *limit), relation});
}

Standing Judge::judge(const Fields& fields, const Fields& start) const {
    Table row;
    for (const std::string& name : m_read)
        row.set(name, std::vector{name.starts_with(startPrefix) ? start.at(name.substr(startPrefix.size()))
                                                                : fields.at(name)});
    Standing standing{.objective = valueOn(row, m_objective)};
    for (const Comparison& comparison : m_comparisons) {
        const double value = valueOn(row, comparison.subject);
        const double above = value - (comparison.limit ? valueOn(row, *comparison.limit) : 1);
        const std::string& relation = comparison.relation;
        const double shortfall = relation == "==" ? std::abs(above) : relation.starts_with('<') ? above : -above;
        standing.conditions.push_back({value, shortfall, relation.size() == 1 ? shortfall < 0 : shortfall <= 0});
    }
    if (std::ranges::all_of(standing.conditions, [](const Condition& each) { return std::isfinite(each.shortfall); }))
        standing.cost = m_sign * standing.objective;
    return standing;
}

/// Each shortfall counts as a share of the larger side of its comparison, so that rates and counts weigh alike.
double Judge::distance(const Standing& standing) const {
    double sum = 0;
    for (std::size_t i = 0; i < m_comparisons.size(); ++i) {
        const auto [value, shortfall, met] = standing.conditions[i];
        const auto [low, high] = allowedAt(i, standing);
        const double limit = std::isinf(low) ? high : low;
        if (shortfall > 0)
            sum += shortfall / (limit == 0 ? 1 + shortfall : std::max(std::abs(value), std::abs(limit)));
    }
    return sum;
}

bool Judge::prefers(const Standing& one, const Standing& other) const {
    if (!one.isJudged() || !other.isJudged())
        return one.isJudged();
    return std::tuple(!one.meets(), distance(one), one.cost) < std::tuple(!other.meets(), distance(other), other.cost);
}

Interval Judge::allowedAt(std::size_t condition, const Standing& standing) const {
    const auto [value, shortfall, met] = standing.conditions[condition];
    const bool isUpperLimit = m_comparisons[condition].relation.starts_with('<');
    return isUpperLimit ? Interval{-infinity, value - shortfall} : Interval{value + shortfall, infinity};
}

bool Judge::reads(std::string_view field) const {
    return std::ranges::count(m_read, field) > 0;
}

} // namespace seedbed
