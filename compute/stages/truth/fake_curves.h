#pragma once

#include "compute/base/table/table.h"
#include "compute/stages/truth/curves.h"

namespace seedbed {

/// The fakes among the known seeds of a `seeds` table, against the seeds' own η and pT. No truth cut applies to
/// seeds, so the bins are the same for every study.
EfficiencyCurves fakeCurves(const Table& seeds);

} // namespace seedbed
