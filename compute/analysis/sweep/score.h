#pragma once

#include "compute/stages/seeding/figures.h"
#include "compute/stages/truth/curves.h"

#include <array>

namespace seedbed {

class Pipeline;

/// A band of |η| or of pT. Its efficiency lifts the truth cut on that axis, so it shows what a tune costs beyond the
/// targets too.
struct ParticleRegion {
    std::string_view name;
    std::string_view label;
    CurveAxis axis;
    double low;
    double high;
};

inline constexpr auto particleRegions = std::to_array<ParticleRegion>({
    {"central", "|η| below 1.5", CurveAxis::Eta, 0, 1.5},
    {"endcap", "|η| 1.5 to 2.5", CurveAxis::Eta, 1.5, 2.5},
    {"forward", "|η| from 2.5", CurveAxis::Eta, 2.5, infinity},
    {"very_slow", "pT below 0.5 GeV", CurveAxis::Pt, 0, 0.5},
    {"slow", "pT 0.5 to 1 GeV", CurveAxis::Pt, 0.5, 1},
    {"medium", "pT 1 to 3 GeV", CurveAxis::Pt, 1, 3},
    {"fast", "pT from 3 GeV", CurveAxis::Pt, 3, infinity},
});

using RegionRates = std::array<Rate, particleRegions.size()>;

/// The efficiency in each of the regions, from a `particles` table.
RegionRates efficiencyByRegion(const Table& particles, const TruthCuts& cuts);

/// How one set of settings did. The scores of several batches add up.
struct Score {
    std::uint64_t hits = 0;
    BookletFigures figures;
    RegionRates regions;
    double ms = 0; ///< in Grid and Booklet, without matching the truth

    /// All zeros without truth.
    TruthFigures truth() const { return figures.truth.value_or(TruthFigures()); }
    /// What a tune is judged by beside its efficiency. The fake rate would fall with every duplicate.
    std::optional<double> fakesPerTarget() const;
    Score& operator+=(const Score& more);
};

/// Runs what the pipeline has selected, under this study.
Score scoreOf(Pipeline& pipeline, const Study& study);

} // namespace seedbed
