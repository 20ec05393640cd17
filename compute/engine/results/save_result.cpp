#include "compute/engine/results/save_result.h"

#include "compute/base/core/stopwatch.h"
#include "compute/engine/results/fold_sums.h"
#include "compute/engine/run/stored_table.h"
#include "compute/input/tables/csv_writer.h"

namespace seedbed {

Summary stageTables(const Result& result, const StagedResult& staged) {
    const Stopwatch watch;
    for (const auto& [name, table] : result.tables)
        writeCsv(table, staged.path() / tableFileName(name));
    for (const auto& [name, table] : result.stored)
        table->copyTo(staged.path() / tableFileName(name));
    if (result.fold)
        writeFoldSums(*result.fold, staged.path());
    Summary summary = result.summary;
    const double writeMs = watch.elapsedMs();
    addTimings(summary.timingsMs, {{"write", writeMs}, {"total", writeMs}});
    return summary;
}

Summary saveResult(const Result& result, StagedResult& staged) {
    Summary summary = stageTables(result, staged);
    staged.commit(result.study, toJson(summary));
    return summary;
}

Summary saveResult(const Result& result, const std::filesystem::path& folder, Overwrite overwrite) {
    StagedResult staged(folder, overwrite, result.summary.inputs);
    staged.requireRoomFor(result.study, {});
    return saveResult(result, staged);
}

} // namespace seedbed
