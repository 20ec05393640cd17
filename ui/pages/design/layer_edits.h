// What the editor does to a list of layers, as plain functions.
#pragma once

#include "compute/input/simulate/description.h"
#include "compute/input/simulate/layer_cells.h"

namespace seedbed::ui {

/// The least of 1, 2 and 5 times a power of ten that is at least this size.
double roundStepAbove(double size);
double roundedToStep(double value, double step);

/// The one that moves a layer: r or z.
const LayerCell& cellOfPlace(const ExampleLayer& layer);
/// The one that moves its `from` or its `to`. Both ends of a barrel have half_z.
const LayerCell& cellOfEnd(const ExampleLayer& layer, bool upper);
const LayerCell& cellNamed(std::string_view name);

/// The disc of the same size and kind at the opposite z.
std::optional<std::size_t> mirrorOf(std::span<const ExampleLayer> layers, std::size_t row);
ExampleLayer mirrored(ExampleLayer disc);

struct NewLayer {
    Axis axis = Axis::Z;
    bool isPassive = false;
    bool isMirrored = false;
};

/// Adds one like the chosen layer, or like the first of its kind, in the next gap outwards. Returns its row.
std::size_t addLayer(std::vector<ExampleLayer>& layers, NewLayer kind, std::optional<std::size_t> chosen);

/// The study with these layers. A few changed values are given one by one, as `example.layers.1.r`, since those read
/// well in a command and in a scenario's name.
Study withEditedLayers(const Study& study, const std::vector<ExampleLayer>& layers);

} // namespace seedbed::ui
