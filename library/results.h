#pragma once

#include "library/inner.h"

namespace seedbed::v1 {

/// Does a run again, and keeps these tables.
using Rerun = std::function<seedbed::Result(std::vector<TableId>, const std::stop_token&)>;

/// Those that a run of the job can give on this data: its own, and then those of the stages before.
std::vector<TableId> tablesOffered(const seedbed::Job& job, const Dataset& data);

/// It has only the tables that it kept.
Result resultOfRun(seedbed::Result result);
/// It gets any other of the `offered` ones through `rerun`.
Result resultOfRun(seedbed::Result result, std::vector<TableId> offered, Rerun rerun);
Result resultOfSweep(Sweep sweep);
Result resultOfTune(Tune tune);

} // namespace seedbed::v1
