// The numbers of a layer, each of which has a key of its own: `example.layers.1.r` is the first row's radius.
#pragma once

#include "compute/base/settings/setting.h"
#include "compute/input/simulate/example_layer.h"

#include <span>

namespace seedbed {

struct LayerCell {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
    Range range;
    /// Nothing if this kind of layer lacks the cell.
    std::optional<double> (*read)(const ExampleLayer&);
    void (*write)(ExampleLayer&, double);
};

/// r, half_z, z, r_min, r_max, material, resolution_around, resolution_along, efficiency and overlap.
std::span<const LayerCell> layerCells();

/// What a key such as `example.layers.1-4.material` names. Rows count from 0 here.
struct LayerValueKey {
    std::size_t firstRow = 0;
    std::size_t endRow = 0;
    const LayerCell* cell = nullptr;
};

/// Throws InputError.
LayerValueKey parseLayerValueKey(std::string_view key);
std::string keyOfLayerValue(std::size_t row, const LayerCell& cell);

} // namespace seedbed
