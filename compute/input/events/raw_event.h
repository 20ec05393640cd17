#pragma once

#include "compute/base/core/error.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// Which particles made which hits, as a file gives it.
struct RawTruth {
    struct Link {
        std::uint32_t row;
        std::uint64_t particleId;
    };

    std::vector<Link> links;
    std::vector<std::uint8_t> labelled; ///< for each hit
    Table particles;                    ///< any of Truth::particles' columns, with each id once, in any order
    bool zeroMayBeNoise = false;        ///< nothing in the files says that id 0 is a particle
    std::vector<float> weights;         ///< for each hit, or none
};

/// An event as a reader or the simulator leaves it: in the input's order, and not yet checked.
struct RawEvent {
    std::uint64_t number = 0;
    std::string file;
    std::vector<std::uint32_t> lines; ///< each hit's, where the file has lines
    Table hits;                       ///< `hit_id`, `x`, `y`, `z`, and the others under their final names
    std::optional<RawTruth> truth;

    Place placeOf(std::size_t row) const { return {file, lines.empty() ? 0 : lines[row]}; }
};

/// Truth::particles' columns from `particle_id` and whichever of `px`, `py`, `pz`, `vx`, `vy`, `vz`, `q` and `nhits`
/// there are.
Table describeParticles(const Table& listed, Beam beam);

/// The truth of an event whose hits are the raw `rows`, in that order: examined, and with estimates for what it lacks.
Truth arrangeTruth(const RawTruth& raw, const Event& event, std::span<const std::uint32_t> rows, Beam beam);

} // namespace seedbed
