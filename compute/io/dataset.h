#pragma once

#include "compute/detector/layout.h"
#include "compute/table/table.h"
#include "kernels/polar.h"

namespace seedbed {

using shared::Beam;
struct Geometry;

/// Which particles made an event's hits.
struct Truth {
    /// `particle_id` (UInt64, rising), then Real `pt`, `eta`, `phi`, `charge`, `vz` and `vr`, which are NaN where the
    /// data does not give them. Every owner of a hit has a row, and so may particles that left no hit.
    Table particles;
    /// The hit in row h of Event::hits belongs to the rows of `particles` that stand, rising, in `owners` from
    /// ownerStarts[h] up to ownerStarts[h + 1]. A labelled hit without owners is noise.
    std::vector<std::uint32_t> ownerStarts;
    std::vector<std::uint32_t> owners;
    std::vector<std::uint8_t> labelled; ///< for each hit; 0 if the data says nothing of it
};

struct Event {
    std::uint64_t number = 0;
    /// `hit_id` (unsigned, never repeated), `x`, `y`, `z` (Real, finite, mm), then the input's other columns, with
    /// unsigned `volume_id`, `layer_id` and `module_id` where it names them. The rows are grouped by layer, and keep
    /// the input's order within one.
    Table hits;
    std::vector<std::uint32_t> layerStarts; ///< one for each layer of the layout, then the number of hits
    std::shared_ptr<const Truth> truth;     ///< null without truth
};

struct InputFile {
    std::string path;
    std::uint64_t bytes = 0;
    std::string checksum;
};

/// Everything that was read. It never changes, so threads share it freely.
struct Dataset {
    std::string format; ///< "TrackML", "ACTS", "VELO", "CSV", "geometry", "example:silicon" or "example:tpc"
    std::vector<InputFile> files;
    Schema schema; ///< of every event's hits
    Layout layout;
    Layout otherAxis; ///< the same layers, with their extents along the axis that they do not have
    Beam beam{};
    std::vector<Event> events;                ///< by rising number
    bool exactPositions = false;              ///< the simulation's own, so results are optimistic
    std::shared_ptr<const Geometry> geometry; ///< null without one
    std::vector<std::uint64_t> moduleHits;    ///< for each of the geometry's modules, over all events
    std::uint64_t hitsOffModule = 0;          ///< over all events
    std::vector<std::string> skipped;         ///< the error of each file that `input.skip_bad` left out
    std::vector<std::string> warnings;
    double readMs = 0;
};

/// Positions in Dataset::events, from `first` up to but not including `end`.
struct EventRange {
    std::size_t first = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - first; }
    bool operator==(const EventRange&) const = default;
};

} // namespace seedbed
