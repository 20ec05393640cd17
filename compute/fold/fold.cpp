#include "compute/fold/fold.h"

#include "compute/expression/evaluate.h"
#include "compute/primitives/numbers.h"
#include "kernels/key_bin.h"

namespace seedbed {
namespace {

/// Rounded down, a whole number stays on its side of every edge.
template <class T>
float floatAtOrBelow(T value) {
    const auto nearest = static_cast<float>(value);
    if constexpr (std::is_integral_v<T>) {
        const bool pastTheType = nearest >= static_cast<float>(std::numeric_limits<T>::max());
        if (pastTheType || static_cast<T>(nearest) > value)
            return std::nextafter(nearest, -INFINITY);
    }
    return nearest;
}

Column binKeys(Host& /*host*/, const Column& column, const KeyBins& binning) {
    std::vector<std::int32_t> keys(column.size());
    column.visit([&](const auto& values) {
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row] = shared::keyBinOf(binning.bins, binning.edges.data(),
                                         column.isMissing(row) ? NAN : floatAtOrBelow(values[row]));
    });
    return keys;
}

DeviceColumn binKeys(Stream& stream, const DeviceColumn& column, const KeyBins& binning) {
    const DeviceTable keys(stream, {{"bin", ColumnType::Int32}}, column.table.rowCount());
    stream.launch({"key_bin.cl", "binKeys"}, Shape::items(keys.rowCount()), column.table.words(),
                  primitives::planesOf(column), binning.bins, stream.upload(binning.edges), keys.rowCount(),
                  keys.words());
    return {keys};
}

template <class On>
struct FoldInput {
    KeyedRows<On> rows;
    std::vector<ColumnOn<On>> operands;
};

/// Evaluates the filter, the keys and these operands in one pass. Bare columns are used where they lie.
template <class On>
FoldInput<On> evaluateFold(On& on, const FoldPlan& plan, std::span<const Expression> operands,
                           const typename On::Table& table) {
    std::vector<Expression> expressions;
    expressions.reserve(plan.keys.size() + operands.size());
    for (const FoldKey& key : plan.keys)
        expressions.push_back(key.expression);
    expressions.insert(expressions.end(), operands.begin(), operands.end());

    std::vector<NamedExpression> computed;
    for (std::size_t i = 0; i < expressions.size(); ++i)
        if (!expressions[i].bareColumn())
            computed.push_back({std::to_string(i), expressions[i]});
    Evaluated<On> evaluated;
    if (!computed.empty() || plan.where)
        evaluated = evaluate(on, table, computed, plan.where);

    FoldInput<On> input{{.count = static_cast<std::uint32_t>(table.rowCount()), .kept = std::move(evaluated.kept)}};
    for (std::size_t i = 0; i < expressions.size(); ++i) {
        const auto& bare = expressions[i].bareColumn();
        const ColumnOn<On> column = bare ? columnOf(table, *bare) : columnOf(evaluated.columns, std::to_string(i));
        if (i >= plan.keys.size())
            input.operands.push_back(column);
        else if (const auto& binning = plan.keys[i].binning)
            input.rows.keys.push_back(binKeys(on, column, *binning));
        else
            input.rows.keys.push_back(column);
    }
    return input;
}

Needs needsOf(const FoldPlan& plan, std::size_t operand) {
    using enum Statistic;
    const auto wants = [&](Statistic statistic) {
        return std::ranges::any_of(plan.values, [&](const FoldValue& value) {
            return value.operand == operand && value.statistic == statistic;
        });
    };
    // A mean's error bar comes from the spread, unless it is a share of yes/no.
    const bool isShare = plan.operands[operand].field().type == ColumnType::Flag;
    return {.sums = wants(Sum) || wants(Mean) || wants(Std),
            .squares = wants(Std) || (wants(Mean) && !isShare),
            .extremes = wants(Min) || wants(Max),
            .distribution = wants(Quantile)};
}

} // namespace

template <class On>
Aggregates foldBatch(On& on, const FoldPlan& plan, const typename On::Table& table) {
    if (table.rowCount() == 0)
        return {};
    const FoldInput<On> input = evaluateFold(on, plan, plan.operands, table);
    std::vector<Measure<On>> measures;
    measures.reserve(input.operands.size());
    for (std::size_t i = 0; i < input.operands.size(); ++i)
        measures.push_back({input.operands[i], needsOf(plan, i)});
    return aggregate(on, input.rows, measures);
}

template <class On>
typename On::template Array<std::uint32_t> rowsOfGroup(On& on, const FoldPlan& plan, const typename On::Table& table,
                                                       std::span<const KeyValue> keys) {
    return rowsWithKeys(on, evaluateFold(on, plan, {}, table).rows, keys);
}

template Aggregates foldBatch(Host&, const FoldPlan&, const Table&);
template Aggregates foldBatch(Stream&, const FoldPlan&, const DeviceTable&);
template std::vector<std::uint32_t> rowsOfGroup(Host&, const FoldPlan&, const Table&, std::span<const KeyValue>);
template Buffer<std::uint32_t> rowsOfGroup(Stream&, const FoldPlan&, const DeviceTable&, std::span<const KeyValue>);

} // namespace seedbed
