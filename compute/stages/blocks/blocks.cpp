#include "compute/stages/blocks/blocks.h"

#include "compute/stages/blocks/settings.h"

namespace seedbed {

BlockRules blockRules(const Study& study, std::uint32_t rowCount) {
    const std::int64_t blocks = study[settings::bookletBlocks];
    const std::int64_t size = study[settings::bookletThreads] - study[settings::bookletMemoryThreads];
    return {.rowCount = rowCount,
            .blockSize = static_cast<std::uint32_t>(size),
            .rowStep = static_cast<std::uint32_t>(study[settings::bookletRowStep]),
            .blockCount = static_cast<std::uint32_t>(blocks),
            .fixedCount = static_cast<std::uint32_t>(study[settings::bookletFixedBlocks].value_or(blocks))};
}

BlockSchedule<Host> dealBlocks(Host& /*host*/, const std::vector<std::uint32_t>& rowStarts, std::uint32_t eventCount,
                               const BlockRules& rules) {
    BlockSchedule<Host> schedule;
    for (std::size_t event = 0; event < eventCount; ++event) {
        const std::size_t lastFixed = schedule.blocks.size() + rules.fixedCount;
        std::uint32_t dealt = 0;
        std::uint32_t waiting = 0;
        for (std::uint32_t row = 0; row < rules.rowCount; ++row) {
            waiting += rowStarts[event * rules.rowCount + row + 1] - rowStarts[event * rules.rowCount + row];
            const bool endsStep = (row + 1) % rules.rowStep == 0 || row + 1 == rules.rowCount;
            while (waiting >= (endsStep ? 1 : rules.blockSize) && schedule.blocks.size() < lastFixed) {
                const std::uint32_t count = std::min(waiting, rules.blockSize);
                schedule.blocks.push_back({dealt, count});
                dealt += count;
                waiting -= count;
            }
        }
        schedule.blocks.resize((event + 1) * rules.blockCount);
        schedule.firstDynamic.push_back(dealt);
    }
    return schedule;
}

BlockSchedule<Stream> dealBlocks(Stream& stream, const Buffer<std::uint32_t>& rowStarts, std::uint32_t eventCount,
                                 const BlockRules& rules) {
    BlockSchedule<Stream> schedule{stream.zeros<SeedBlock>(std::size_t{eventCount} * rules.blockCount),
                                   stream.allocate<std::uint32_t>(eventCount)};
    stream.launch({"stages/blocks/blocks.cl", "dealBlocks"}, Shape::items(eventCount), rules, eventCount, rowStarts,
                  schedule.blocks, schedule.firstDynamic);
    return schedule;
}

} // namespace seedbed
