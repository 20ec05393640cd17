#include "compute/engine/run/suited_example.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/repeatable.h"
#include "compute/base/core/rounding.h"
#include "compute/base/settings/presets.h"
#include "compute/input/simulate/straight_lines.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/settings.h"

#include <cmath>

namespace seedbed {
namespace {

using Line = std::vector<LayerOnLine>;

bool givesHits(const ExampleLayer& layer) {
    return !layer.isPassive() && layer.efficiency > 0;
}

/// What the first layers of stiff tracks ask of the seeding, and how many layers such tracks have.
struct SeedingNeeds {
    double radius = 0;
    double widestGap = 0;
    double narrowestGap = infinity;
    double material = 0; ///< from one layer up to the next
    double varianceR = 0;
    double varianceZ = 0;
    std::vector<std::int64_t> layerCounts;

    void include(const Line& line) {
        std::int64_t layers = 0;
        double lastRadius = 0, since = 0, sureHits = 0;
        for (const auto& [layer, at] : line) {
            since += layers > 0 ? layer->material : 0;
            if (!givesHits(*layer))
                continue;
            // Three hits make a seed, so where layers miss some, it takes more layers.
            if (sureHits < 3) {
                radius = std::max(radius, at);
                widestGap = std::max(widestGap, layers > 0 ? at - lastRadius : 0);
                if (layers > 0 && !layer->isDisc())
                    narrowestGap = std::min(narrowestGap, at - lastRadius);
                material = std::max(material, since);
                double& variance = layer->isDisc() ? varianceR : varianceZ;
                variance = std::max(variance, 9 * layer->resolution->along *
                                                  layer->resolution->along); // the cut allows it only once
            }
            sureHits += layer->efficiency;
            lastRadius = at;
            since = 0;
            ++layers;
        }
        if (layers >= 3)
            layerCounts.push_back(layers);
    }
};

/// So that a cut reads well, and changes seldom during a drag.
constexpr int digitsOfCut = 2;

class Suggester {
public:
    explicit Suggester(Study::Values& values) : m_values(values) {}

    template <class T>
    T operator[](const Setting<T>& setting) const {
        const auto found = m_values.find(setting.key);
        return setting.fromValue(found == m_values.end() ? setting.defaultValue : found->second);
    }
    template <class T>
    void set(const Setting<T>& setting, const std::type_identity_t<T>& value) {
        if (value != (*this)[setting])
            m_values[std::string(setting.key)] = setting.toValue(value);
    }
    void raise(const Setting<double>& setting, double value) {
        set(setting, std::max((*this)[setting], std::min(withDigits(digitsOfCut, value), setting.range.high)));
    }
    void lower(const Setting<double>& setting, double value) {
        set(setting, std::min((*this)[setting], std::max(withDigits(digitsOfCut, value), setting.range.low)));
    }

private:
    Study::Values& m_values;
};

void suggestSeeding(const SeedingNeeds& needs, Suggester& study) {
    using namespace settings;
    constexpr double margin = 1.1;
    study.raise(rMax, margin * needs.radius);
    study.raise(deltaRMax, margin * needs.widestGap);
    study.lower(deltaRMin, needs.narrowestGap / 2);
    study.raise(radiationLength, 2 * needs.material);
    study.raise(varianceR, needs.varianceR);
    study.raise(varianceZ, needs.varianceZ);
}

/// No pass may ask for more layers than most tracks have.
void suggestPasses(std::vector<std::int64_t> layerCounts, Suggester& study) {
    if (layerCounts.empty())
        return;
    std::ranges::sort(layerCounts);
    const std::int64_t usual = layerCounts[layerCounts.size() / 2];
    SettingRows passes = study[settings::trackPasses];
    for (SettingRow& pass : passes.edit())
        if (const auto cell = pass.find("min_layers"); cell != pass.end() && parseDouble(cell->second, '.') > usual)
            cell->second = std::to_string(usual);
    study.set(settings::trackPasses, passes);
}

void suggestHoles(const Description& description, Suggester& study) {
    double missed = 0, layers = 0;
    for (const ExampleLayer& layer : description.layers) {
        if (!givesHits(layer))
            continue;
        missed += 1 - layer.efficiency;
        ++layers;
        if (layer.overlap > 0)
            study.set(settings::hitsPerLayer, 2);
    }
    if (missed == 0)
        return;
    study.lower(settings::holeCost, -repeatable::log(missed / layers));
    study.set(settings::maxHoles, std::max<std::int64_t>(study[settings::maxHoles], 2));
}

} // namespace

const Preset& presetSuiting(const Description& description) {
    constexpr std::size_t fewestRows = 30;
    constexpr double widestPitch = 20; // mm
    std::vector<double> radii;
    for (const ExampleLayer& layer : description.layers)
        if (givesHits(layer) && !layer.isDisc())
            radii.push_back(layer.position);
    std::ranges::sort(radii);
    std::size_t closeRows = 0;
    for (std::size_t i = 1; i < radii.size(); ++i)
        closeRows += radii[i] - radii[i - 1] <= widestPitch ? 1 : 0;
    return *findPreset(closeRows >= fewestRows ? "tpc" : "silicon");
}

void suggestFor(const Description& description, Study::Values& suggested) {
    using namespace settings;
    Suggester study(suggested);
    const ParticleGun& gun = description.particles;
    study.set(particleMass, gun.mass);
    study.set(beamSpotSize,
              {std::max(gun.spotAcross, beamSpotSize.range.low), std::max(gun.spotZ, beamSpotSize.range.low)});
    suggestHoles(description, study);
    if (study[bookletMethod] != Method::Triplets)
        return;
    study.raise(vertexZMax, 5 * gun.spotZ);
    study.lower(vertexZMin, -5 * gun.spotZ);
    study.raise(impactMax, 5 * gun.spotAcross);
    SeedingNeeds needs;
    for (const Line& line : layersOnLines(description))
        needs.include(line);
    suggestSeeding(needs, study);
    suggestPasses(needs.layerCounts, study);
}

} // namespace seedbed
