#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed {

constexpr std::size_t mostShards = 1'000'000;

/// Part `index`, from 0, of a run that is cut into `count`.
struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    /// Its share of the run's events. The shares follow one another, differ by one event at most, and may be empty.
    EventRange eventsOf(EventRange run) const {
        return {run.first + run.size() * index / count, run.first + run.size() * (index + 1) / count};
    }
};

/// Reads I/N. Throws InputError.
Shard parseShard(std::string_view text);

/// Rising indices as "0-3,7", which is how Slurm takes an array's too.
std::string indexRanges(std::span<const std::size_t> indices);

} // namespace seedbed
