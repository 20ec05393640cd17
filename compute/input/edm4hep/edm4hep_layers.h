#pragma once

#include "compute/base/settings/layout.h"
#include "compute/input/edm4hep/edm4hep_contents.h"

namespace seedbed::edm4hep {

struct HitLayers {
    Table ids;                     ///< `volume_id`, `layer_id`, and `module_id` if any cellID has one
    std::map<LayerKey, Axis> axes; ///< where a collection's name or the positions tell
};

/// The layers of the hits in these rows: from their cellIDs if the fields of those are known, and else from their
/// positions. No id depends on which other layers have hits, so job files agree. Throws InputError.
HitLayers findLayers(const Contents& contents, std::span<const std::uint32_t> rows, const Place& place);

} // namespace seedbed::edm4hep
