#pragma once

#include "compute/base/settings/study.h"
#include "compute/base/table/bins.h"
#include "compute/input/dataset/dataset.h"
#include "compute/stages/grid/settings.h"

namespace seedbed {

using shared::LayerBins;

/// The grid's settings, worked out for one layout.
struct GridPlan {
    Beam beam{};
    Layout layers; ///< each with the axis and the range that it is binned over
    std::vector<LayerBins> layerBins;
    Bins phi{};
    std::vector<float> edges; ///< of `phi` and of every layer
    std::uint32_t bins = 1;
    Outside outside = Outside::Clamp;
    Strategy strategy = Strategy::Auto;

    std::uint32_t cellsPerLayer() const { return bins * phi.count; }
};

/// The study must be free of blocking problems.
GridPlan planGrid(const Study& study, const Dataset& data);

} // namespace seedbed
