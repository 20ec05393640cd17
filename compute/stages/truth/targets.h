#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

#include <cmath>

namespace seedbed {

/// Which particles should be found.
struct TruthCuts {
    float minPt = 0;
    float maxPt = INFINITY;
    float maxEta = 0;
    float maxVertexR = 0;
    std::uint32_t minLayers = 0;
    bool momentaAreEstimates = false;
    bool verticesAreEstimates = false;

    /// With no cut on this column of the particles, which is `pt`, `eta` or `vr`.
    TruthCuts without(std::string_view column) const;
};

TruthCuts truthCuts(const Study& study);
/// Those that take effect: a cut is open if no particle of the data has its quantity.
TruthCuts truthCuts(const Study& study, const Dataset& data);

/// "charged, pT ≥ 1 GeV, |η| ≤ 2.5, vertex r ≤ 2 mm, ≥ 3 layers", less the cuts that are open.
std::string toText(const TruthCuts& cuts);

/// Flags the charged particles that pass the cuts on `pt`, `eta` and `vr`. A quantity that no particle has is not cut
/// on. One that only some have, as when secondaries are missing from the particles file, rules out the others.
std::vector<std::uint32_t> passKinematicCuts(const Table& particles, const TruthCuts& cuts);

} // namespace seedbed
