#include "compute/base/core/text.h"
#include "compute/base/settings/row_reader.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/tracks/field_map.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/tracks/tracks.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

Problem passProblem(std::size_t position, std::string_view message, Severity severity) {
    return {std::string(settings::trackPasses.key), fmt::format("Row {}: {}", position + 1, message), severity};
}

/// Booklet reports its own problems, so a pass answers only for those that its cells add.
void checkPassCuts(const Study& study, std::span<const Pass> passes, const std::optional<DeviceInfo>& device,
                   std::vector<Problem>& problems) {
    const std::vector<Problem> booklets = findBookletProblems(study, nullptr, device);
    for (std::size_t i = 0; i < passes.size(); ++i)
        for (const Problem& problem : findBookletProblems(passes[i].study, nullptr, device))
            if (std::ranges::find(booklets, problem.key, &Problem::key) == booklets.end())
                problems.push_back(passProblem(i, toText(problem), problem.severity));
}

/// A tight pass that finds nothing in a small detector does no harm, as long as another can.
void checkLayerCount(const Study& study, std::span<const Pass> passes, const Dataset& data,
                     std::vector<Problem>& problems) {
    const auto layers = std::ranges::count_if(data.layerHits, [](std::uint64_t hits) { return hits > 0; });
    if (layers == 0)
        return;
    const std::string has = fmt::format("The input has hits in {}", counted(layers, "layer"));
    if (layers < study[settings::minLayers]) {
        problems.push_back(
            {std::string(settings::minLayers.key),
             fmt::format("{}, so there can be no track. {} the column of layers in input.columns.layer, or "
                         "set input.infer_layers.",
                         has, layers < HITS_IN_SEED ? "Name" : "Lower this, name")});
        return;
    }
    const auto asksTooMuch = [&](const Pass& pass) { return pass.rules.minLayers > layers; };
    const Severity severity = std::ranges::all_of(passes, asksTooMuch) ? Severity::Blocking : Severity::Caution;
    for (std::size_t i = 0; i < passes.size(); ++i)
        if (asksTooMuch(passes[i]))
            problems.push_back(passProblem(
                i, fmt::format("{}, so it finds no track of {}. Lower its min_layers.", has, passes[i].rules.minLayers),
                severity));
}

/// A field that was given is meant to scale the map.
void checkScaleOfMap(const Study& study, std::vector<Problem>& problems) {
    if (study.isGiven(settings::field.key) || fieldOf(study) == 0)
        return;
    if (const std::optional<double> central = centralValueOfMap(study);
        central && std::abs(*central / fieldOf(study) - 1) > 0.01)
        problems.push_back({std::string(settings::fieldMapFile.key),
                            fmt::format("The map has Bz = {:g} at the origin, and is scaled to {:g} T. Give the field "
                                        "that you mean in booklet.field.",
                                        *central, fieldOf(study)),
                            Severity::Caution});
}

} // namespace

std::vector<Problem> findTrackProblems(const Study& study, const Dataset* data,
                                       const std::optional<DeviceInfo>& device) {
    std::vector<Problem> problems;
    try {
        const std::vector<Pass> passes = planPasses(study);
        checkPassCuts(study, passes, device, problems);
        if (data)
            checkLayerCount(study, passes, *data, problems);
        const Dataset none;
        modelTracker(study, data ? *data : none);
        checkScaleOfMap(study, problems);
        std::ranges::move(findIdleSettings(study, data), std::back_inserter(problems));
    } catch (const SettingError& error) {
        problems.push_back(error.problem());
    } catch (const InputError& error) { // the map is the only file that is read
        problems.push_back({std::string(settings::fieldMapFile.key), error.what()});
    }
    return problems;
}

} // namespace seedbed
