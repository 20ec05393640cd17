#pragma once

#include "compute/fold/plan.h"
#include "compute/primitives/aggregate.h"

namespace seedbed {

/// Folds one batch, for On = Host or Stream. Start from `Aggregates()`, merge() the batches in any order, and give the
/// outcome to finishFold(). Throws InputError for too many groups, and ExpressionError for a row that overflows.
template <class On>
Aggregates foldBatch(On& on, const FoldPlan& plan, const typename On::Table& table);

/// The rows of this batch that belong to a group, rising. `keys` are `result.aggregates->groups.keysOf(group)`.
template <class On>
typename On::template Array<std::uint32_t> rowsOfGroup(On& on, const FoldPlan& plan, const typename On::Table& table,
                                                       std::span<const KeyValue> keys);

} // namespace seedbed
