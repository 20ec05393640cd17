#include "compute/engine/cluster/merge.h"

#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/paths.h"
#include "compute/base/settings/study.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/cluster/shard_record.h"
#include "compute/engine/cluster/stored_shard.h"
#include "compute/input/archives/input_file.h"
#include "compute/input/archives/input_tree.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/settings.h"

#include <fmt/core.h>

#include <span>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

std::size_t sharedLastNames(fs::path one, fs::path other) {
    std::size_t count = 0;
    for (; one.has_filename() && one.filename() == other.filename(); ++count) {
        one = one.parent_path();
        other = other.parent_path();
    }
    return count;
}

fs::path placeWhereRead(const fs::path& lost, std::span<const InputFile> read) {
    const fs::path name = lost.has_filename() ? lost : lost.parent_path();
    fs::path best = lost;
    std::size_t mostShared = 0;
    for (const InputFile& file : read) {
        for (fs::path place = file.path; place.is_absolute() && place.has_filename(); place = place.parent_path()) {
            if (const std::size_t shared = sharedLastNames(name, place); shared > mostShared) {
                mostShared = shared;
                best = place;
            }
        }
    }
    return best;
}

/// A study file's paths are relative to it, so they lead nowhere once its folder has been moved away from the input.
/// Gives each such path the place where the run read it: the file or folder of `read` that ends in the same names.
Study withInputsFound(const Study& study, std::span<const InputFile> read) {
    return withEachPath(study,
                        [&](const fs::path& path) { return inputExists(path) ? path : placeWhereRead(path, read); });
}

Study studyOfShard(const FoundShard& shard) {
    readSealed(shard.folder, shard.record, studyFileName, {});
    Study study;
    applyStudyFile(study, shard.folder / studyFileName);
    return study;
}

/// Adds what the totals leave out: how and where a shard ran. Devices of one name count as one.
void addCircumstances(Summary& all, const Summary& shard, std::size_t index) {
    all.peakDeviceBytes = std::max(all.peakDeviceBytes, shard.peakDeviceBytes);
    addTimings(all.timingsMs, shard.timingsMs);
    all.lines.insert(shard.lines.begin(), shard.lines.end());
    for (const std::string& warning : shard.warnings)
        addIfNew(all.warnings, warning);
    for (const DeviceWork& work : shard.devices) {
        const auto same = std::ranges::find(all.devices, work.name, &DeviceWork::name);
        DeviceWork& sum = same == all.devices.end() ? all.devices.emplace_back(DeviceWork{.name = work.name}) : *same;
        sum.events += work.events;
        sum.batches += work.batches;
        sum.busyMs += work.busyMs;
        sum.retired = sum.retired || work.retired;
    }
    if (shard.verified)
        all.verified = all.verified.value_or(true) && *shard.verified;
    if (shard.verified == false && all.difference.empty())
        all.difference = fmt::format("In shard {}, {}", index, shard.difference);
}

/// Copies a CSV file, with or without its first row. A quoted name may have a line break in it.
ByteSink rowsInto(const ByteSink& write, bool withHeader) {
    return [&write, inHeader = !withHeader, inQuotes = false](std::string_view piece) mutable {
        for (; inHeader && !piece.empty(); piece.remove_prefix(1)) {
            inQuotes = inQuotes != (piece.front() == '"');
            inHeader = inQuotes || piece.front() != '\n';
        }
        write(piece);
    };
}

class Merger {
public:
    Merger(std::vector<FoundShard> shards, const Progress& progress)
        : m_shards(std::move(shards)),
          m_run(m_shards.front().record.run),
          m_progress(progress),
          m_result{.study = studyOfShard(m_shards.front())} {}

