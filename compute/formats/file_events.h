#pragma once

#include "compute/formats/input_files.h"
#include "compute/formats/raw_event.h"
#include "compute/study/study.h"

#include <set>

namespace seedbed {

/// What one file of hits and its side files hold.
struct FileEvents {
    std::string format;
    std::vector<InputFile> files;
    std::vector<RawEvent> events;
    bool numbered = false; ///< an event column gave the events their numbers
    bool exactPositions = false;
    std::map<LayerKey, Axis> declaredLayers;
    std::vector<std::string> warnings;
};

/// A column of lengths in `input.unit`, or of their squares, in mm.
Column inMillimetres(const Column& column, const Study& study, int power = 1);

/// The same columns after a `hit_id` that counts from 0.
Table withRowsAsHitIds(const Table& hits);

} // namespace seedbed
