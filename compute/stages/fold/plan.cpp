#include "compute/stages/fold/plan.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace seedbed {
namespace {

constexpr double mostKeyBins = 1 << 20;

enum class Azimuths { OnCircle, Plain };

KeyBins keyBinsFor(const Field& key, std::uint32_t count, double low, double high) {
    KeyBins binning;
    if (key.type == ColumnType::Double || key.isLong) {
        for (std::uint32_t i = 0; i < count; ++i)
            binning.edges.push_back(low + (high - low) * i / count);
        binning.edges.push_back(high);
    } else {
        std::vector<float> edges;
        binning.ofFloats = appendBins(edges, count, low, high);
        binning.edges.assign(edges.begin(), edges.end());
    }
    return binning;
}

/// Builds a plan from the settings, and notes the first problem in each entry.
class FoldPlanner {
public:
    FoldPlanner(const Study& study, const Schema& columns, shared::Beam beam, Azimuths azimuths = Azimuths::OnCircle)
        : m_scope(scopeOf(columns, study)), m_azimuths(azimuths) {
        plan.columns = columns;
        m_scope.beam = beam;
        plan.running = study[settings::foldRunning];
        check(settings::foldWhere, {study[settings::foldWhere]}, &FoldPlanner::setFilter);
        check(settings::foldBy, study[settings::foldBy], &FoldPlanner::addKey);
        check(settings::foldValues, study[settings::foldValues], &FoldPlanner::addValue);
        if (study[settings::foldValues].empty())
            problems.push_back({std::string(settings::foldValues.key), "There is no value. Add one, such as count()."});
    }

    FoldPlan validPlan() && {
        if (!problems.empty())
            throw ExpressionError(problems.front());
        return std::move(plan);
    }

    FoldPlan plan;
    std::vector<Problem> problems;

private:
    void check(const SettingInfo& setting, const std::vector<std::string>& texts, void (FoldPlanner::*add)()) {
        for (std::size_t item = 0; item < texts.size(); ++item) {
            m_source = {std::string(setting.key), texts[item], item};
            try {
                (this->*add)();
            } catch (const ExpressionError& error) {
                problems.push_back(error.problem());
            }
        }
    }

    [[noreturn]] void refuse(const Syntax& part, std::string_view cause, std::string_view remedy) const {
        throw ExpressionError(m_source, part.span, cause, remedy);
    }

    void setFilter() { plan.where = checkFilter(m_scope, m_source); }

    void addKey() {
        const Syntax syntax = parseExpression(m_source);
        if (m_source.item >= mostFoldKeys)
            refuse(syntax, fmt::format("a fold has at most {} keys", mostFoldKeys), "Remove one");
        const bool binned = syntax.kind == Syntax::Kind::Call && syntax.word == "bin";
        if (binned)
            requireOperands(syntax, 4, "bin(EXPR, COUNT, LOW, HIGH), as in bin(eta, 40, -4, 4)");
        FoldKey key{std::string(trimmed(m_source.text)),
                    binned ? numeric(syntax.operands[0], "bin") : Expression(m_scope, m_source, syntax)};
        if (binned)
            key.binning = binsOf(syntax, key.expression.field());
        else if (isReal(key.expression.field().type))
            refuse(syntax, "a real cannot be a key", fmt::format("Write bin({}, COUNT, LOW, HIGH)", key.name));
        claimColumn(syntax, key.name);
        plan.keys.push_back(std::move(key));
    }

