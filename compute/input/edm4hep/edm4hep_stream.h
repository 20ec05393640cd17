// The table that the ROOT reader sends for an EDM4hep or EDM4eic file, whichever version of podio wrote it. Each column
// has a list for each event, and a name that starts with "podio.":
//
//     collection.name, .kind, .shape, .encoding    the collections of tracker hits, in the first event's lists alone
//     event.number, .run                           empty without an EventHeader
//     hit.collection, .x, .y, .z, .cell_id, .time, .edep, .var_r, .var_z, .maker, .particle
//     origin.hit, .sim                             a reconstructed hit, and a simulated one that it came from
//     particle.id, .px, .py, .pz, .vx, .vy, .vz, .q
//
// Hits are in the order of their collections, and are referred to by their place in their event.
#pragma once

#include <cstdint>
#include <string_view>

namespace seedbed::edm4hep {

constexpr std::string_view streamPrefix = "podio.";

/// Where two collections have the same hit, the kind that comes first here is preferred.
enum class HitKind : std::uint32_t { Point, Plane, Eic, Simulated };

/// As a collection's name tells it.
enum class Shape : std::uint32_t { Unknown, Barrel, Disc };

/// What made a simulated hit. `hit.particle` applies only to Particle.
enum class Maker : std::uint32_t { Unknown, Noise, Particle };

} // namespace seedbed::edm4hep
