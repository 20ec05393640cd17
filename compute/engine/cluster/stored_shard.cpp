#include "compute/engine/cluster/stored_shard.h"

#include "compute/engine/cluster/shard_record.h"
#include "compute/engine/results/fold_sums.h"

#include <utility>

namespace seedbed {

inline auto storedMembersOf(InputFile& file) {
    return std::tie(file.path, file.bytes, file.checksum);
}

inline auto storedMembersOf(DeviceWork& work) {
    return std::tie(work.name, work.events, work.batches, work.busyMs, work.retired);
}

/// The fields, then each column's values and missing marks.
template <>
struct Codec<Table> {
    static Cbor write(const Table& table) {
        Cbor cbor = Cbor::array({cborOf(table.schema())});
        for (const auto& [name, column] : table.columns()) {
            const std::span marks = column.missingMarks();
            cbor.push_back(Cbor::array({column.visit([](const auto& values) { return cborOf(values); }),
                                        cborOf(std::vector(marks.begin(), marks.end()))}));
        }
        return cbor;
    }
    static Table read(const Cbor& cbor) {
        Table table;
        for (const Field& field : Codec<Schema>::read(cbor.at(0))) {
            const Cbor& column = cbor.at(1 + table.columns().size());
            const auto values = [&]<class T>(T) { return Codec<std::vector<T>>::read(column.at(0)); };
            table.set(field.name,
                      makeColumn(field.type, field.dictionary, values).withMissing(column.at(1).get_binary()));
        }
        return table;
    }
};

namespace {

/// Calls `visit` with each stored name and the member that it holds.
void forEachStored(auto& sums, const auto& visit) {
    auto& summary = sums.summary;
    visit("events", sums.totals.events);
    visit("counts", sums.totals.counts);
    visit("fold", sums.totals.fold);
    visit("fold_schema", sums.foldSchema);
    visit("tables", sums.totals.tables);
    visit("inputs", sums.inputs);
    visit("input_positions", sums.inputPositions);
    visit("device", summary.device);
    visit("devices", summary.devices);
    visit("peak_device_bytes", summary.peakDeviceBytes);
    visit("preset", summary.origin.preset);
    visit("preset_note", summary.origin.presetNote);
    visit("field", summary.origin.field);
    visit("field_note", summary.origin.fieldNote);
    visit("truth_cuts", summary.truthCuts);
    visit("truth_coverage", summary.truthCoverage);
    visit("lines", summary.lines);
    visit("skipped", summary.skipped);
    visit("warnings", summary.warnings);
    visit("timings_ms", summary.timingsMs);
    visit("verified", summary.verified);
    visit("difference", summary.difference);
}

std::string encode(const PartialSums& sums) {
    Cbor cbor;
    forEachStored(sums, [&](const char* name, const auto& member) { cbor[name] = cborOf(member); });
    return cborBytes(cbor);
}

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

PartialSums decodePartialSums(std::string_view bytes, int format) {
    const Cbor cbor = format == 1 ? migrateShardSums(Cbor::from_cbor(bytes)) : Cbor::from_cbor(bytes);
    PartialSums sums;
    forEachStored(sums, [&]<class Member>(const char* name, Member& member) {
        if (cbor.contains(name))
            member = Codec<Member>::read(cbor[name]);
    });
    return sums;
}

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
