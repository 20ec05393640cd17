#include "compute/stages/grid/problems.h"

#include "compute/base/core/text.h"
#include "compute/stages/grid/strategy.h"
#include "compute/stages/grid/tables.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

using RangeEnd = Setting<std::optional<double>>;

std::uint64_t cellsPerLayerIn(const Study& study) {
    return study[settings::gridBins] * study[settings::gridPhiBins];
}

void checkRangeOrder(const Study& study, const RangeEnd& from, const RangeEnd& to, std::vector<Problem>& problems) {
    if (study[from] && study[to] && static_cast<float>(*study[from]) >= static_cast<float>(*study[to]))
        problems.push_back(
            {std::string(to.key), fmt::format("{} mm is not above {} = {} mm. Raise this, or lower that.", *study[to],
                                              from.key, *study[from])});
}

void checkGridMemory(const Study& study, const Dataset& data, const std::optional<DeviceInfo>& device,
                     std::uint64_t budgetBytes, std::vector<Problem>& problems) {
    const std::uint64_t mostHits = data.fullest ? data.fullest->hits.rowCount() : 0;
    const auto whyNot = [&](const Memory& memory) -> std::string {
        if (memory.deviceBytes > budgetBytes)
            return fmt::format("needs {} of memory, and {} is allowed", bytesText(memory.deviceBytes),
                               bytesText(budgetBytes));
        if (device && memory.largestBufferBytes > device->maxAllocationBytes)
            return fmt::format("needs a buffer of {}, and {} allows {}", bytesText(memory.largestBufferBytes),
                               device->name, bytesText(device->maxAllocationBytes));
        return memory.cells > mostInBatch ? fmt::format("is past the limit of {} cells", withCommas(mostInBatch)) : "";
    };
    const Memory memory = estimateGridMemory(study, data, 1, mostHits);
    if (const std::string why = whyNot(estimateGridMemory(study, data, 0, mostHits)); !why.empty()) {
        problems.push_back({"run.memory", fmt::format("An event of {} {}. Raise this limit, or use another device.",
                                                      counted(mostHits, "hit"), why)});
    } else if (const std::string reason = whyNot(memory); !reason.empty()) {
        const bool phiLarger = study[settings::gridPhiBins] > study[settings::gridBins];
        problems.push_back({phiLarger ? "grid.phi_bins" : "grid.bins",
                            fmt::format("The grid is too large: an event of {} × {} × {} cells {}. Use fewer bins{}.",
                                        counted(data.layout.size(), "layer"), withCommas(study[settings::gridBins]),
                                        withCommas(study[settings::gridPhiBins]), reason,
                                        memory.deviceBytes > budgetBytes ? ", or raise run.memory" : "")});
    }
}

void checkStrategy(const Study& study, const Dataset* data, const DeviceInfo& device, std::vector<Problem>& problems) {
    GridLoad load{.cellsPerLayer = cellsPerLayerIn(study)};
    for (const EventEntry& event : data ? std::span(data->events) : std::span<const EventEntry>())
        load.largestLayer = std::max<std::uint64_t>(load.largestLayer, event.largestLayer);
    const Strategy strategy = study[settings::gridStrategy];
    if (fits(strategy, load, device))
        return;
    const GridLoad capacity = capacityOf(strategy, device);
    const bool cells = load.cellsPerLayer > capacity.cellsPerLayer;
    problems.push_back(
        {"grid.strategy",
         fmt::format("On {}, {} fits at most {} in a layer into local memory, and here there are {}. Choose auto.",
                     device.name, settings::gridStrategy.choices[static_cast<std::size_t>(strategy)],
                     cells ? counted(capacity.cellsPerLayer, "cell") : counted(capacity.largestLayer, "hit"),
                     withCommas(cells ? load.cellsPerLayer : load.largestLayer))});
}

} // namespace

Memory estimateGridMemory(const Study& study, const Dataset& data, std::uint64_t events, std::uint64_t hits) {
    // Saturates far above any budget, so that the sums below cannot wrap.
    const auto cells =
        static_cast<std::uint64_t>(std::min(1.0 * events * data.layout.size() * cellsPerLayerIn(study), 0x1p56));
    const std::uint64_t edges = events == 0 ? 0 : data.layout.size() * (study[settings::gridBins] + 1);
    const std::uint64_t planes = planeCount(hitsSchema(data.schema));
    // Hits as read, moved or selected, sorted, and labelled; then the cells table and a sort's scratch.
    const std::uint64_t wordsPerHit = 4 * planes + planeCount(cellsSchema()) + 5;
    return {.deviceBytes = 4 * (cells + edges + hits * wordsPerHit),
            .hostBytes = 4 * hits * planes * 2, // the events with their truth, and their copy in pinned memory
            .largestBufferBytes = 4 * std::max({cells + 1, edges, hits * planes}),
            .cells = cells};
}

std::vector<Problem> findGridProblems(const Study& study, const Dataset* data, const std::optional<DeviceInfo>& device,
                                      std::uint64_t budgetBytes) {
    std::vector<Problem> problems;
    checkRangeOrder(study, settings::gridZMin, settings::gridZMax, problems);
    checkRangeOrder(study, settings::gridRMin, settings::gridRMax, problems);
    if (data)
        checkGridMemory(study, *data, device, budgetBytes, problems);
    if (device)
        checkStrategy(study, data, *device, problems);
    return problems;
}

} // namespace seedbed
