#include "compute/analysis/design/derive.h"

#include "compute/analysis/design/derivation.h"
#include "compute/base/core/error.h"
#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// They give a layer's rates to about a per cent. More only cost time.
EventRange eventsToDeriveFrom(const Dataset& data) {
    constexpr std::uint64_t enoughHits = 500'000;
    EventRange events;
    for (std::uint64_t hits = 0; events.end < data.events.size() && hits < enoughHits; ++events.end)
        hits += data.events[events.end].hitCount;
    return events;
}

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

double withThreeDigits(double value) {
    return parseDouble(fmt::format("{:.3g}", value), '.').value_or(value);
}

double quantileAmong(std::vector<double> values, double share) {
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

DerivedDesign deriveDesign(const Dataset& data, const Study& study, const std::stop_token& stop) {
    const Study example = exampleStudyAfter(study);
    if (isBuiltInExample(data.format))
        return {withDescription(example, descriptionOf(study)), {"This is the example's own description."}};
    Derivation derivation{data, study, data.fetch(eventsToDeriveFrom(data), stop), descriptionOf(example)};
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
    std::string text;
    for (const std::string& note : design.notes)
        text += "# " + note + "\n";
    text += fmt::format("format = {}\n", studyFormat);
    for (const auto& [key, value] : design.study.given())
        text += fmt::format("{} = {}\n", key, toToml(value));
    return text;
}

} // namespace seedbed
