#pragma once

#include "compute/base/table/table.h"
#include "compute/input/simulate/example_detector.h"

namespace seedbed {

/// The tables of TrackML's three files.
struct SimulatedEvent {
    Table hits;
    Table truth; ///< row for row with the hits; particle 0 is noise
    Table particles;
};

/// Helices from a spread of vertices, with scattering, resolution and noise. The arguments alone decide every bit.
SimulatedEvent simulateEvent(const ExampleDetector& detector, std::uint32_t particleCount, std::uint64_t seed,
                             std::uint64_t eventNumber);

} // namespace seedbed
