#pragma once

#include "compute/base/primitives/aggregate.h"
#include "compute/stages/fold/plan.h"

namespace seedbed {

/// Folds one batch, on the Host or a Stream. Start from `Aggregates()`, merge() the batches in any order, and give the
/// outcome to finishFold(). Throws InputError for too many groups, and ExpressionError for a row that overflows.
template <class Backend>
Aggregates foldBatch(Backend& backend, const FoldPlan& plan, const typename Backend::Table& table);

/// The rows of this batch that belong to a group, rising. `keys` are `result.aggregates->groups.keysOf(group)`.
template <class Backend>
typename Backend::template Array<std::uint32_t> rowsOfGroup(Backend& backend, const FoldPlan& plan,
                                                            const typename Backend::Table& table,
                                                            std::span<const KeyValue> keys);

} // namespace seedbed
