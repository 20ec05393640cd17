#include "compute/input/simulate/description.h"

#include "compute/base/core/mapped.h"
#include "compute/base/settings/examples.h"
#include "compute/input/simulate/layer_cells.h"
#include "compute/input/simulate/layer_rows.h"

#include <fmt/core.h>

#include <mutex>

namespace seedbed {
namespace {

const Preset* findExampleFile(std::string_view name) {
    const auto found =
        std::ranges::find_if(builtInExamples(), [&](const Preset& file) { return name == "example:" + file.name; });
    return found == builtInExamples().end() ? nullptr : &*found;
}

const Value& givenOrOwn(const Study& study, std::string_view key) {
    const Value& given = study.value(key);
    if (!std::holds_alternative<Unset>(given))
        return given;
    const Study::Values& own = findExampleFile(exampleOf(study).value_or("example:silicon"))->values;
    const auto found = own.find(key);
    return found == own.end() ? given : found->second;
}

template <class T>
const T& givenOrOwn(const Study& study, const Setting<std::optional<T>>& setting) {
    return std::get<T>(givenOrOwn(study, setting.key));
}

/// Each edit in the window asks for the description dozens of times, and nearly always of the same rows.
CheckedLayers readOrRecall(const SettingRows& rows) {
    static std::mutex mutex;
    static std::optional<std::pair<SettingRows, CheckedLayers>> last;
    const std::scoped_lock lock(mutex);
    if (!last || last->first != rows)
        last.emplace(rows, readLayerRows(rows));
    return last->second;
}

CheckedLayers checkedLayersOf(const Study& study) {
    CheckedLayers read = readOrRecall(givenOrOwn(study, settings::exampleLayers));
    if (read.layers.empty())
        return read;
    applyLayerValues(study, read);
    checkLayers(read);
    return read;
}

ParticleGun gunOf(const Study& study) {
    using namespace settings;
    const std::vector<double>&pt = givenOrOwn(study, examplePt), &eta = givenOrOwn(study, exampleEta);
    const std::vector<double> spot = study[exampleBeamSpot];
    const Spectrum usual = pt[0] < 1 ? Spectrum::Soft : Spectrum::Log;
    return {.count = static_cast<std::uint32_t>(givenOrOwn(study, exampleParticles)),
            .spectrum = study[exampleSpectrum] == Spectrum::Auto ? usual : study[exampleSpectrum],
            .ptLow = pt[0],
            .ptHigh = pt[1],
            .slope = study[exampleSlope],
            .etaLow = eta[0],
            .etaHigh = eta[1],
            .mass = study[exampleMass],
            .spotAcross = spot[0],
            .spotZ = spot[1]};
}

} // namespace

bool isBuiltInExample(std::string_view name) {
    return findExampleFile(name) != nullptr;
}

std::optional<std::string> exampleOf(const Study& study) {
    const auto& paths = std::get<std::vector<std::string>>(study.value(settings::inputPaths.key));
    return paths.size() == 1 && isBuiltInExample(paths.front()) ? std::optional(paths.front()) : std::nullopt;
}

Description descriptionOf(const Study& study) {
    return {checkedLayersOf(study).layers, givenOrOwn(study, settings::exampleField),
            givenOrOwn(study, settings::exampleNoise), gunOf(study)};
}

std::vector<DescriptionFault> findDescriptionFaults(const Study& study) {
    std::vector<DescriptionFault> faults = checkedLayersOf(study).faults;
    for (const auto* range : {&settings::examplePt, &settings::exampleEta})
        if (const std::vector<double>& ends = givenOrOwn(study, *range); ends[0] > ends[1])
            faults.push_back({{std::string(range->key),
                               fmt::format("{} is above {}. Give the lower end first.", ends[0], ends[1])}});
    return faults;
}

Value describedValue(const Study& study, std::string_view key) {
    if (&findSetting(key) != &settings::exampleLayerValues)
        return givenOrOwn(study, key);
    const LayerValueKey named = parseLayerValueKey(key);
    const std::vector<ExampleLayer> layers = checkedLayersOf(study).layers;
    if (named.endRow > layers.size())
        return {};
    // Several rows have a value only if they agree on it.
    const std::optional<double> first = named.cell->read(layers[named.firstRow]);
    for (std::size_t row = named.firstRow; row < named.endRow; ++row)
        if (named.cell->read(layers[row]) != first)
            return {};
    return first ? Value(*first) : Value();
}

Study withLayers(Study study, std::vector<ExampleLayer> layers) {
    nameNewLayers(layers);
    for (const auto& [name, value] : study.family(settings::exampleLayerValues))
        study.reset(fmt::format("{}.{}", settings::exampleLayers.key, name));
    return study.set(settings::exampleLayers, SettingRows(mapped(layers, rowOfLayer)));
}

Study withDescription(Study study, const Description& description) {
    using namespace settings;
    const ParticleGun& gun = description.particles;
    return withLayers(std::move(study), description.layers)
        .set(exampleField, description.field)
        .set(exampleNoise, description.noise)
        .set(exampleParticles, gun.count)
        .set(exampleSpectrum, gun.spectrum)
        .set(examplePt, std::vector{gun.ptLow, gun.ptHigh})
        .set(exampleSlope, gun.slope)
        .set(exampleEta, std::vector{gun.etaLow, gun.etaHigh})
        .set(exampleMass, gun.mass)
        .set(exampleBeamSpot, {gun.spotAcross, gun.spotZ});
}

} // namespace seedbed
