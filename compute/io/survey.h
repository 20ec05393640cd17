#pragma once

#include "compute/io/raw_event.h"

#include <map>

namespace seedbed {

struct LayerKey {
    std::uint64_t volumeId = 0;
    std::uint64_t layerId = 0;

    auto operator<=>(const LayerKey&) const = default;
};

/// What is known of the layers before their hits are seen.
struct LayerHints {
    std::optional<Layout> stored;          ///< replaces the survey
    std::map<LayerKey, Axis> declared;     ///< these exist even without hits
    std::map<LayerKey, Axis> fromGeometry; ///< decides for layers with few hits
};

/// Surveys the layers, and fills the dataset's layout and events. The events have one schema and rising numbers; the
/// dataset has its beam. Hits whose position is not finite are left out with a warning.
void arrangeEvents(Dataset& data, std::vector<RawEvent> events, const LayerHints& hints);

} // namespace seedbed
