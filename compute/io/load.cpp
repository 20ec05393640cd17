#include "compute/io/load.h"

#include "compute/core/stopwatch.h"
#include "compute/core/text.h"
#include "compute/io/acts_ids.h"
#include "compute/io/common_schema.h"
#include "compute/io/example.h"
#include "compute/io/read_sources.h"
#include "compute/io/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

void requireSoundInput(const Study& study) {
    for (const std::vector<Problem>& problems : {findRangeProblems(study, Stage::Input), findInputProblems(study)})
        for (const Problem& problem : problems)
            if (problem.severity == Severity::Blocking)
                throw Error(Failure::Input, problem.key + ": " + problem.message);
}

/// A thousand files with one habit must not bury the other warnings.
void addFirstWarnings(const std::vector<std::string>& more, std::vector<std::string>& warnings) {
    const std::size_t shown = std::min<std::size_t>(more.size(), 10);
    warnings.insert(warnings.end(), more.begin(), more.begin() + shown);
    if (more.size() > shown)
        warnings.push_back(
            fmt::format("The files gave {} of this sort.", counted(more.size() - shown, "more warning")));
}

FileEvents simulateInput(const Study& study, const ExampleDetector& example, const Progress& progress) {
    FileEvents input{.format = std::string(example.name), .events = simulateExample(study, example, progress)};
    for (const ExampleLayer& layer : example.layers)
        input.declaredLayers[{layer.volumeId, layer.layerId}] = layer.axis;
    return input;
}

FileEvents readInput(const Study& study, const Progress& progress, Dataset& data) {
    const InputFiles found = findInputFiles(study[settings::inputPaths]);
    data.warnings = found.warnings;
    FileEvents input = readSources(found.sources, study, progress, data.skipped);
    if (!data.skipped.empty())
        data.warnings.push_back(fmt::format("Skipped {} that could not be read. The first: {}",
                                            counted(data.skipped.size(), "file"), data.skipped.front()));
    decodeGeometryIds(input.events, std::nullopt);
    unifyColumns(input.events, input.warnings);
    addFirstWarnings(input.warnings, data.warnings);
    if (input.events.empty())
        throw InputError("There are no hits", "Give a file of hits");
    if (const Table& hits = input.events.front().hits; !hits.find("layer_id") && !hits.find("volume_id"))
        data.warnings.emplace_back(
            "The input names no layers, so all hits are in one. Set input.columns.layer to a column or an expression.");
    return input;
}

/// An event without hits has no missing marks to show.
Schema schemaOf(const std::vector<RawEvent>& events) {
    return std::ranges::max_element(events, {}, [](const RawEvent& event) { return event.hits.rowCount(); })
        ->hits.schema();
}

} // namespace

std::shared_ptr<const Dataset> loadDataset(const Study& study, const Progress& progress) {
    const Stopwatch clock;
    requireSoundInput(study);
    Dataset data{.beam = beamOf(study)};
    const ExampleDetector* example = exampleOf(study);
    FileEvents input = example ? simulateInput(study, *example, progress) : readInput(study, progress, data);
    data.format = input.format;
    data.files = input.files;
    data.exactPositions = input.exactPositions;
    data.schema = schemaOf(input.events);
    arrangeEvents(data, std::move(input.events),
                  {.stored = study[settings::inputLayout], .declared = input.declaredLayers});
    data.readMs = clock.elapsedMs();
    return std::make_shared<const Dataset>(std::move(data));
}

} // namespace seedbed
