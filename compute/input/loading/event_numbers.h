#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace seedbed {

/// What a source says of its events' numbers.
struct SourceNumbers {
    std::string name;
    std::vector<std::uint64_t> numbers; ///< one for each event
    std::vector<std::uint64_t> runs;    ///< the same, or none
    bool numbered = false;              ///< otherwise `numbers` only counts the events
    bool followsOn = false;
    std::optional<std::uint64_t> inName;
};

/// Gives every event a number of its own, and warns if that replaces the files' numbers. Throws InputError if two
/// sources hold the same event.
void numberEvents(std::span<SourceNumbers> sources, std::vector<std::string>& warnings);

} // namespace seedbed
