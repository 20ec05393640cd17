#pragma once

#include "ui/kit/views/headlines.h"
#include "ui/pages/common/efficiency_plot.h"
#include "ui/state/preview_input.h"
#include "ui/state/wedge.h"

#include <vector>

namespace seedbed {
class Pipeline;
}

namespace seedbed::ui {

/// The track efficiency of the particles whose hits all lie in a wedge. No other figure can be had from one: its edges
/// cut tracks, whose stumps count as fakes and are fitted poorly.
struct WedgeEfficiency {
    /// The pipeline has selected the wedge of an event with truth.
    WedgeEfficiency(Pipeline& pipeline, const PreviewInput& input, const Wedge& wedge);

    /// The whole event's headlines, with this efficiency and no other value.
    std::vector<Headline> inPlaceOf(std::vector<Headline> headlines) const;
    PlotContent plot(CurveAxis axis) const;

    TruthCuts cuts;
    Rate found;
    EfficiencyCurves curves;
};

} // namespace seedbed::ui
