// What a description holds in store for a stiff track, as far as sizes and defaults need to know.
#pragma once

#include "compute/input/simulate/description.h"

namespace seedbed {

struct LayerOnLine {
    const ExampleLayer* layer = nullptr;
    double radius = 0;
};

/// The layers that lines from the origin cross, each in turn. The lines are spread evenly over the particles' η.
std::vector<std::vector<LayerOnLine>> layersOnLines(const Description& description);

/// In one event, with noise.
double expectedHits(const Description& description);

} // namespace seedbed
