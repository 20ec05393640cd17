// Another program's seeds or tracks, as one file lists them.
#pragma once

#include "compute/input/experiments/open_table.h"
#include "compute/input/outside/result_columns.h"

#include <array>
#include <span>

namespace seedbed {

using HitPlace = std::array<float, 3>;

struct ListedHit {
    std::uint64_t id = 0;
    std::uint32_t line = 0;
};

/// The seeds or tracks of one event. Each is a list of at least one hit, in any order.
struct EventLists {
    std::optional<std::uint64_t> event; ///< nothing if no column gives it
    std::uint32_t line = 0;             ///< its first
    std::vector<std::uint64_t> ids;     ///< of the lists
    std::vector<float> weights;         ///< of the lists; NaN where the file has none
    std::vector<std::uint32_t> starts{0};
    std::vector<ListedHit> hits;  ///< list after list, and then those that the file puts on none
    std::vector<HitPlace> places; ///< for each of those, if the file gives positions

    std::size_t count() const { return ids.size(); }
};

struct ResultFile {
    InputFile source;
    bool ofMeasurements = false;
    std::vector<EventLists> events; ///< by rising number; just one without a column of events
    std::vector<std::string> warnings;

    std::uint64_t bytesHeld() const;
};

/// Throws InputError.
ResultFile readResultFile(const std::filesystem::path& path);

} // namespace seedbed
