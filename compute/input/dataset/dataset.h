#pragma once

#include "compute/base/settings/layout.h"
#include "compute/base/table/table.h"
#include "compute/input/archives/input_file.h"
#include "compute/input/dataset/evidence.h"
#include "kernels/base/core/polar.h"

#include <stop_token>

namespace seedbed {

using shared::Beam;
class EventStore;
class Study;
struct Geometry;
struct Preset;

/// Which particles made an event's hits.
struct Truth {
    /// `particle_id` (UInt64, rising), then Real `pt`, `eta`, `phi`, `charge`, `vz` and `vr`, which are NaN where
    /// neither the data nor the hits give them. Every owner of a hit has a row, and so may particles that left no hit.
    /// Further Real columns are there if the data has them: `vx` and `vy` from the beam, `nhits`, and VELO's
    /// categories.
    Table particles;
    /// The hit in row h of Event::hits belongs to the rows of `particles` that stand, rising, in `owners` from
    /// ownerStarts[h] up to ownerStarts[h + 1]. A labelled hit without owners is noise.
    std::vector<std::uint32_t> ownerStarts;
    std::vector<std::uint32_t> owners;
    std::vector<std::uint8_t> labelled; ///< for each hit; 0 if the data says nothing of it
    /// For each particle, in 1/mm; NaN unless its hits had to supply a value, and empty if none did. Its pT waits for
    /// the field, which is a later stage's setting.
    std::vector<float> curvatures;
    EventEvidence evidence;
    std::vector<float> weights; ///< for each hit, from the truth's `weight` column; empty without one
};

struct Event {
    std::uint64_t number = 0;
    /// `hit_id` (unsigned, never repeated), `x`, `y`, `z` (Real, finite, mm), then the input's other columns, with
    /// unsigned `volume_id`, `layer_id` and `module_id` where it names them. The rows are grouped by layer, and keep
    /// the input's order within one.
    Table hits;
    std::vector<std::uint32_t> layerStarts; ///< one for each layer of the layout, then the number of hits
    std::shared_ptr<const Truth> truth;     ///< null without truth

    /// Otherwise all hits share one layer, and where a particle's layers are counted, each hit stands for one.
    bool hasLayers() const { return hits.find("layer_id") || hits.find("volume_id"); }
};

/// What is known of an event without reading it.
struct EventEntry {
    std::uint64_t number = 0;
    std::uint32_t hitCount = 0;
    std::uint32_t largestLayer = 0; ///< in hits
    std::uint32_t particleCount = 0;
    bool hasTruth = false;
    bool givesPt = false; ///< of some particle, as with the next two
    bool givesEta = false;
    bool givesVertex = false;
    EventEvidence evidence;
};

/// Positions in Dataset::events, from `first` up to but not including `end`.
struct EventRange {
    std::size_t first = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - first; }
    bool operator==(const EventRange&) const = default;
};

/// An indexed input, whose events are read when they are asked for. It never changes, so threads share it freely.
struct Dataset {
    std::string format; ///< such as "TrackML", "CSV", "geometry" or "example:silicon"; presets fit by it
    std::vector<InputFile> files;
    std::vector<EventRange> eventsOfFiles; ///< for each, those from its first to its last; all for the geometry's
    Schema schema;                         ///< of every event's hits
    Layout layout;
    Layout otherAxis; ///< the same layers, with their extents along the axis that they do not have
    Beam beam{};
    std::vector<EventEntry> events;               ///< by rising number
    std::vector<std::uint64_t> layerHits;         ///< for each layer, over all events
    std::shared_ptr<const Event> fullest;         ///< kept at hand for validation; null without events
    std::vector<std::uint32_t> labelledInFullest; ///< for each layer; empty if that event has no truth
    std::shared_ptr<EventStore> store;
    Evidence evidence;
    std::shared_ptr<const Preset> ownPreset; ///< that `seedbed simulate` left beside the files; else null
    bool firstLook = false;      ///< it holds only the first file of a large input, to be shown while the rest is read
    bool exactPositions = false; ///< the simulation's own, so results are optimistic
    std::shared_ptr<const Geometry> geometry; ///< null without one
    std::vector<std::uint64_t> moduleHits;    ///< for each of the geometry's modules, over all events
    std::uint64_t hitsOffModule = 0;          ///< over all events
    std::vector<std::string> skipped;         ///< the error of each file that `input.skip_bad` left out
    std::vector<std::string> warnings;
    double readMs = 0;

    /// From memory, the column cache or its file. It costs nothing while someone else holds the same event.
    /// Throws InputError if the file has changed since it was indexed.
    std::shared_ptr<const Event> event(std::size_t position) const;
    /// The same for several, on all cores.
    std::vector<std::shared_ptr<const Event>> fetch(EventRange range, const std::stop_token& stop = {}) const;
};

std::uint64_t countHits(const Dataset& data, EventRange events);

Beam beamOf(const Study& study);

EventEntry entryOf(const Event& event);

/// Sets Dataset::fullest, and what is counted in it. The events must be in the store.
void keepFullestEvent(Dataset& data);

/// Makes these the dataset's events, and keeps them in memory.
void holdEvents(Dataset& data, std::vector<Event> events);

} // namespace seedbed
