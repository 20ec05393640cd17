#include "compute/stages/tracks/field_map.h"

#include "compute/base/core/rounding.h"
#include "compute/base/settings/row_reader.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/dataset/evidence.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/tracks/field_file.h"
#include "compute/stages/tracks/solenoid.h"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

namespace seedbed {
namespace {

constexpr std::uint32_t solenoidNodesInZ = 65; ///< from z = 0 on
constexpr std::uint32_t solenoidNodesInR = 25;

double farEndOf(DetectorExtent extent) {
    return std::max({-extent.zFrom, extent.zTo, extent.r, 1.0});
}

FieldSamples sampleSolenoid(const Study& study, DetectorExtent extent) {
    FieldSamples samples{.r = {0, std::max(extent.r, 1.0), solenoidNodesInR},
                         .z = {0, std::max({-extent.zFrom, extent.zTo, 1.0}), solenoidNodesInZ}};
    const double radius = study[settings::solenoidRadius];
    const double halfLength = study[settings::solenoidHalfLength];
    for (std::uint32_t row = 0; row < samples.z.count; ++row)
        for (std::uint32_t column = 0; column < samples.r.count; ++column)
            samples.values.push_back(solenoidField(radius, halfLength, samples.r.at(column), samples.z.at(row)));
    return samples;
}

/// Bz is even in z, and Br odd.
FieldSamples mirrored(const FieldSamples& half) {
    FieldSamples whole{.r = half.r, .z = {-half.z.last, half.z.last, 2 * half.z.count - 1}};
    for (std::size_t row = half.z.count - 1; row > 0; --row)
        for (const CylindricalField& value : std::span(half.values).subspan(row * half.r.count, half.r.count))
            whole.values.push_back({-value.radial, value.axial});
    whole.values.insert(whole.values.end(), half.values.begin(), half.values.end());
    return whole;
}

void requireCover(const FieldSamples& samples, DetectorExtent extent) {
    const double slack = 1e-5 * farEndOf(extent);
    if (extent.r > samples.r.last + slack || std::min(extent.zFrom, 0.0) < samples.z.first - slack ||
        std::max(extent.zTo, 0.0) > samples.z.last + slack)
        throw SettingError(
            settings::fieldMapFile,
            fmt::format(
                "The map covers r up to {:g} mm and z from {:g} to {:g}, but the hits reach r = {:g} and z from "
                "{:g} to {:g}. Give a map in mm that covers them and the origin, or set field.shape to solenoid.",
                samples.r.last, samples.z.first, samples.z.last, extent.r, extent.zFrom, extent.zTo));
}

void storeSamples(FieldMap& map, const FieldSamples& samples, double scale) {
    map.grid.firstZ = static_cast<float>(samples.z.first);
    map.grid.nodesPerZ = static_cast<float>(1 / samples.z.spacing());
    map.grid.nodesPerR = static_cast<float>(1 / samples.r.spacing());
    map.grid.zCount = samples.z.count;
    map.grid.rCount = samples.r.count;
    map.nodes.clear();
    for (std::size_t node = 0; node < samples.values.size(); ++node) {
        const std::size_t offAxis = node % samples.r.count == 0 ? node + 1 : node; // Br / r is flat near the axis
        map.nodes.push_back(
            {static_cast<float>(scale * samples.values[node].axial),
             static_cast<float>(scale * samples.values[offAxis].radial / samples.r.at(offAxis % samples.r.count))});
    }
}

FieldSamples samplesOf(const Study& study, DetectorExtent extent, std::vector<InputFile>& files) {
    if (study[settings::fieldShape] == FieldShape::Solenoid)
        return sampleSolenoid(study, extent);
    if (study[settings::fieldMapFile].empty())
        throw SettingError(settings::fieldMapFile, "field.shape asks for a map. Give its file, or another shape.");
    FieldFile file = readFieldFile(study[settings::fieldMapFile]);
    files.push_back(file.source);
    return std::move(file.samples);
}

std::optional<double> readCentralValue(const std::string& path) {
    try {
        const FieldSamples samples = readFieldFile(path).samples;
        FieldMap map;
        storeSamples(map, samples, 1);
        // As the file spells it, and not as the nearest float.
        return withDigits(6, shared::fieldAt(map.view(), 0, 0, 0).axial);
    } catch (const InputError&) { // validation says what is wrong with it
        return std::nullopt;
    }
}

} // namespace

std::optional<double> centralValueOfMap(const Study& study) {
    const std::string path = study[settings::fieldMapFile];
    if (path.empty() || (study.isGiven(settings::fieldShape.key) && study[settings::fieldShape] != FieldShape::Map))
        return std::nullopt;
    static std::mutex reading;
    static std::pair<std::string, std::optional<double>> latest;
    const std::string stamp = path + '\n' + stampOf(path);
    const std::scoped_lock lock(reading);
    if (latest.first != stamp)
        latest = {stamp, readCentralValue(path)};
    return latest.second;
}

std::optional<double> teslaOfMap(const Study& study) {
    constexpr double weakestTesla = 0.01;
    const double central = centralValueOfMap(study).value_or(0);
    return std::abs(central) >= weakestTesla && std::abs(central) <= strongestTesla ? std::optional(central)
                                                                                    : std::nullopt;
}

FieldMap planField(const Study& study, DetectorExtent extent) {
    FieldMap map{.grid = {.central = static_cast<float>(fieldOf(study)), .longestStep = INFINITY}};
    if (fieldOf(study) == 0 || study[settings::fieldShape] == FieldShape::Uniform)
        return map;
    FieldSamples samples = samplesOf(study, extent, map.files);
    if (samples.z.first == 0)
        samples = mirrored(samples);
    requireCover(samples, extent);

    storeSamples(map, samples, 1);
    const double central = shared::fieldAt(map.view(), 0, 0, 0).axial;
    const auto strength = [](CylindricalField value) { return std::abs(value.axial) + std::abs(value.radial); };
    if (!(std::abs(central) > 1e-6 * strength(std::ranges::max(samples.values, {}, strength))))
        throw SettingError(settings::fieldMapFile, "The map has no Bz at the origin, so it cannot be scaled to "
                                                   "booklet.field. Give the map of a magnet around the beam.");
    storeSamples(map, samples, fieldOf(study) / central);
    map.grid.uncertainty = static_cast<float>(study[settings::fieldUncertainty]);
    map.grid.longestStep = static_cast<float>(farEndOf(extent) / study[settings::fieldSteps]);
    return map;
}

} // namespace seedbed
