#include "compute/stages/blocks/blocks.h"

#include "compute/base/core/text.h"
#include "compute/stages/blocks/settings.h"
#include "compute/stages/seeding/booklet_tables.h"

#include <fmt/core.h>

namespace seedbed {

std::vector<Problem> findBlockProblems(const Study& study) {
    std::vector<Problem> problems;
    const std::int64_t threads = study[settings::bookletThreads];
    if (study[settings::bookletMemoryThreads] >= threads)
        problems.push_back({std::string(settings::bookletMemoryThreads.key),
                            fmt::format("This leaves none of a block's {} to take a seed. Lower it, or raise {}.",
                                        counted(threads, "thread"), settings::bookletThreads.key)});
    const std::int64_t blocks = study[settings::bookletBlocks];
    if (study[settings::bookletFixedBlocks] > blocks)
        problems.push_back({std::string(settings::bookletFixedBlocks.key),
                            fmt::format("This is more than the {} that are launched. Lower it, or raise {}.",
                                        counted(blocks, "block"), settings::bookletBlocks.key)});
    return problems;
}

BlockRules blockRules(const Study& study, std::uint32_t layerCount) {
    const std::int64_t blocks = study[settings::bookletBlocks];
    const std::int64_t size = study[settings::bookletThreads] - study[settings::bookletMemoryThreads];
    return {.layerCount = layerCount,
            .blockSize = static_cast<std::uint32_t>(size),
            .layerStep = static_cast<std::uint32_t>(study[settings::bookletRowStep]),
            .blockCount = static_cast<std::uint32_t>(blocks),
            .fixedCount = static_cast<std::uint32_t>(study[settings::bookletFixedBlocks].value_or(blocks))};
}

BlockSchedule<Host> dealBlocks(Host& /*host*/, const std::vector<std::uint32_t>& layerStarts, std::uint32_t eventCount,
                               const BlockRules& rules) {
    BlockSchedule<Host> schedule{rules};
    for (std::size_t event = 0; event < eventCount; ++event) {
        const std::size_t lastFixed = schedule.blocks.size() + rules.fixedCount;
        std::uint32_t dealt = 0;
        std::uint32_t waiting = 0;
        for (std::uint32_t layer = 0; layer < rules.layerCount; ++layer) {
            waiting +=
                layerStarts[event * rules.layerCount + layer + 1] - layerStarts[event * rules.layerCount + layer];
            const bool endsStep = (layer + 1) % rules.layerStep == 0 || layer + 1 == rules.layerCount;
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

BlockSchedule<Stream> dealBlocks(Stream& stream, const Buffer<std::uint32_t>& layerStarts, std::uint32_t eventCount,
                                 const BlockRules& rules) {
    BlockSchedule<Stream> schedule{rules, stream.zeros<SeedBlock>(std::size_t{eventCount} * rules.blockCount),
                                   stream.allocate<std::uint32_t>(eventCount)};
    stream.launch({"stages/blocks/blocks.cl", "dealBlocks"}, Shape::items(eventCount), rules, eventCount, layerStarts,
                  schedule.blocks, schedule.firstDynamic);
    return schedule;
}

Schema blocksSchema() {
    return {{"event", ColumnType::UInt64}, {"block"}, {"start"}, {"count"}, {"first_dynamic"}};
}

template <class Backend>
Table blocksTable(Backend& backend, const Segments& segments, const BlockSchedule<Backend>& schedule) {
    std::vector<std::uint32_t> starts, counts, firstDynamic;
    for (const SeedBlock& block : backend.download(schedule.blocks)) {
        starts.push_back(block.start);
        counts.push_back(block.count);
    }
    for (const std::uint32_t ofEvent : backend.download(schedule.firstDynamic))
        firstDynamic.resize(firstDynamic.size() + schedule.rules.blockCount, ofEvent);
    Table table = numberedInEvents(segments, "block", schedule.rules.blockCount);
    table.set("start", std::move(starts));
    table.set("count", std::move(counts));
    table.set("first_dynamic", std::move(firstDynamic));
    return table;
}

template Table blocksTable(Host&, const Segments&, const BlockSchedule<Host>&);
template Table blocksTable(Stream&, const Segments&, const BlockSchedule<Stream>&);

} // namespace seedbed
