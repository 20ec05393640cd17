#include "compute/stages/fold/fold.h"

#include "compute/base/expression/evaluate.h"
#include "compute/base/primitives/group.h"
#include "compute/base/primitives/numbers.h"
#include "compute/stages/fold/automatic_bins.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace seedbed {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "it must hold every whole number and every double");

/// The rank of the least value of a type that is at or above an edge, if there is one.
std::optional<std::uint64_t> firstRankFrom(double edge, std::uint32_t type) {
    if (type == shared::NumberDouble)
        return shared::rankOf(type, std::bit_cast<std::uint64_t>(edge == 0 ? -0.0 : edge));
    const long double lowest = shared::isSignedNumber(type) ? -0x1p63L : 0;
    const long double rank = std::max(std::ceil(edge) - lowest, 0.0L);
    return rank < 0x1p64L ? std::optional(static_cast<std::uint64_t>(rank)) : std::nullopt;
}

/// Each row's bin, as Int32. NaN and missing values get `count()` + 1, so that they sort last.
Column binKeys(Host& /*host*/, const Column& column, const KeyBins& binning) {
    const std::vector<long double> edges(binning.edges.begin(), binning.edges.end());
    std::vector<std::int32_t> keys(column.size());
    column.visit([&](const auto& values) {
        for (std::size_t row = 0; row < keys.size(); ++row) {
            const auto above = std::ranges::upper_bound(edges, static_cast<long double>(values[row]));
            keys[row] =
                static_cast<std::int32_t>(column.isMissing(row) ? std::ssize(edges) : above - edges.begin() - 1);
        }
    });
    return keys;
}

DeviceColumn binKeys(Stream& stream, const DeviceColumn& column, const KeyBins& binning) {
    const DeviceTable keys(stream, {{"bin", ColumnType::Int32}}, column.table.rowCount());
    const shared::Planes planes = primitives::planesOf(column);
    const auto launch = [&](std::string_view kernel, const auto&... bins) {
        stream.launch({"stages/fold/key_bin.cl", kernel}, Shape::items(keys.rowCount()), column.table.words(), planes,
                      bins..., keys.rowCount(), keys.words());
    };
    if (binning.ofFloats) {
        launch("binKeys", *binning.ofFloats,
               stream.upload(std::vector<float>(binning.edges.begin(), binning.edges.end())));
        return {keys};
    }
    std::vector<std::uint64_t> firstRanks;
    for (const double edge : binning.edges)
        if (const std::optional<std::uint64_t> rank = firstRankFrom(edge, planes.type))
            firstRanks.push_back(*rank);
    launch("binKeysByRank", binning.count(), stream.upload(firstRanks), static_cast<std::uint32_t>(firstRanks.size()));
    return {keys};
}

template <class Backend>
struct FoldInput {
    KeyedRows<Backend> rows;
    std::vector<ColumnOf<Backend>> operands;
};

/// Evaluates the filter, the keys and these operands in one pass. Bare columns are used where they lie.
template <class Backend>
FoldInput<Backend> evaluateFold(Backend& backend, const FoldPlan& plan, std::span<const Expression> operands,
                                const typename Backend::Table& table) {
    std::vector<Expression> expressions;
    expressions.reserve(plan.keys.size() + operands.size());
    for (const FoldKey& key : plan.keys)
        expressions.push_back(key.expression);
    expressions.insert(expressions.end(), operands.begin(), operands.end());

    std::vector<NamedExpression> computed;
    for (std::size_t i = 0; i < expressions.size(); ++i)
        if (!expressions[i].bareColumn())
            computed.push_back({std::to_string(i), expressions[i]});
    Evaluated<Backend> evaluated;
    if (!computed.empty() || plan.where)
        evaluated = evaluate(backend, table, computed, plan.where);

    FoldInput<Backend> input{
        {.count = static_cast<std::uint32_t>(table.rowCount()), .kept = std::move(evaluated.kept)}};
    for (std::size_t i = 0; i < expressions.size(); ++i) {
        const auto& bare = expressions[i].bareColumn();
        const ColumnOf<Backend> column = bare ? columnOf(table, *bare) : columnOf(evaluated.columns, std::to_string(i));
        if (i >= plan.keys.size())
            input.operands.push_back(column);
        else if (plan.keys[i].automatic)
            input.rows.keys.push_back(binKeys(backend, column, fineBinsOf(plan.keys[i])));
        else if (const auto& binning = plan.keys[i].binning)
            input.rows.keys.push_back(binKeys(backend, column, *binning));
        else
            input.rows.keys.push_back(column);
    }
    return input;
}

} // namespace

template <class Backend>
Aggregates foldBatch(Backend& backend, const FoldPlan& plan, const typename Backend::Table& table) {
    if (table.rowCount() == 0)
        return {};
    const FoldInput<Backend> input = evaluateFold(backend, plan, plan.operands, table);
    std::vector<Measure<Backend>> measures;
    measures.reserve(input.operands.size());
    for (std::size_t i = 0; i < input.operands.size(); ++i)
        measures.push_back({input.operands[i], plan.needsOf(i)});
    return aggregate(backend, input.rows, measures, plan.groupLimit());
}

template <class Backend>
typename Backend::template Array<std::uint32_t> rowsOfGroup(Backend& backend, const FoldPlan& plan,
                                                            const typename Backend::Table& table,
                                                            std::span<const KeyValue> keys) {
    return rowsWithKeys(backend, evaluateFold(backend, plan, {}, table).rows, keys);
}

template Aggregates foldBatch(Host&, const FoldPlan&, const Table&);
template Aggregates foldBatch(Stream&, const FoldPlan&, const DeviceTable&);
template std::vector<std::uint32_t> rowsOfGroup(Host&, const FoldPlan&, const Table&, std::span<const KeyValue>);
template Buffer<std::uint32_t> rowsOfGroup(Stream&, const FoldPlan&, const DeviceTable&, std::span<const KeyValue>);

} // namespace seedbed
