#include "compute/primitives/compact.h"

#include "compute/primitives/runs.h"

#include <numeric>

namespace seedbed {

Buffer<std::uint32_t> compact(Stream& stream, const Buffer<std::uint32_t>& flags) {
    const std::uint64_t count = flags.size();
    const auto runs = primitives::splitIntoRuns(stream.info(), count);
    const Shape shape = Shape::groups(runs.count, 1);
    const auto kept = stream.allocate<std::uint32_t>(runs.count);
    stream.launch({"compact_serial.cl", "countFlags", ""}, shape, flags, count, runs.length, kept);
    const std::vector<std::uint32_t> counts = stream.download(kept);
    auto positions = stream.allocate<std::uint32_t>(std::reduce(counts.begin(), counts.end()));
    stream.launch({"compact_serial.cl", "listFlags", ""}, shape, flags, count, runs.length, kept, positions);
    return positions;
}

std::vector<std::uint32_t> compact(Host& /*host*/, const std::vector<std::uint32_t>& flags) {
    std::vector<std::uint32_t> positions;
    for (std::size_t i = 0; i < flags.size(); ++i)
        if (flags[i] != 0)
            positions.push_back(static_cast<std::uint32_t>(i));
    return positions;
}

} // namespace seedbed
