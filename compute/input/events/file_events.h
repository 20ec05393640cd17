#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/events/hit_source.h"
#include "compute/input/events/raw_event.h"

#include <set>

namespace seedbed {

/// What one file of hits and its side files say, apart from their events.
struct FileFacts {
    std::string format;
    std::vector<InputFile> files;
    /// The file gave the events their numbers. Otherwise several follow on from those of the sources before them.
    bool numbered = false;
    /// The numbers may start again in each job's file. If any two collide, all such events are numbered in sequence.
    bool followsOn = false;
    std::vector<std::uint64_t> runs; ///< each event's, if the file names them
    bool exactPositions = false;
    std::map<LayerKey, Axis> declaredLayers;
    std::vector<std::string> warnings;
};

struct FileEvents : FileFacts {
    std::vector<RawEvent> events;
    bool ofMeasurements = false; ///< ACTS's, which placeMeasurements completes
};

/// A column of lengths in `input.unit`, or of their squares, in mm.
Column inMillimetres(const Column& column, const Study& study, int power = 1);

/// The same columns after a `hit_id` that counts from 0.
Table withRowsAsHitIds(const Table& hits);

} // namespace seedbed