    KeyBins binsOf(const Syntax& call, const Field& key) {
        const double count = constant(call.operands[1]);
        const double low = constant(call.operands[2]);
        const double high = constant(call.operands[3]);
        if (count != std::floor(count) || count < 1 || count > mostKeyBins)
            refuse(call.operands[1], "this is no number of bins",
                   fmt::format("Give a whole number from 1 to {}", withCommas(mostKeyBins)));
        if (high <= low)
            refuse(call.operands[3], "the bins must end above where they start", "Raise HIGH, or lower LOW");
        if (m_binCount * count > mostGroups)
            refuse(call.operands[1],
                   fmt::format("the bins make too many groups: {}, where the most is {}",
                               withCommas(static_cast<std::uint64_t>(m_binCount * count)), withCommas(mostGroups)),
                   "Use fewer bins");
        m_binCount *= count;
        KeyBins binning = keyBinsFor(key, static_cast<std::uint32_t>(count), low, high);
        if (std::ranges::adjacent_find(binning.edges) != binning.edges.end())
            refuse(call.operands[1],
                   fmt::format("the bins are narrower than {}-bit reals can tell apart", binning.ofFloats ? 32 : 64),
                   "Use fewer bins, or a wider range");
        return binning;
    }

    void addValue() {
        const Syntax call = parseExpression(m_source);
        FoldValue value{std::string(trimmed(m_source.text)), statisticOf(call)};
        if (value.statistic == Statistic::Count) {
            requireOperands(call, 0, "count(), or sum(CONDITION) to count the rows where a condition holds");
        } else if (value.statistic == Statistic::Quantile) {
            requireOperands(call, 2, "quantile(EXPR, Q), as in quantile(count, 0.99)");
            value.operand = operandOf(call);
            value.share = constant(call.operands[1]);
            if (isReal(plan.operands[value.operand].field().type))
                refuse(call.operands[0], "quantile takes whole numbers", "Scale and round it, as in round(10 * z)");
            if (value.share < 0 || value.share > 1)
                refuse(call.operands[1], "a quantile's share lies between 0 and 1", "For 99%, write 0.99");
        } else {
            requireOperands(call, 1, fmt::format("{}(EXPR)", call.word));
            const bool averages = value.statistic == Statistic::Mean || value.statistic == Statistic::Std;
            value.onCircle =
                averages && m_azimuths == Azimuths::OnCircle && numeric(call.operands[0], call.word).field().isAzimuth;
            value.operand = value.onCircle ? directionOf(call) : operandOf(call);
        }
        claimColumn(call, value.name);
        plan.values.push_back(std::move(value));
    }

    Statistic statisticOf(const Syntax& call) const {
        const std::vector<std::string> names = statisticNames();
        const auto found = std::ranges::find(names, call.word);
        if (call.kind != Syntax::Kind::Call || found == names.end())
            refuse(call, "a value must be one statistic of a group's rows",
                   "Write count(), sum(EXPR), min(EXPR), max(EXPR), mean(EXPR), std(EXPR) or quantile(EXPR, Q)");
        return static_cast<Statistic>(found - names.begin());
    }

    std::size_t operandOf(const Syntax& call) {
        const auto text = std::string(m_source.at(call.operands[0].span));
        if (!m_operands.contains(text)) {
            plan.operands.push_back(numeric(call.operands[0], call.word));
            m_operands[text] = plan.operands.size() - 1;
        }
        return m_operands[text];
    }

    /// Adds an azimuth's cosine and sine as two operands, and gives the first.
    std::size_t directionOf(const Syntax& call) {
        const Syntax& angle = call.operands[0];
        const auto [entry, isNew] =
            m_directions.try_emplace(std::string(m_source.at(angle.span)), plan.operands.size());
        if (isNew) {
            for (const char* function : {"cos", "sin"}) {
                Syntax component = call;
                component.word = function;
                component.span = angle.span; // so it keeps the angle's name, and its unit in a plot
                plan.operands.emplace_back(m_scope, m_source, component);
            }
        }
        return entry->second;
    }

    void requireOperands(const Syntax& call, std::size_t count, std::string_view form) const {
        if (call.operands.size() != count)
            refuse(call,
                   fmt::format("{} takes {} here, not {}", call.word, counted(count, "argument"), call.operands.size()),
                   fmt::format("Write {}", form));
    }

