// Whether each layer is a barrel or a disc.
#pragma once

#include "compute/input/loading/grouped_event.h"

namespace seedbed {

enum class AxisEvidence {
    None,    ///< a track or two, with no other layer to go by
    Likely,  ///< the layers beside it, or hits that share a radius
    OwnHits, ///< they spread further than any layer is thick
};

struct JudgedAxis {
    Axis axis = Axis::Z;
    AxisEvidence evidence = AxisEvidence::None;
};

/// From where the hits of each layer lie, and those of the others in its volume. `layers` have hits, and rise by key.
std::vector<JudgedAxis> judgeAxes(std::span<const LayerSpread> layers);

} // namespace seedbed
