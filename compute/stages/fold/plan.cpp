#include "compute/stages/fold/plan.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"
#include "compute/stages/fold/entry.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace seedbed {
namespace {

/// Builds a plan from the settings, and notes the first problem in each entry.
class FoldPlanner {
public:
    FoldPlanner(const Study& study, const Schema& columns, shared::Beam beam, Azimuths azimuths = Azimuths::OnCircle)
        : m_scope(scopeOf(columns, study)), m_values(plan.operands, azimuths) {
        plan.columns = columns;
        m_scope.beam = beam;
        plan.running = study[settings::foldRunning];
        check(settings::foldWhere, {study[settings::foldWhere]}, &FoldPlanner::setFilter);
        check(settings::foldWeight, {study[settings::foldWeight]}, &FoldPlanner::setWeight);
        check(settings::foldBy, study[settings::foldBy], &FoldPlanner::addKey);
        check(settings::foldValues, study[settings::foldValues], &FoldPlanner::addValue);
        if (study[settings::foldValues].empty())
            problems.push_back({std::string(settings::foldValues.key), "There is no value. Add one, such as count()."});
        coarsenAutomaticKeys();
    }

    FoldPlan validPlan() && {
        if (!problems.empty())
            throw ExpressionError(problems.front());
        return std::move(plan);
    }

    FoldPlan plan;
    std::vector<Problem> problems;

private:
    using Step = void (FoldPlanner::*)(const FoldEntry&);

    void check(const SettingInfo& setting, const std::vector<std::string>& texts, Step add) {
        for (std::size_t item = 0; item < texts.size(); ++item) {
            try {
                (this->*add)({m_scope, {std::string(setting.key), texts[item], item}});
            } catch (const ExpressionError& error) {
                problems.push_back(error.problem());
            }
        }
    }

    void setFilter(const FoldEntry& entry) { plan.where = checkFilter(m_scope, entry.source); }

    void setWeight(const FoldEntry& entry) {
        if (trimmed(entry.source.text).empty())
            return;
        plan.weight = entry.numeric(parseExpression(entry.source), "a weight");
        m_scope.defines[weightDefine] = entry.source.text;
    }

    void addKey(const FoldEntry& entry) {
        const Syntax tree = parseExpression(entry.source);
        FoldKey key = planKey(entry, tree, plan.keys);
        claimColumn(entry, tree, key.name);
        plan.keys.push_back(std::move(key));
    }

    void addValue(const FoldEntry& entry) {
        const Syntax tree = parseExpression(entry.source);
        FoldValue value = m_values.plan(entry, tree);
        claimColumn(entry, tree, value.name);
        plan.values.push_back(std::move(value));
    }

    void claimColumn(const FoldEntry& entry, const Syntax& tree, const std::string& name) {
        if (!m_columns.insert(name).second)
            entry.refuse(tree, fmt::format("the result already has a column named {}", name),
                         fmt::format("Remove this entry, or write it as ({})", name));
    }

    /// The fine bins of several such keys multiply.
    void coarsenAutomaticKeys() {
        const auto isAutomatic = [](const FoldKey& key) { return key.automatic.has_value(); };
        if (std::ranges::count_if(plan.keys, isAutomatic) > 1)
            for (FoldKey& key : plan.keys)
                if (key.automatic)
                    key.automatic->digits = 3;
    }

    Scope m_scope;
    ValuePlanner m_values;
    std::set<std::string> m_columns{"start"};
};

void addNeeds(Needs& needs, const FoldValue& value, std::size_t operand) {
    using enum Statistic;
    for (const FoldValue& term : value.terms)
        addNeeds(needs, term, operand);
    if (operand < value.operand || operand >= value.operand + value.operandCount())
        return;
    needs.sums |= value.canRun() || value.averages();
    // A mean's error bar comes from the spread, unless it is a share of yes/no.
    needs.squares |= value.isWeighted ? operand <= value.operand + static_cast<std::size_t>(Moment::W)
                                      : value.averages() && !value.isShare;
    needs.extremes |= value.statistic == Min || value.statistic == Max;
    needs.distribution |= value.needsDistribution();
}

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

std::size_t FoldValue::operandCount() const {
    if (statistic == Statistic::Formula || (statistic == Statistic::Count && !isWeighted))
        return 0;
    if (isWeighted && averages())
        return static_cast<std::size_t>(Moment::WWX) + 1;
    return onCircle ? 2 : 1;
}

Needs FoldPlan::needsOf(std::size_t operand) const {
    Needs needs;
    for (const FoldValue& value : values)
        addNeeds(needs, value, operand);
    return needs;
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
