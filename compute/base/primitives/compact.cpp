#include "compute/base/primitives/compact.h"

#include "compute/base/primitives/launcher.h"

#include <numeric>

namespace seedbed {

Buffer<std::uint32_t> primitives::Launcher::compact(const Buffer<std::uint32_t>& flags) const {
    const std::uint64_t count = flags.size();
    requirePositionsFit(count);
    const Runs runs = split(count, tuning.shortestRun);
    const auto keptInRun = reduceRuns<std::uint32_t>(flags, runs, "COUNT");
    const std::vector<std::uint32_t> kept = stream.download(keptInRun);
    auto positions = stream.allocate<std::uint32_t>(std::reduce(kept.begin(), kept.end()));
    if (!positions.empty())
        stream.launch({tuning.family == KernelFamily::Serial ? "base/primitives/compact_serial.cl"
                                                             : "base/primitives/compact_groups.cl",
                       "listFlags", defines(wordType<std::uint32_t>)},
                      shapeOf(runs), flags, count, runs.length, keptInRun, positions);
    return positions;
}

Buffer<std::uint32_t> compact(Stream& stream, const Buffer<std::uint32_t>& flags) {
    return primitives::Launcher(stream).compact(flags);
}

std::vector<std::uint32_t> compact(Host& /*host*/, const std::vector<std::uint32_t>& flags) {
    primitives::requirePositionsFit(flags.size());
    std::vector<std::uint32_t> positions;
    for (std::size_t i = 0; i < flags.size(); ++i)
        if (flags[i] != 0)
            positions.push_back(static_cast<std::uint32_t>(i));
    return positions;
}

} // namespace seedbed
