#pragma once

#include "compute/engine/run/run.h"

namespace seedbed {

/// All that decides the tables of a sharded run. Its shards agree in this, wherever and however each was computed.
struct RunIdentity {
    std::string version; ///< Seedbed's
    std::string command;
    std::size_t firstEvent = 0; ///< the whole run's positions
    std::size_t endEvent = 0;
    std::size_t shards = 0;
    std::vector<std::string> tables;
    std::map<std::string, std::string> settings; ///< the changed ones as TOML, but for `run.*`, paths and the layout
    std::string inputs;                          ///< a checksum of the files' names and contents
    std::string layout;                          ///< along each layer's own axis, as `input.layout` takes it
    std::string binnedLayout;                    ///< after `grid.axis` and the grid's ranges

    /// A checksum of the settings, the inputs and the layouts.
    std::string digest() const;
    bool operator==(const RunIdentity&) const = default;
};

/// The request must be valid, and cover the events of all the shards. Throws InputError if `misalign.file` is bad.
RunIdentity identifyRun(const RunRequest& request, std::size_t shards);
/// The same after a shard has run, with the `inputs` of its summary.
RunIdentity identifyRun(const RunRequest& request, std::span<const InputFile> inputs, std::size_t shards);

/// What two runs differ in, such as "grid.bins (64 against 32)".
std::string describeDifference(const RunIdentity& one, const RunIdentity& other);

} // namespace seedbed
