#include "compute/engine/results/stored_result.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/results/fold_sums.h"
#include "compute/engine/run/report_format.h"
#include "compute/input/tables/csv_writer.h"
#include "compute/pipeline/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

TextFile readSummaryFile(const fs::path& folder) {
    std::error_code absent;
    if (!fs::is_directory(folder, absent))
        throw InputError({folder.string()}, "this is not a folder", "Name a folder that --out wrote");
    const fs::path path = folder / summaryFileName;
    if (!fs::exists(path, absent))
        throw InputError({folder.string()}, "the folder has no summary.json, so it holds no finished result",
                         "Write one with `seedbed explain INPUT --out DIR`");
    return readTextFile(path);
}

JsonValue summaryIn(const TextFile& file) {
    JsonValue summary(file);
    if (const std::uint64_t format = summary["format"].integer(); format != summaryFormat)
        throw otherFormat({file.source.path}, "result", std::to_string(format), summaryFormat);
    return summary;
}

bool hasRateCounts(const JsonValue& summary, const Metric& metric) {
    return metric.isQuotient() && summary.has("rate_counts") && summary["rate_counts"].has(metric.key);
}

Counts countsIn(const JsonValue& summary) {
    Counts counts;
    const auto note = [&](const std::string& name, const JsonValue& stored) {
        if (counts.try_emplace(name, stored.integer()).first->second != stored.integer())
            throw summary["rate_counts"].error("contradicts itself", rewriteResult);
    };
    for (const Metric* metric : metricsOf(allStages())) {
        if (metric->kind == MetricKind::Count && summary.has(metric->key))
            note(metric->key, summary[metric->key]);
        if (metric->quotient || !hasRateCounts(summary, *metric))
            continue;
        const JsonValue stored = summary["rate_counts"][metric->key];
        if (metric->kind == MetricKind::Rate && stored["part"].integer() > stored["whole"].integer())
            throw stored.error("has a part that is more than its whole", rewriteResult);
        note(metric->part, stored["part"]);
        note(metric->whole, stored["whole"]);
    }
    return counts;
}

Table fieldsOf(Json summary) {
    summary.erase("inputs");
    summary.erase("points");
    std::vector<std::string> fields, values;
    const Json flat = summary.flatten();
    for (const auto& [pointer, value] : flat.items()) {
        fields.push_back(pointer.substr(1));
        values.push_back(value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump());
    }
    return {{"field", Column::text(fields)}, {"value", Column::text(values)}};
}

Table inputsIn(const JsonValue& summary) {
    std::vector<std::string> paths, checksums;
    std::vector<std::uint64_t> bytes;
    for (const InputFile& file : inputFilesIn(summary)) {
        paths.push_back(file.path);
        bytes.push_back(file.bytes);
        checksums.push_back(file.checksum);
    }
    return {{"path", Column::text(paths)}, {"bytes", bytes}, {"checksum", Column::text(checksums)}};
}

Table reasonsIn(const JsonValue& summary, const Json& ordered) {
    std::vector<std::string> reasons;
    std::vector<std::uint64_t> counts;
    const Json listed = ordered.value("reasons", Json::object());
    for (const auto& [reason, count] : listed.items()) {
        reasons.push_back(reason);
        counts.push_back(summary["reasons"][reason].integer());
    }
    return {{"reason", Column::text(reasons)}, {"count", counts}};
}

std::set<std::string> tablesIn(const fs::path& folder) {
    std::set<std::string> names{std::string(sweepTableName), std::string(trialsTableName)};
    for (const TableId id : tablesOf(allStages()))
        names.emplace(id.name);
    std::error_code absent;
    std::erase_if(names, [&](const std::string& name) {
        const fs::path file = folder / tableFileName(name);
        return !fs::exists(file, absent) || fs::is_empty(file, absent); // as in a shard without events
    });
    return names;
}

template <class T>
std::vector<T> numbersAs(const Column& column) {
    std::vector<T> numbers(column.size());
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        if constexpr (std::is_integral_v<T>)
            numbers[row] = column.number(row) >= 0 ? std::min<double>(column.number(row), UINT32_MAX) : 0;
        else
            numbers[row] = column.number(row);
    }
    return numbers;
}

} // namespace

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

JsonValue readSummary(const fs::path& folder) {
    return summaryIn(readSummaryFile(folder));
}

