#include "compute/stages/grid/tables.h"

namespace seedbed {

Schema hitsSchema(const Schema& hits) {
    Schema schema = labelledHitsSchema(hits);
    schema.insert(schema.begin() + 2, {"cell"});
    return schema;
}

Schema cellsSchema() {
    return hitsSchema({{"bin"}, {"phi_bin"}, {"start"}, {"count"}});
}

Schema eventsSchema(bool withSeedCounts) {
    Schema schema{{"event", ColumnType::UInt64}, {"hits"}, {"fullest_cell"}};
    for (const char* name : {"pairs", "triplets", "seeds"})
        schema.push_back({name, ColumnType::UInt64, !withSeedCounts});
    return schema;
}

Table hitsTable(Host& host, const Grid<Host>& grid) {
    std::vector<std::uint32_t> cells;
    for (std::size_t cell = 0; cell + 1 < grid.cellStarts.size(); ++cell)
        if (grid.cellStarts[cell + 1] > cells.size())
            cells.resize(grid.cellStarts[cell + 1], cell % grid.plan().cellsPerLayer());
    Table labelled = labelledHits(host, grid.hits);
    labelled.set("cell", std::move(cells));
    Table table;
    for (const Field& field : hitsSchema(grid.hits.table.schema()))
        table.set(field.name, labelled[field.name]);
    return table;
}

Table cellsTable(Host& /*host*/, const Grid<Host>& grid, const Table& hits) {
    const GridPlan& plan = grid.plan();
    const Segments& segments = grid.hits.segments;
    std::vector<std::uint32_t> firstHits, bins, phiBins, starts, counts;
    for (std::size_t i = 0; i + 1 < grid.cellStarts.size(); ++i) {
        const std::uint32_t first = grid.cellStarts[i];
        if (grid.cellStarts[i + 1] == first)
            continue;
        firstHits.push_back(first);
        bins.push_back(i % plan.cellsPerLayer() / plan.phi.count);
        phiBins.push_back(i % plan.phi.count);
        starts.push_back(first - segments.eventStart(i / plan.cellsPerLayer() / segments.layerCount));
        counts.push_back(grid.cellStarts[i + 1] - first);
    }
    return {{"event", hits["event"].gather(firstHits)},
            {"layer", hits["layer"].gather(firstHits)},
            {"cell", hits["cell"].gather(firstHits)},
            {"bin", std::move(bins)},
            {"phi_bin", std::move(phiBins)},
            {"start", std::move(starts)},
            {"count", std::move(counts)}};
}

Table layersTable(const Layout& layers) {
    std::vector<std::uint32_t> numbers, axes;
    std::vector<std::uint64_t> volumeIds, layerIds;
    std::vector<float> mins, maxes;
    for (const Layer& layer : layers) {
        numbers.push_back(numbers.size());
        volumeIds.push_back(layer.volumeId);
        layerIds.push_back(layer.layerId);
        axes.push_back(layer.axis == Axis::Z);
        mins.push_back(layer.min);
        maxes.push_back(layer.max);
    }
    // A fold reads the codes with the words of the schema, which is made before grid.axis has changed any layer.
    const auto words = std::make_shared<const Dictionary>(Dictionary{nameOf(Axis::R), nameOf(Axis::Z)});
    return {{"layer", numbers},     {"volume_id", volumeIds},
            {"layer_id", layerIds}, {"axis", Column::text(axes, words)},
            {"min", mins},          {"max", maxes}};
}

Table eventsTable(const Segments& segments, const Table& cells) {
    const auto counts = cells["count"].values<std::uint32_t>();
    std::vector<std::uint32_t> hits(segments.eventCount());
    std::vector<std::uint32_t> fullest(hits.size());
    std::size_t cell = 0;
    for (std::uint32_t event = 0; event < hits.size(); ++event) {
        hits[event] = segments.eventStart(event + 1) - segments.eventStart(event);
        for (std::uint32_t seen = 0; seen < hits[event]; seen += counts[cell++])
            fullest[event] = std::max(fullest[event], counts[cell]);
    }
    const Column empty =
        Column(std::vector<std::uint64_t>(hits.size())).withMissing(std::vector<std::uint8_t>(hits.size(), 1));
    return {{"event", segments.eventNumbers},
            {"hits", hits},
            {"fullest_cell", fullest},
            {"pairs", empty},
            {"triplets", empty},
            {"seeds", empty}};
}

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
