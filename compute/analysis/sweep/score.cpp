#include "compute/analysis/sweep/score.h"

#include "compute/pipeline/pipeline.h"

#include <cmath>

namespace seedbed {

RegionRates efficiencyByRegion(const Table& particles, const TruthCuts& cuts) {
    RegionRates rates;
    const auto found = particles["found"].values<std::uint32_t>();
    for (const CurveAxis axis : {CurveAxis::Eta, CurveAxis::Pt}) {
        const auto values = particles[axis == CurveAxis::Pt ? "pt" : "eta"].values<float>();
        for (const std::uint32_t row : targetsWithoutCutOn(axis, particles, cuts))
            for (std::size_t i = 0; i < rates.size(); ++i)
                if (const ParticleRegion& region = particleRegions[i];
                    region.axis == axis && std::abs(values[row]) >= region.low && std::abs(values[row]) < region.high)
                    rates[i] = {rates[i].part + found[row], rates[i].whole + 1};
    }
    return rates;
}

std::optional<double> Score::fakesPerTarget() const {
    const TruthFigures counts = truth();
    if (counts.targets == 0)
        return std::nullopt;
    return static_cast<double>(counts.fakeSeeds) / static_cast<double>(counts.targets);
}

Score& Score::operator+=(const Score& more) {
    hits += more.hits;
    figures += more.figures;
    for (std::size_t i = 0; i < regions.size(); ++i)
        regions[i] = {regions[i].part + more.regions[i].part, regions[i].whole + more.regions[i].whole};
    ms += more.ms;
    return *this;
}

Score scoreOf(Pipeline& pipeline, const Study& study) {
    Score score{.hits = pipeline.gridFigures().hits};
    pipeline.table(TableId::Rows); // which needs the seeds, but not their truth
    score.ms = pipeline.timings().grid + pipeline.timings().booklet;
    score.figures = pipeline.bookletFigures();
    if (score.figures.truth)
        score.regions = efficiencyByRegion(pipeline.table(TableId::Particles), truthCuts(study));
    return score;
}

} // namespace seedbed
