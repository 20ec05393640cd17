#pragma once

#include "compute/base/expression/expression.h"
#include "compute/base/primitives/aggregate.h"
#include "compute/base/settings/study.h"
#include "compute/stages/fold/key_bins.h"
#include "compute/stages/fold/settings.h"

namespace seedbed {

constexpr std::size_t mostFoldKeys = 3;

struct FoldKey {
    std::string name;      ///< as typed; it heads the key's column
    Expression expression; ///< for `bin(…)`, what is binned
    std::optional<KeyBins> binning;
    std::optional<AutomaticBins> automatic; ///< until finishFold() has chosen the binning

    /// The columns that hold the edges of a `bin(…)` key.
    std::string lowName() const { return name + ".low"; }
    std::string highName() const { return name + ".high"; }
};

enum class Statistic { Count, Sum, Min, Max, Mean, Std, Median, Quantile, CoreWidth, Formula };

/// The operands of a weighted mean or std of x, from FoldValue::operand on. The second is w wherever x has a value.
enum class Moment { WX, W, WXX, WWX };

struct FoldValue {
    std::string name; ///< as typed; it heads the value's column
    Statistic statistic = Statistic::Count;
    std::size_t operand = 0; ///< in FoldPlan::operands, unless it is a count
    double share = 0;        ///< of a quantile
    bool onCircle = false;   ///< the mean or std of an azimuth; its operand is the cosine, and the next one the sine
    bool isWeighted = false; ///< a count's operand is then the weight, and a sum's has it as a factor
    bool isShare = false;    ///< the mean of a yes/no
    std::vector<FoldValue> terms;      ///< the statistics in a formula
    std::optional<Expression> formula; ///< over a column of doubles for each term, named as the term is

    bool averages() const { return statistic == Statistic::Mean || statistic == Statistic::Std; }
    bool needsDistribution() const { return statistic >= Statistic::Median && statistic <= Statistic::CoreWidth; }
    /// How many operands it uses itself, from `operand` on.
    std::size_t operandCount() const;
    bool canRun() const { return statistic == Statistic::Count || statistic == Statistic::Sum; }
    /// The column that holds its running total.
    std::string runningName() const { return "running_" + name; }
    bool hasErrorColumn() const { return isWeighted && statistic != Statistic::Std; }
    std::string errorName() const { return name + ".error"; }
};

/// The `fold.*` settings, checked against one table's columns.
struct FoldPlan {
    std::optional<Expression> where;
    std::optional<Expression> weight;
    std::vector<FoldKey> keys;
    std::vector<Expression> operands; ///< each once, however many values use it
    std::vector<FoldValue> values;
    bool running = false;
    Schema columns;                         ///< of the folded table
    std::uint64_t memoryBytes = UINT64_MAX; ///< `run.memory`

    Needs needsOf(std::size_t operand) const;
    /// What the aggregates take for a group, where its reals span the usual few powers of ten.
    std::uint64_t groupBytes() const;
    /// The most groups that the memory has room for.
    std::uint64_t groupLimit() const;
};

/// `columns` are those of the table that `fold.table` names, which is for the caller to check.
std::vector<Problem> findFoldProblems(const Study& study, const Schema& columns, shared::Beam beam);

/// Throws ExpressionError for the first of those problems.
FoldPlan planFold(const Study& study, const Schema& columns, shared::Beam beam);

/// The plan that these aggregates were made with. Those of format 1 may have averaged azimuths as plain numbers.
FoldPlan planStoredFold(const Study& study, const Schema& columns, shared::Beam beam, const Aggregates& aggregates);

/// "count", "sum" and the rest, in the order of Statistic.
std::vector<std::string> statisticNames();

} // namespace seedbed
