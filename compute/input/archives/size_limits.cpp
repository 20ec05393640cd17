#include "compute/input/archives/size_limits.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

constexpr std::uint64_t mostUnpackingRatio = 100; // tables of hits reach about 4
constexpr std::uint64_t unpackedAtAnyRatio = 64 << 20;

} // namespace

std::uint64_t mostFileBytes() {
    // A table can take four times the memory of its text.
    return std::min<std::uint64_t>(hostMemoryBytes() / 8, 8ULL << 30);
}

std::uint64_t mostBytesFrom(std::uint64_t packedBytes) {
    return std::max(unpackedAtAnyRatio, mostUnpackingRatio * packedBytes);
}

void requireFileSize(std::uint64_t bytes, const Place& place) {
    if (bytes > mostFileBytes())
        throw InputError(place, fmt::format("holds more than the limit of {}", bytesText(mostFileBytes())),
                         "Split it into smaller files");
}

void requirePackingRatio(std::uint64_t packedBytes, std::uint64_t unpackedBytes, const Place& place) {
    if (unpackedBytes > mostBytesFrom(packedBytes))
        throw InputError(place,
                         fmt::format("unpacks to more than the limit of {} times its size, which no table of hits does",
                                     mostUnpackingRatio),
                         "If it is sound, unpack it first");
}

} // namespace seedbed
