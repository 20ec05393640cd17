// What the Design page's plots say of a description, without a simulated event. Any thread may work these out.
#pragma once

#include "compute/analysis/design/ideal_resolution.h"
#include "ui/pages/design/layer_picture.h"

#include <array>

namespace seedbed::ui {

/// Against η, for straight tracks from the origin.
struct CoveragePlots {
    explicit CoveragePlots(std::span<const NamedDesign> designs);

    PlotContent layers;
    PlotContent material;
};

/// The ideal resolutions in the bins that the fitted ones have.
struct IdealCurves {
    IdealCurves(NamedDesign of, const TruthCuts& targets);

    struct Bin {
        Interval span;
        IdealResolution ideal;
    };

    NamedDesign design;
    TruthCuts cuts;
    std::array<std::vector<Bin>, 2> along; ///< by CurveAxis
    IdealResolution overall;
};

/// A plot of fitted resolutions, which may have no points yet, with a line for each design. The last is the present
/// one. `parameter` is a place in comparedParameters.
TitledPlot withIdealCurves(PlotContent fitted, std::span<const IdealCurves> curves, std::size_t parameter,
                           CurveAxis axis);

} // namespace seedbed::ui