std::vector<InputFile> inputFilesIn(const JsonValue& summary) {
    std::vector<InputFile> files;
    for (const JsonValue& file : summary["inputs"].items())
        files.push_back({file["path"].text(), file["bytes"].integer(), file["checksum"].text()});
    return files;
}

Metrics metricsIn(const JsonValue& summary) {
    std::vector<Measurement> all = Metrics(allStages(), countsIn(summary)).all();
    // A range may rest on counts that the summary leaves out.
    for (Measurement& measured : all)
        if (const std::string key = measured.metric->key + "_range"; measured.range && summary.has(key))
            measured.range = {summary[key].at(0).real(), summary[key].at(1).real()};
    // So does a width, which takes a whole histogram.
    for (const Metric* metric : metricsOf(allStages()))
        if (metric->quotient && hasRateCounts(summary, *metric)) {
            const JsonValue stored = summary["rate_counts"][metric->key];
            all.push_back({metric, {stored["part"].integer(), stored["whole"].integer()}});
        }
    return Metrics(std::move(all));
}

Study readStoredStudy(const fs::path& folder) {
    Study study;
    applyStudyFile(study, folder / studyFileName);
    if (const std::vector<Problem> problems = findRangeProblems(study, allStages()); !problems.empty())
        throw InputError({(folder / studyFileName).string()}, problems.front().key + " is out of range", rewriteResult);
    return study;
}

StoredResult openResultFolder(const fs::path& folder, const Progress& progress) {
    const TextFile file = readSummaryFile(folder);
    const JsonValue summary = summaryIn(file);
    // A JsonValue sorts its keys, and the fields are to be listed as they were written.
    const Json ordered = Json::parse(file.text, nullptr, true, true);
    StoredResult result{.folder = folder,
                        .command = summary["command"].text(),
                        .study = readStoredStudy(folder),
                        .events = summary["events"].integer(),
                        .metrics = metricsIn(summary),
                        .summary = fieldsOf(ordered),
                        .inputs = inputsIn(summary),
                        .reasons = reasonsIn(summary, ordered)};
    if (summary.has("truth_cuts"))
        result.truthCuts = summary["truth_cuts"].text();
    if (summary.has("truth_coverage"))
        result.truthCoverage = summary["truth_coverage"].text();
    for (const JsonValue& warning : summary["warnings"].items())
        result.warnings.push_back(warning.text());
    const std::set<std::string> names = tablesIn(folder);
    for (const std::string& name : names) {
        progress.report(result.tables.size(), names.size());
        result.tables[name] = StoredTable::open(folder / tableFileName(name), progress.stop);
    }
    if (names.contains("fold"))
        result.fold = std::make_shared<const FoldResult>(readFoldSums(result.study, folder));
    return result;
}

void scanNumbers(const StoredTable& table, const std::vector<std::string>& columns, const std::stop_token& stop,
                 const std::function<void(const Table&)>& use) {
    constexpr std::uint64_t rowsInRun = 32 * CsvRowIndex::rowsPerPage;
    for (const std::string& name : columns)
        if (std::ranges::count(table.names(), name) == 0)
            throw InputError({table.fileName()}, fmt::format("the table has lost its column {}", name), rewriteResult);
    std::mutex turn;
    parallelForRuns(table.rowCount(), rowsInRun, [&](std::size_t first, std::size_t end) {
        throwIfStopped(stop);
        const Table rows = table.read(first, end - first);
        Table numbers;
        for (const std::string& name : columns)
            numbers.set(name, rows[name].numbers());
        const std::scoped_lock lock(turn);
        use(numbers);
    });
}

EfficiencyCurves efficiencyCurves(const StoredTable& particles, const TruthCuts& cuts, const std::stop_token& stop) {
    EfficiencyCurves curves;
    scanNumbers(particles, {"pt", "eta", "charge", "vr", "layers", "found"}, stop, [&](const Table& numbers) {
        Table typed;
        for (const auto& [name, column] : numbers.columns())
            typed.set(name, name == "layers" || name == "found" ? Column(numbersAs<std::uint32_t>(column))
                                                                : Column(numbersAs<float>(column)));
        addCurves(curves, efficiencyCurves(typed, cuts));
    });
    return curves;
}

} // namespace seedbed
