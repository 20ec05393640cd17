#include "compute/io/load.h"

#include "compute/core/stopwatch.h"
#include "compute/io/example.h"
#include "compute/io/settings.h"
#include "compute/io/survey.h"

namespace seedbed {
namespace {

void requireSoundInput(const Study& study) {
    for (const std::vector<Problem>& problems : {findRangeProblems(study, Stage::Input), findInputProblems(study)})
        for (const Problem& problem : problems)
            if (problem.severity == Severity::Blocking)
                throw Error(Failure::Input, problem.key + ": " + problem.message);
}

} // namespace

std::shared_ptr<const Dataset> loadDataset(const Study& study, const Progress& progress) {
    const Stopwatch clock;
    requireSoundInput(study);
    const std::vector<double> beam = study[settings::inputBeam];
    Dataset data{.beam = {static_cast<float>(beam[0]), static_cast<float>(beam[1])}};
    LayerHints hints{.stored = study[settings::inputLayout]};
    std::vector<RawEvent> events;
    if (const ExampleDetector* example = exampleOf(study)) {
        data.format = example->name;
        events = simulateExample(study, *example, progress);
        for (const ExampleLayer& layer : example->layers)
            hints.declared[{layer.volumeId, layer.layerId}] = layer.axis;
    } else {
        throw InputError("Only the built-in examples can be loaded", "Give example:silicon");
    }
    data.schema = events.front().hits.schema();
    arrangeEvents(data, std::move(events), hints);
    data.readMs = clock.elapsedMs();
    return std::make_shared<const Dataset>(std::move(data));
}

} // namespace seedbed
