#include "compute/fold/fold.h"

#include "compute/expression/evaluate.h"
#include "compute/fold/key_bins.h"

namespace seedbed {
namespace {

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

} // namespace

template <class On>
Aggregates foldBatch(On& on, const FoldPlan& plan, const typename On::Table& table) {
    if (table.rowCount() == 0)
        return {};
    const FoldInput<On> input = evaluateFold(on, plan, plan.operands, table);
    std::vector<Measure<On>> measures;
    measures.reserve(input.operands.size());
    for (std::size_t i = 0; i < input.operands.size(); ++i)
        measures.push_back({input.operands[i], plan.needsOf(i)});
    return aggregate(on, input.rows, measures, plan.groupLimit());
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
