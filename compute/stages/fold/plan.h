#pragma once

#include "compute/base/expression/expression.h"
#include "compute/base/primitives/aggregate.h"
#include "compute/base/settings/study.h"
#include "compute/base/table/bins.h"
#include "compute/stages/fold/settings.h"

namespace seedbed {

constexpr std::size_t mostFoldKeys = 3;

/// The bins of a `bin(…)` key. Bin −1 is below them, and bin `count()` above.
struct KeyBins {
    std::vector<double> edges;
    /// Set where the key is no finer than a float. The edges are then rounded to floats, as the grid's are.
    std::optional<Bins> ofFloats;

    std::uint32_t count() const { return static_cast<std::uint32_t>(edges.size() - 1); }
};

struct FoldKey {
    std::string name;      ///< as typed; it heads the key's column
    Expression expression; ///< for `bin(…)`, what is binned
    std::optional<KeyBins> binning;

    /// The columns that hold the edges of a `bin(…)` key.
    std::string lowName() const { return name + ".low"; }
    std::string highName() const { return name + ".high"; }
};

enum class Statistic { Count, Sum, Min, Max, Mean, Std, Quantile };

struct FoldValue {
    std::string name; ///< as typed; it heads the value's column
    Statistic statistic = Statistic::Count;
    std::size_t operand = 0; ///< in FoldPlan::operands, unless it is a count
    double share = 0;        ///< of a quantile
    bool onCircle = false;   ///< the mean or std of an azimuth; its operand is the cosine, and the next one the sine

    bool uses(std::size_t index) const { return index == operand || (onCircle && index == operand + 1); }
    bool canRun() const { return statistic == Statistic::Count || statistic == Statistic::Sum; }
    /// The column that holds its running total.
    std::string runningName() const { return "running_" + name; }
};

/// The `fold.*` settings, checked against one table's columns.
struct FoldPlan {
    std::optional<Expression> where;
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
