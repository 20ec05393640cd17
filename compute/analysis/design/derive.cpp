#include "compute/analysis/design/derive.h"

#include "compute/analysis/design/derivation.h"
#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/partial_study.h"
#include "compute/base/settings/run_settings.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/dataset/first_events.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// They give a layer's rates to about a per cent. More only cost time.
constexpr std::uint64_t hitsToDeriveFrom = 500'000;

void deriveField(Derivation& derivation) {
    derivation.description.field = fieldOf(derivation.study);
    if (derivation.description.field != 0 && derivation.study[settings::fieldShape] != FieldShape::Uniform)
        derivation.notes.push_back(
            fmt::format("The simulated field is {} T everywhere, as the real one is only at the origin.",
                        derivation.description.field));
}

/// No setting that describes the data's own detector carries over.
Study exampleStudyAfter(const Study& former) {
    Study study;
    for (const auto& [key, value] : former.given())
        if (const StageId stage = findSetting(key).stage; stage == stages::run || stage == stages::truth)
            study.setValue(key, value);
    return study.set(settings::inputPaths, {exampleOf(former).value_or("example:silicon")});
}

} // namespace

DerivedDesign deriveDesign(const Dataset& data, const Study& study, const std::stop_token& stop) {
    const Study example = exampleStudyAfter(study);
    if (isBuiltInExample(data.format))
        return {withDescription(example, descriptionOf(study)), {"This is the example's own description."}};
    const EventRange events = firstEventsWith(hitsToDeriveFrom, data, {0, data.events.size()});
    Derivation derivation{data, study, data.fetch(events, stop), descriptionOf(example)};
    deriveLayers(derivation);
    deriveField(derivation);
    throwIfStopped(stop);
    const std::vector<PromptParticle> prompt = promptParticlesOf(derivation);
    deriveParticles(derivation, prompt);
    deriveHitRates(derivation, prompt);
    // So that example.layers.1 is the first layer, and not the beam pipe.
    std::ranges::stable_partition(derivation.description.layers, std::not_fn(&ExampleLayer::isPassive));

    DerivedDesign design{withDescription(example, derivation.description), std::move(derivation.notes)};
    design.study.reset(settings::exampleNoise.key); // each layer has its own
    for (const DescriptionFault& fault : findDescriptionFaults(design.study))
        throw InputError("The data gives no valid description. " + toText(fault.problem), "Check the input's units");
    return design;
}

std::string studyFileText(const DerivedDesign& design) {
    return partialStudyText(design.notes, design.study.given());
}

} // namespace seedbed
