#pragma once

#include "compute/base/core/error.h"

#include <cstdint>

namespace seedbed {

/// The most that one file may hold once it is unpacked.
std::uint64_t mostFileBytes();

/// The most that so many packed bytes may stand for, in one file or in many.
std::uint64_t mostBytesFrom(std::uint64_t packedBytes);

/// Throws InputError if a file is past mostFileBytes().
void requireFileSize(std::uint64_t bytes, const Place& place);

/// Throws InputError if packed bytes stand for more than mostBytesFrom() them.
void requirePackingRatio(std::uint64_t packedBytes, std::uint64_t unpackedBytes, const Place& place);

} // namespace seedbed
