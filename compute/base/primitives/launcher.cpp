#include "compute/base/primitives/launcher.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace seedbed::primitives {

Runs Launcher::split(std::uint64_t count, std::uint64_t shortestRun) const {
    const std::uint64_t itemsInStep = 8ULL * tuning.groupSize;
    const std::uint64_t length = roundUp(std::max(divideUp(count, tuning.mostRuns), shortestRun), itemsInStep);
    return {length, static_cast<std::uint32_t>(divideUp(count, length))};
}

std::string Launcher::defines(WordType word) const {
    return defines(word, {tuning.groupSize, 1});
}

std::string Launcher::defines(WordType word, WorkTile tile) const {
    return fmt::format("-DWORD={} -DWORD_BITS={} -DGROUP_SIZE={} -DITEMS_PER_WORK_ITEM={}", word.name, word.bits,
                       tile.groupSize, tile.itemsPerWorkItem);
}

Kernel Launcher::reduceKernel(WordType word, WordType total, std::string_view operation) const {
    return {"base/primitives/reduce.cl", "reduceRuns",
            fmt::format("{} -DTOTAL={} -DREDUCE_{}=1", defines(word), total.name, operation)};
}

void requirePositionsFit(std::uint64_t count) {
    constexpr std::uint64_t most = std::numeric_limits<std::uint32_t>::max();
    if (count > most)
        throw InputError(fmt::format("The job has {} rows to sort or select at once, and the limit is {}",
                                     withCommas(count), withCommas(most)),
                         "Use less data");
}

} // namespace seedbed::primitives
