#include "compute/stages/grid/occupancy.h"

namespace seedbed {

std::vector<Occupancy> measureOccupancy(const Table& cells, std::size_t eventCount, std::size_t layerCount,
                                        std::uint32_t cellsPerLayer) {
    const auto layers = cells["layer"].values<std::uint32_t>();
    const auto counts = cells["count"].values<std::uint32_t>();
    std::vector<std::vector<std::uint64_t>> tallies(layerCount);
    for (std::size_t row = 0; row < counts.size(); ++row) {
        std::vector<std::uint64_t>& tally = tallies[layers[row]];
        if (counts[row] >= tally.size())
            tally.resize(counts[row] + 1);
        ++tally[counts[row]];
    }

    std::vector<Occupancy> occupancies(layerCount + 1);
    for (std::size_t layer = 0; layer < layerCount; ++layer) {
        for (Occupancy* occupancy : {&occupancies[layer], &occupancies.back()}) {
            occupancy->cells += eventCount * cellsPerLayer;
            for (std::uint32_t hits = 1; hits < tallies[layer].size(); ++hits) {
                if (const std::uint64_t count = tallies[layer][hits]; count > 0) {
                    occupancy->hits += hits * count;
                    occupancy->occupiedCells += count;
                    occupancy->fullestCell = std::max(occupancy->fullestCell, hits);
                    occupancy->cellsByHits[hits] += count;
                }
            }
        }
    }
    return occupancies;
}

} // namespace seedbed
