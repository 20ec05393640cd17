#include "compute/engine/cluster/identity.h"

#include "compute/base/core/files.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/plan.h"

#include <fmt/core.h>

#include <set>

namespace seedbed {
namespace {

/// The files' names and order count, since either can give an event its number. Their folders do not.
std::string inputsChecksum(std::span<const InputFile> files, const Dataset& data) {
    std::vector<std::string> lines{data.format};
    for (const InputFile& file : files)
        lines.push_back(file.checksum + std::filesystem::path(file.path).filename().string());
    for (const EventEntry& event : data.events)
        lines.push_back(fmt::format("{} {}", event.number, event.hitCount));
    return checksum(joined(lines, "\n"));
}

/// The layout is left to its own field, where it is the same whether it was stored or measured.
std::map<std::string, std::string> decisiveSettings(const Study& study, const Stages& run) {
    std::map<std::string, std::string> settings;
    for (const auto& [key, value] : study.changes()) {
        const SettingInfo& info = findSetting(key);
        // Empty text means the same as none, and a study file leaves it out.
        if (info.stage != stages::run && run.contains(info.stage) && info.role != TextRole::Path &&
            info.type != ValueType::Layers && value != Value(std::string()))
            settings[key] = toToml(value);
    }
    return settings;
}

} // namespace

std::string RunIdentity::digest() const {
    std::vector<std::string> lines{inputs, layout, binnedLayout};
    for (const auto& [key, value] : settings)
        lines.push_back(fmt::format("{} = {}", key, value));
    return checksum(joined(lines, "\n"));
}

RunIdentity identifyRun(const RunRequest& request, std::size_t shards) {
    std::vector<InputFile> inputs = request.data->files;
    const std::unique_ptr<Pipeline> all = Pipeline::create(nullptr);
    all->select(request.data, request.events, request.study);
    for (const Stage* stage : inOrder(request.job.stages()))
        if (stage->facts)
            std::ranges::move(stage->facts(*all).inputs, std::back_inserter(inputs));
    return identifyRun(request, inputs, shards);
}

RunIdentity identifyRun(const RunRequest& request, std::span<const InputFile> inputs, std::size_t shards) {
    const Dataset& data = *request.data;
    return {.version = std::string(version()),
            .command = std::string(request.job.name),
            .firstEvent = request.events.first,
            .endEvent = request.events.end,
            .shards = shards,
            .tables = namesOf(request.tables),
            .settings = decisiveSettings(request.study, request.job.stagesRun(request.study, data)),
            .inputs = inputsChecksum(inputs, data),
            .layout = toToml(data.layout),
            .binnedLayout = toToml(planGrid(request.study, data).layers)};
}

std::string describeDifference(const RunIdentity& one, const RunIdentity& other) {
    std::vector<std::string> differences;
    const auto compare = [&](std::string_view what, const auto& textOf) {
        if (textOf(one) != textOf(other))
            differences.push_back(fmt::format("{} ({} against {})", what, textOf(one), textOf(other)));
    };
    compare("Seedbed's version", [](const RunIdentity& run) { return run.version; });
    compare("the command", [](const RunIdentity& run) { return run.command; });
    compare("--events", [](const RunIdentity& run) { return fmt::format("{}:{}", run.firstEvent, run.endEvent); });
    compare("the number of shards", [](const RunIdentity& run) { return run.shards; });
    compare("--tables", [](const RunIdentity& run) { return joined(run.tables, ","); });
    std::set<std::string> keys;
    for (const RunIdentity* run : {&one, &other})
        for (const auto& [key, value] : run->settings)
            keys.insert(key);
    for (const std::string& key : keys)
        compare(key, [&](const RunIdentity& run) {
            return run.settings.contains(key) ? run.settings.at(key) : std::string("the default");
        });
    if (one.inputs != other.inputs)
        differences.emplace_back("the input files");
    return differences.empty() ? "the layout" : joined(differences, " and ");
}

} // namespace seedbed
