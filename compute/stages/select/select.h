#pragma once

#include "compute/base/core/problem.h"
#include "compute/base/expression/expression.h"
#include "compute/base/expression/settings.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/stages/hits/hits.h"

namespace seedbed {

/// The Select stage: keeps the hits for which `input.where` holds, and appends each `define.*` that hits can supply
/// as a column. With neither, it returns the hits as they are. Throws ExpressionError.
template <class Backend>
Hits<Backend> selectHits(Backend& backend, const Hits<Backend>& hits, const Study& study, shared::Beam beam);

/// Flags the events that `input.where` leaves out by what they are, such as their number or their run. One that merely
/// has all its hits in a part that is switched off is not among them. `kept` is what selectHits left.
std::vector<bool> eventsLeftOut(const Study& study, const Dataset& data, EventRange events, const Segments& kept);

/// The columns that selectHits returns, given those that it takes. Faulty defines are left out.
Schema selectedSchema(const Study& study, const Schema& input);

/// A define must make sense on the hits, whose columns are `input`, or on one of the other tables.
std::vector<Problem> findSelectProblems(const Study& study, const Schema& input,
                                        std::span<const Schema> otherTables = {});

/// The stage's expressions, which are over this table, that say `layer`, `r`, `phi`, `eta` or `cell` although the file
/// has a column of that name with other values than Seedbed's own.
std::vector<Problem> findShadowedColumnProblems(const Study& study, const Dataset& data, StageId stage,
                                                std::string_view table);

} // namespace seedbed