    Result mergeInto(const fs::path& out, Overwrite overwrite) && {
        const Stopwatch watch;
        refuseToReplaceShards(out);
        addUp();
        m_result.study = withInputsFound(m_result.study, summary().inputs);
        const std::vector<TableId> tables = summary().job.tablesNamed(m_run.tables);
        deriveFromTotals(m_result, tables, foldPlan());
        StagedResult staged(out, overwrite, summary().inputs);
        staged.requireRoomFor(m_result.study, tables);
        for (const TableId table : tables)
            mergeTable(table, staged.path());
        addTimings(summary().timingsMs, {{"write", watch.elapsedMs()}, {"total", watch.elapsedMs()}});
        summary() = saveResult(m_result, staged);
        return std::move(m_result);
    }

private:
    Summary& summary() { return m_result.summary; }

    void refuseToReplaceShards(const fs::path& out) const {
        for (const FoundShard& shard : m_shards)
            if (std::error_code absent; fs::equivalent(shard.folder, out, absent))
                throw InputError({out.string()}, "the result would replace this shard", "Choose another folder");
    }

    void read(const FoundShard& shard, const std::string& name, const ByteSink& sink = {}) {
        readSealed(shard.folder, shard.record, name, m_progress.stop, sink);
        m_progress.report(++m_filesRead, m_shards.size() * (1 + m_run.tables.size()));
    }

    void addUp() {
        std::vector<std::string> devices;
        bool allVerified = true;
        TotalsSum totals;
        std::map<std::uint64_t, InputFile> inputs;
        for (const FoundShard& shard : m_shards) {
            std::string bytes;
            read(shard, shardSumsName, [&](std::string_view piece) { bytes += piece; });
            PartialSums sums = decodePartialSums(bytes, shard.record.format);
            addIfNew(devices, sums.summary.device);
            allVerified = allVerified && (sums.summary.verified || sums.totals.events == 0);
            if (shard.record.index == 0)
                start(sums);
            addCircumstances(summary(), sums.summary, shard.record.index);
            totals.add(std::move(sums.totals));
            for (std::size_t i = 0; i < sums.inputs.size(); ++i)
                inputs.try_emplace(sums.inputPositions.at(i), sums.inputs[i]);
        }
        for (const auto& [position, file] : inputs)
            summary().inputs.push_back(file);
        m_result.totals = totals.value();
        summary().device = joined(devices, " + ");
        if (!allVerified && summary().verified == true)
            summary().verified.reset();
    }

    /// Takes what all the shards share.
    void start(const PartialSums& first) {
        summary() = {.job = findJob(m_run.command),
                     .eventRange = {m_run.firstEvent, m_run.endEvent},
                     .origin = first.summary.origin,
                     .truthCuts = first.summary.truthCuts,
                     .truthCoverage = first.summary.truthCoverage,
                     .skipped = first.summary.skipped};
        m_foldSchema = first.foldSchema;
    }

    std::optional<FoldPlan> foldPlan() const {
        if (!m_result.summary.job.stages().contains(stages::fold))
            return std::nullopt;
        return planStoredFold(m_result.study, m_foldSchema, beamOf(m_result.study), *m_result.totals.fold);
    }

    void mergeTable(TableId table, const fs::path& folder) {
        const std::string name = tableFileName(table.name);
        if (!infoOf(table).perEvent) {
            for (const FoundShard& shard : m_shards)
                read(shard, name); // only to notice damage
            return;
        }
        writeFile(folder / name, [&](const ByteSink& write) {
            bool hasHeader = false; // a shard without events has none
            for (const FoundShard& shard : m_shards) {
                read(shard, name, rowsInto(write, !hasHeader));
                hasHeader = hasHeader || shard.record.files.at(name).bytes > 0;
            }
        });
    }

    std::vector<FoundShard> m_shards;
    RunIdentity m_run;
    const Progress& m_progress;
    Result m_result;
    Schema m_foldSchema;
    std::size_t m_filesRead = 0;
};

} // namespace

Result mergeShards(std::span<const fs::path> folders, const fs::path& out, Overwrite overwrite,
                   const Progress& progress) {
    requireResultFolder(out, overwrite);
    return Merger(gatherShards(folders), progress).mergeInto(out, overwrite);
}

} // namespace seedbed
