#pragma once

#include "compute/input/archives/archive.h"
#include "compute/input/archives/unpacked_stream.h"

namespace seedbed {

/// Where the members of a tar file lie in its unpacked bytes.
struct TarIndex {
    Archive::Members members;
    /// Streams to fork, by their positions, with one at or shortly before each member. Empty if streams cannot fork.
    std::map<std::uint64_t, std::unique_ptr<UnpackedStream>> entrances;
};

/// The position of a link to something that is no file in the archive.
constexpr std::uint64_t tarBrokenLink = ~std::uint64_t{0};

/// The memory that one entrance takes at most.
constexpr std::uint64_t tarEntranceBytes = 40 << 10;

/// Goes through the whole file once, and so checks its checksums. Throws InputError if it is damaged or past a limit.
TarIndex indexTar(const OpenFile& file);

} // namespace seedbed
