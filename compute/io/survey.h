#pragma once

#include "compute/io/raw_event.h"

#include <map>

namespace seedbed {

struct LayerKey {
    std::uint64_t volumeId = 0;
    std::uint64_t layerId = 0;

    auto operator<=>(const LayerKey&) const = default;
};

} // namespace seedbed
