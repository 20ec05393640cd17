#include "compute/stages/fold/fold.h"

#include "compute/base/expression/evaluate.h"
#include "compute/stages/fold/key_bins.h"

namespace seedbed {
namespace {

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
