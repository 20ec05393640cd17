#include "compute/engine/results/stored_result.h"

#include "compute/base/core/files.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/results/fold_sums.h"
#include "compute/engine/results/result_folder.h"
#include "compute/engine/run/report_format.h"
#include "compute/pipeline/job.h"

#include <algorithm>
#include <cmath>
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

Rate readRate(const JsonValue& counts) {
    const Rate rate{counts["part"].integer(), counts["whole"].integer()};
    if (rate.part > rate.whole)
        throw counts.error("has a part that is more than its whole", rewriteResult);
    return rate;
}

TruthFigures readTruthFigures(const JsonValue& summary) {
    const JsonValue counts = summary["rate_counts"];
    const Rate efficiency = readRate(counts["efficiency"]);
    const Rate acceptance = readRate(counts["acceptance"]);
    const Rate fakes = readRate(counts["fake_rate"]);
    const Rate duplicates = readRate(counts["duplicate_rate"]);
    const std::uint64_t trueSeeds = fakes.whole - fakes.part;
    if (acceptance.part != efficiency.whole || duplicates.part > trueSeeds)
        throw counts.error("contradicts itself", rewriteResult);
    TruthFigures figures{.eligible = acceptance.whole,
                         .targets = efficiency.whole,
                         .found = efficiency.part,
                         .seeded = trueSeeds - duplicates.part,
                         .trueSeeds = trueSeeds,
                         .fakeSeeds = fakes.part,
                         .unknownSeeds = summary["unknown_seeds"].integer()};
    double most = static_cast<double>(std::min(figures.targets, figures.found + figures.unknownSeeds));
    if (figures.targets > 0 && summary.has("efficiency_range"))
        most = std::clamp(summary["efficiency_range"].at(1).real() * static_cast<double>(figures.targets), 0.0, most);
    figures.surelyLost = figures.targets - std::llround(most);
    return figures;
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
    std::set<std::string> names{std::string(sweepTableName)};
    for (const TableId id : allTables())
        names.emplace(nameOf(id));
    std::error_code absent;
    std::erase_if(names, [&](const std::string& name) {
        const fs::path file = folder / tableFileName(name);
        return !fs::exists(file, absent) || fs::is_empty(file, absent); // as in a shard without events
    });
    return names;
}

} // namespace

JsonValue readSummary(const fs::path& folder) {
    return summaryIn(readSummaryFile(folder));
}

std::vector<InputFile> inputFilesIn(const JsonValue& summary) {
    std::vector<InputFile> files;
    for (const JsonValue& file : summary["inputs"].items())
        files.push_back({file["path"].text(), file["bytes"].integer(), file["checksum"].text()});
    return files;
}

std::optional<BookletFigures> bookletFiguresIn(const JsonValue& summary) {
    if (!summary.has("seeds"))
        return std::nullopt;
    return BookletFigures{summary["pairs"].integer(), summary["triplets"].integer(), summary["seeds"].integer(),
                          summary.has("targets") ? std::optional(readTruthFigures(summary)) : std::nullopt};
}

Study readStoredStudy(const fs::path& folder) {
    Study study;
    applyStudyFile(study, folder / studyFileName);
    if (const std::vector<Problem> problems = findRangeProblems(study, Stage::Truth); !problems.empty())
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
                        .hits = summary.has("hits") ? std::optional(summary["hits"].integer()) : std::nullopt,
                        .booklet = bookletFiguresIn(summary),
                        .summary = fieldsOf(ordered),
                        .inputs = inputsIn(summary),
                        .reasons = reasonsIn(summary, ordered)};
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

} // namespace seedbed
