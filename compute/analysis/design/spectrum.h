// A gun's particles, without drawing any.
#pragma once

#include "compute/analysis/design/crossings.h"

namespace seedbed {

/// The share of the gun's particles that have a higher pT.
double shareAbove(const ParticleGun& gun, double pt);

/// Both ends belong to it.
struct FlightRange {
    double ptLow = 0;
    double ptHigh = infinity;
    double etaLow = -infinity;
    double etaHigh = infinity;
};

/// Flights from the origin that stand for equal shares of the gun's particles within the range; none if it has none.
std::vector<Flight> typicalFlights(const ParticleGun& gun, FlightRange range, std::size_t count);

} // namespace seedbed
