#include "compute/cluster/save_shard.h"

#include "compute/cluster/partial_sums.h"
#include "compute/cluster/shard_record.h"
#include "compute/detector/modules.h"
#include "compute/grid/plan.h"
#include "compute/grid/tables.h"
#include "compute/pipeline/schemas.h"
#include "compute/study/study_file.h"

namespace seedbed {
namespace {

PartialSums partialSumsOf(const Result& result, const Summary& summary, const Dataset& data) {
    const Study& study = result.study;
    PartialSums sums{.totals = result.totals, .summary = summary, .layers = layersTable(planGrid(study, data).layers)};
    std::vector<std::string> ofTotals = warningsOf(result.totals, study);
    std::optional<TableId> folded;
    if (result.fold) {
        folded = findFoldedTable(study, data);
        sums.foldSchema = result.fold->plan.columns;
        std::ranges::copy(result.fold->warnings(), std::back_inserter(ofTotals));
    }
    if (summary.job == Job::Detector || folded == TableId::Modules) {
        sums.totals.modules.hits.resize(data.moduleHits.size()); // a shard without events has counted none
        sums.modules = modulesTable(data, planMisalignment(study, data), sums.totals.modules.hits);
    }
    for (const std::string& warning : ofTotals)
        std::erase(sums.summary.warnings, warning);
    return sums;
}

} // namespace

Summary saveShard(const Result& result, const RunRequest& request, Shard shard, EventRange wholeRun,
                  StagedResult& staged, const std::filesystem::path& folder, const std::stop_token& stop) {
    Summary summary = result.summary;
    const double writeMs = writeTables(result, staged.path());
    summary.timingsMs += {.write = writeMs, .total = writeMs};
    writeFile(staged.path() / shardSumsName, encode(partialSumsOf(result, summary, *request.data)));
    ShardRecord record{identifyRun(request.job, request.study, *request.data, wholeRun, request.tables, shard.count),
                       shard.index};
    record.files[shardSumsName] = sealOf(staged.path() / shardSumsName, stop);
    for (const std::string& table : record.run.tables)
        record.files[tableFileName(table)] = sealOf(staged.path() / tableFileName(table), stop);
    const std::string study = studyFileText(result.study, folder); // as the commit will write it
    record.files["study.toml"] = {study.size(), checksum(study)};
    writeFile(staged.path() / shardRecordName, toJson(record));
    staged.commit(result.study, toJson(summary));
    return summary;
}

} // namespace seedbed
