#include "compute/engine/cluster/save_shard.h"

#include "compute/engine/cluster/partial_sums.h"
#include "compute/engine/cluster/shard_record.h"

namespace seedbed {
namespace {

PartialSums partialSumsOf(const Result& result, Summary summary) {
    for (const std::string& warning : warningsOfTotals(result))
        std::erase(summary.warnings, warning);
    return {result.totals, std::move(summary), result.layers, result.modules,
            result.fold ? result.fold->plan.columns : Schema()};
}

} // namespace

Summary saveShard(const Result& result, RunRequest request, Shard shard, EventRange wholeRun, StagedResult& staged,
                  const std::stop_token& stop) {
    Summary summary = stageTables(result, staged);
    writeFile(staged.path() / shardSumsName, encode(partialSumsOf(result, summary)));
    request.events = wholeRun;
    ShardRecord record{identifyRun(request, summary.inputs, shard.count), shard.index};
    record.files[shardSumsName] = sealOf(staged.path() / shardSumsName, stop);
    for (const std::string& table : record.run.tables)
        record.files[tableFileName(table)] = sealOf(staged.path() / tableFileName(table), stop);
    const std::string study = staged.studyText(result.study);
    record.files[studyFileName] = {study.size(), checksum(study)};
    writeFile(staged.path() / shardRecordName, toJson(record));
    staged.commit(result.study, toJson(summary));
    return summary;
}

} // namespace seedbed
