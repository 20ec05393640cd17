// Finds the hits that another program's results name, and makes sure that they are of this event.
#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/input/outside/result_file.h"

namespace seedbed {

struct ResultChecks {
    double millimetresInUnit = 1; ///< of the file's positions
    bool ofShapes = true;         ///< by those positions, or else by whether the lists are smooth
};

/// The row of Event::hits for each of EventLists::hits. Throws InputError.
std::vector<std::uint32_t> locateHits(const ResultFile& file, const EventLists& lists, const Dataset& data,
                                      const Event& event, ResultChecks checks);

} // namespace seedbed
