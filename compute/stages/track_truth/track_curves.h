// How good tracks are, against η and pT.
#pragma once

#include "compute/stages/track_truth/distribution.h"
#include "compute/stages/truth/curves.h"

namespace seedbed {

struct ComparedParameter {
    std::string_view column;     ///< of `tracks`
    std::string_view trueColumn; ///< of `particles`
    std::string_view label;
    std::string_view unit;
    bool isRelative = false; ///< its residuals are shares of the true value, and it has no pulls

    /// That of its metric.
    std::string resolutionKey() const { return std::string(column) + "_resolution"; }
};

inline constexpr std::array comparedParameters{
    ComparedParameter{"qop", "qop", "q/p", "1/GeV"}, ComparedParameter{"d0", "d0", "d0", "mm"},
    ComparedParameter{"z0", "z0", "z0", "mm"},       ComparedParameter{"phi", "perigee_phi", "φ", "rad"},
    ComparedParameter{"theta", "theta", "θ", "rad"}, ComparedParameter{"pt", "pt", "pT", "", true}};
constexpr std::size_t qopParameter = 0;
constexpr std::size_t ptParameter = 5;

/// Rates are of all known tracks, by their fitted η or pT. Residuals (fitted minus true) and pulls are of the targets'
/// best tracks, by the true η or pT; a resolution is the residuals' width. A parameter that the fit or the truth lacks
/// has none.
struct TrackBin {
    double low = 0;
    double high = 0;
    Rate fakes;
    Rate duplicates;
    std::array<Distribution, comparedParameters.size()> residuals;
    std::array<Distribution, comparedParameters.size()> pulls;

    bool operator==(const TrackBin&) const = default;
};

/// The bins are those of the efficiency, and as there the truth cut on a curve's own axis is lifted.
struct TrackCurves {
    EfficiencyCurves efficiency;
    std::array<std::vector<TrackBin>, 2> along; ///< by CurveAxis; the occupied bins, rising
    TrackBin overall;                           ///< with all the truth cuts

    bool operator==(const TrackCurves&) const = default;
};

/// From the `tracks` and `particles` tables of the same events.
TrackCurves trackCurves(const Table& tracks, const Table& particles, const TruthCuts& cuts);
/// Their `overall` alone.
TrackBin overallTrackBin(const Table& tracks, const Table& particles);
/// Adds the curves of more events, made under the same cuts.
void addCurves(TrackCurves& sum, const TrackCurves& more);

} // namespace seedbed
