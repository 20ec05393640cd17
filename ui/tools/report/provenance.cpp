#include "ui/tools/report/provenance.h"

#include "compute/base/core/files.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/booklet/booklet_scene.h"

#include <fmt/core.h>

namespace seedbed::ui {
namespace {

namespace fs = std::filesystem;

/// About two pages.
constexpr std::size_t mostPrintedInputs = 100;

fs::path commonFolder(std::span<const InputFile> files) {
    fs::path folder = fs::absolute(files.front().path).lexically_normal().parent_path();
    for (const InputFile& file : files)
        while (folder.has_relative_path() &&
               !fs::absolute(file.path).lexically_normal().string().starts_with((folder / "").string()))
            folder = folder.parent_path();
    return folder;
}

void addInputs(Report& report, const Summary& summary, const Dataset& data) {
    report.blocks.emplace_back(Heading{"Inputs", toQt(data.format)});
    if (summary.inputs.empty()) {
        report.blocks.emplace_back(Paragraph{"The events were simulated from the settings. No file was read."});
        return;
    }
    const fs::path folder = commonFolder(summary.inputs);
    Listing listing{{{"File"}, {"Bytes", true, false, true}, {"Checksum (XXH3-128)", false, true}}};
    std::string checksums;
    for (const InputFile& file : summary.inputs) {
        checksums += file.checksum + "\n";
        if (listing.rows.size() < mostPrintedInputs)
            listing.rows.push_back(
                {toQt(fs::absolute(file.path).lexically_normal().lexically_proximate(folder).string()),
                 toQt(withCommas(file.bytes)), toQt(file.checksum)});
    }
    std::string words = counted(summary.inputs.size(), "file") + " in " + folder.string();
    if (summary.inputs.size() > mostPrintedInputs)
        words += fmt::format(". These are the first {}; the summary.json of a run lists them all. All their checksums, "
                             "a line each in that order, have the checksum {}",
                             mostPrintedInputs, checksum(checksums));
    report.blocks.emplace_back(Paragraph{toQt(words)});
    report.blocks.emplace_back(std::move(listing));
    for (const std::string& skipped : summary.skipped)
        report.blocks.emplace_back(Paragraph{"Skipped: " + toQt(skipped), Ink::Caution});
}

QString settingText(const SettingInfo& info, const Value& value) {
    if (const auto* layout = std::get_if<Layout>(&value))
        return toQt(counted(layout->size(), "layer"));
    if (const auto* rows = std::get_if<SettingRows>(&value))
        return toQt(counted(rows->size(), "row"));
    if (const auto* texts = std::get_if<std::vector<std::string>>(&value);
        texts && !texts->empty() && info.role == TextRole::Path)
        return toQt(texts->size() == 1 ? texts->front() : counted(texts->size(), "path"));
    const std::string unit = numbersIn(value).empty() ? "" : " " + std::string(info.unit);
    return toQt(describeValue(info, value) + unit).trimmed();
}

void addSettings(Report& report, const Study& study, bool withTracks) {
    report.blocks.emplace_back(Heading{"Settings", "with the default, where it differs"});
    Listing listing{{{"Key"}, {.text = "Meaning", .dispensable = true}, {"Value"}, {"Default"}}};
    for (const SettingInfo* info : allSettings()) {
        if (info->isFamily()) {
            const std::string family(info->key.substr(0, info->key.size() - 1));
            for (const auto& [name, value] : study.family(*info))
                listing.rows.push_back({toQt(family + name), toQt(info->label), toQt(toText(value)), "none"});
            continue;
        }
        if (!withTracks && stageNamed(info->stage).job == &jobs::tracks)
            continue;
        const Value& value = study.value(info->key);
        const bool changed = value != info->defaultValue;
        if (appliesToMethod(*info, study) && (changed || (stageNamed(info->stage).job && !info->rare)))
            listing.rows.push_back({toQt(info->key), toQt(info->label), settingText(*info, value),
                                    changed ? settingText(*info, info->defaultValue) : QString()});
    }
    report.blocks.emplace_back(std::move(listing));
}

/// A row of a table is too long for a line of the page, and TOML cannot break it. So each becomes a section.
QString printedStudy(const ReportRequest& request, const fs::path& folder) {
    const Study& study = request.input.study;
    const auto scenarios =
        mapped(request.scenarios, [](const Pin& pin) { return Scenario{pin.name, pin.input.study}; });
    QString text = toQt(studyFileText(study, scenarios, folder));
    for (const SettingInfo* info : allSettings()) {
        const auto* rows = std::get_if<SettingRows>(&study.value(info->key));
        if (!rows || rows->empty())
            continue;
        text.replace(toQt(fmt::format("\n{} = {}\n", info->key.substr(info->key.rfind('.') + 1), toToml(*rows))), "\n");
        for (const SettingRow& row : request.withTracks ? *rows : SettingRows()) {
            text += toQt(fmt::format("\n[[{}]]\n", info->key));
            for (const auto& [name, cell] : row)
                text += toQt(fmt::format("{} = {}\n", name, cell));
        }
    }
    return text.trimmed();
}

void addRecipe(Report& report, const ReportRequest& request, const Summary& summary) {
    const PreviewInput& input = request.input;
    const fs::path folder = summary.inputs.empty() ? fs::current_path() : commonFolder(summary.inputs);
    const std::string events = request.events.size() == input.data->events.size()
                                   ? ""
                                   : fmt::format(" --events {}:{}", request.events.first, request.events.end);
    report.blocks.emplace_back(Heading{"To reproduce"});
    report.blocks.emplace_back(Paragraph{toQt(
        fmt::format("Made by Seedbed {} on the device {}{}. Any device gives the same figures. Save the study "
                    "below as study.toml{}, and run any of these:",
                    version(), summary.device, summary.verified == true ? ", and verified against the reference" : "",
                    summary.inputs.empty() ? "" : " in the inputs' folder"))});
    std::string commands =
        fmt::format("seedbed report study.toml{}{} --event {} --out report.pdf", events,
                    request.withTracks ? " --of tracks" : "", input.data->events[input.event].number);
    for (const std::string_view job : {"booklet", "tracks", "fold"})
        if (request.withTracks || job != jobs::tracks.name)
            commands += fmt::format("\nseedbed {0} study.toml{1} --out {0}", job, events);
    report.blocks.emplace_back(Verbatim{toQt(commands)});
    report.blocks.emplace_back(Paragraph{"The study:"});
    report.blocks.emplace_back(Verbatim{printedStudy(request, folder)});
}

} // namespace

void addProvenance(Report& report, const ReportRequest& request, const Summary& summary) {
    addInputs(report, summary, *request.input.data);
    addSettings(report, request.input.study, request.withTracks);
    addRecipe(report, request, summary);
}

} // namespace seedbed::ui