    Expression numeric(const Syntax& part, std::string_view function) const {
        Expression expression(m_scope, m_source, part);
        if (expression.field().type == ColumnType::Text)
            refuse(part, fmt::format("{} takes a number, and this is text", function), "Group by the text instead");
        return expression;
    }

    double constant(const Syntax& part) const {
        const std::optional<double> value = Expression(m_scope, m_source, part).constant();
        if (!value || !std::isfinite(static_cast<float>(*value)))
            refuse(part, "this must be a finite number that no column enters", "Write the number itself");
        return *value;
    }

    void claimColumn(const Syntax& syntax, const std::string& name) {
        if (!m_columns.insert(name).second)
            refuse(syntax, fmt::format("the result already has a column named {}", name),
                   fmt::format("Remove this entry, or write it as ({})", name));
    }

    Scope m_scope;
    Azimuths m_azimuths;
    ExpressionText m_source; ///< the entry being checked
    std::set<std::string> m_columns{"start"};
    std::map<std::string, std::size_t> m_operands;
    std::map<std::string, std::size_t> m_directions;
    double m_binCount = 1;
};

} // namespace

std::vector<Problem> findFoldProblems(const Study& study, const Schema& columns, shared::Beam beam) {
    return FoldPlanner(study, columns, beam).problems;
}

FoldPlan planFold(const Study& study, const Schema& columns, shared::Beam beam) {
    FoldPlan plan = FoldPlanner(study, columns, beam).validPlan();
    plan.memoryBytes = hostBudgetBytes(study);
    return plan;
}

FoldPlan planStoredFold(const Study& study, const Schema& columns, shared::Beam beam, const Aggregates& aggregates) {
    // On the circle, an azimuth takes two operands where it took one.
    FoldPlan plain = FoldPlanner(study, columns, beam, Azimuths::Plain).validPlan();
    return plain.operands.size() == aggregates.totals.size() ? std::move(plain) : planFold(study, columns, beam);
}

std::vector<std::string> statisticNames() {
    return {"count", "sum", "min", "max", "mean", "std", "quantile"};
}

Needs FoldPlan::needsOf(std::size_t operand) const {
    using enum Statistic;
    const auto wants = [&](Statistic statistic) {
        return std::ranges::any_of(
            values, [&](const FoldValue& value) { return value.uses(operand) && value.statistic == statistic; });
    };
    // A mean's error bar comes from the spread, unless it is a share of yes/no.
    const bool isShare = operands[operand].field().type == ColumnType::Flag;
    return {.sums = wants(Sum) || wants(Mean) || wants(Std),
            .squares = wants(Std) || (wants(Mean) && !isShare),
            .extremes = wants(Min) || wants(Max),
            .distribution = wants(Quantile)};
}

std::uint64_t FoldPlan::groupBytes() const {
    const std::uint64_t countedKeys = keys.size() * sizeof(KeyValue) + sizeof(std::uint64_t);
    std::uint64_t bytes = countedKeys;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Needs needs = needsOf(i);
        const std::uint64_t digitBytes = operands[i].field().type == ColumnType::Double ? 16 : 12;
        bytes += sizeof(NonFiniteCounts) + (needs.sums ? 8 + digitBytes : 0) +
                 (needs.squares ? 8 + 2 * digitBytes : 0) + (needs.extremes ? sizeof(Extremes) : 0) +
                 (needs.distribution ? countedKeys + sizeof(KeyValue) : 0);
    }
    return bytes;
}

std::uint64_t FoldPlan::groupLimit() const {
    // Merging and saving hold the aggregates three times over, and the batches and the program need the rest.
    constexpr std::uint64_t share = 5;
    constexpr std::uint64_t leastBytes = 4 << 20;
    const std::uint64_t rowBytes = sizeof(double) * (keys.size() + 1 + values.size()); // of the finished table
    return std::min(std::max(memoryBytes / share, leastBytes) / (groupBytes() + rowBytes / 3), mostGroups);
}

} // namespace seedbed
