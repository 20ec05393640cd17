#include "compute/analysis/sweep/regions_stage.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"

#include <cmath>

namespace seedbed {
namespace {

struct ParticleRegion {
    std::string_view name;
    std::string_view label;
    std::string_view column; ///< of the particles
    double low;
    double high;

    /// An open end takes the infinite pT of a straight track.
    bool holds(float size) const { return size >= low && (size < high || std::isinf(high)); }
};

constexpr auto particleRegions = std::to_array<ParticleRegion>({
    {"central", "|η| below 1.5", "eta", 0, 1.5},
    {"endcap", "|η| 1.5 to 2.5", "eta", 1.5, 2.5},
    {"forward", "|η| from 2.5", "eta", 2.5, infinity},
    {"very_slow", "pT below 0.5 GeV", "pt", 0, 0.5},
    {"slow", "pT 0.5 to 1 GeV", "pt", 0.5, 1},
    {"medium", "pT 1 to 3 GeV", "pt", 1, 3},
    {"fast", "pT from 3 GeV", "pt", 3, infinity},
    {"displaced", "vertex r from 2 mm", "vr", 2, infinity},
});

Metric efficiencyIn(const ParticleRegion& region, const std::string& prefix) {
    const std::string name(region.name);
    return {.key = prefix + "efficiency_" + name,
            .label = std::string(region.label),
            .kind = MetricKind::Rate,
            .part = prefix + "found_" + name,
            .whole = prefix + "targets_" + name,
            .better = Better::Higher,
            .shown = Shown::InComparisons,
            .needsTruth = true};
}

Stage regionsOf(TableId particles, StageId id, std::string_view timedAs, const std::string& prefix) {
    Stage stage{.id = id, .reads = {particles.stage}, .timedAs = timedAs, .counts = [=](Pipeline& batch) {
                    return hasTruth(batch.data())
                               ? countRegions(batch.table(particles), truthCuts(batch.study()), prefix)
                               : Counts();
                }};
    for (const ParticleRegion& region : particleRegions)
        stage.metrics.push_back(efficiencyIn(region, prefix));
    return stage;
}

const DeclaredStage regionsStage{regionsOf(tables::particles, stages::regions, "booklet", "")};
const DeclaredStage trackRegionsStage{regionsOf(tables::trackParticles, stages::trackRegions, "tracks", "track_")};

} // namespace

Counts countRegions(const Table& particles, const TruthCuts& cuts, const std::string& prefix) {
    const auto found = particles["found"].values<std::uint32_t>();
    const auto layers = particles["layers"].values<std::uint32_t>();
    Counts counts;
    for (const std::string_view column : {"eta", "pt", "vr"}) {
        const std::vector<std::uint32_t> passes = passKinematicCuts(particles, cuts.without(column));
        const auto values = particles[column].values<float>();
        for (const ParticleRegion& region : particleRegions) {
            if (region.column != column)
                continue;
            Rate rate;
            for (std::size_t row = 0; row < passes.size(); ++row)
                if (passes[row] != 0 && layers[row] >= cuts.minLayers && region.holds(std::abs(values[row])))
                    rate = {rate.part + found[row], rate.whole + 1};
            const Metric metric = efficiencyIn(region, prefix);
            counts[metric.part] += rate.part;
            counts[metric.whole] += rate.whole;
        }
    }
    return counts;
}

} // namespace seedbed
