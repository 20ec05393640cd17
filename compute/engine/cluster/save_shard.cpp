#include "compute/engine/cluster/save_shard.h"

#include "compute/engine/cluster/partial_sums.h"
#include "compute/engine/cluster/shard_record.h"

#include <utility>

namespace seedbed {
namespace {

PartialSums partialSumsOf(const Result& result, Summary summary) {
    for (const std::string& warning : warningsOfTotals(result))
        std::erase(summary.warnings, warning);
    return {.totals = result.totals,
            .summary = std::move(summary),
            .foldSchema = result.fold ? result.fold->plan.columns : Schema()};
}

/// A shard lists the files of its own events, so that its size does not grow with the run's. A merge lists all the
/// input, so the shards' sums take turns at the files that none of them needs.
void shareOutInputs(Summary& summary, PartialSums& sums, const Dataset& data, Shard shard, EventRange wholeRun) {
    const std::vector<InputFile> all = std::exchange(summary.inputs, {});
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool isOfStage = i >= data.eventsOfFiles.size();
        const auto serves = [&](EventRange events) {
            return isOfStage || std::max(events.first, data.eventsOfFiles[i].first) <
                                    std::min(events.end, data.eventsOfFiles[i].end);
        };
        const bool isOwn = data.events.empty() || serves(shard.eventsOf(wholeRun));
        if (isOwn)
            summary.inputs.push_back(all[i]);
        if (isOwn || (!serves(wholeRun) && i % shard.count == shard.index)) {
            sums.inputs.push_back(all[i]);
            sums.inputPositions.push_back(i);
        }
    }
}

} // namespace

Summary saveShard(const Result& result, RunRequest request, Shard shard, EventRange wholeRun, StagedResult& staged,
                  const std::stop_token& stop) {
    Summary summary = stageTables(result, staged);
    request.events = wholeRun;
    ShardRecord record{identifyRun(request, summary.inputs, shard.count), shard.index};
    PartialSums sums = partialSumsOf(result, summary);
    shareOutInputs(summary, sums, *request.data, shard, wholeRun);
    writeFile(staged.path() / shardSumsName, encode(sums));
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
