#pragma once

#include "compute/input/loading/grouped_event.h"

#include <map>

namespace seedbed {

/// What is known of the layers apart from their hits.
struct LayerHints {
    std::optional<Layout> stored;          ///< replaces what the hits show
    std::map<LayerKey, Axis> declared;     ///< these exist even without hits
    std::map<LayerKey, Axis> fromGeometry; ///< decides for layers whose own hits do not
};

/// Fills the dataset's `layout`, `otherAxis` and `layerHits` from the spread of all its hits.
void layOut(Dataset& data, std::span<const LayerSpread> layers, const LayerHints& hints);

/// Throws InputError for more layers than any detector has.
void requireFewLayers(std::size_t count);

} // namespace seedbed
