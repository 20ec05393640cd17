#pragma once

#include "compute/stages/grid/tables.h"
#include "tests/support/events.h"
#include "tests/support/test.h"

#include <random>

namespace seedbed::test {

/// Random events with so many hits in each layer, barrels and discs in turn, and columns of every width.
inline Dataset randomEvents(const std::vector<std::vector<std::uint32_t>>& layerSizes, unsigned seed = 1) {
    std::mt19937_64 random(seed);
    const auto coordinate = [&] { return static_cast<float>(random() % 2001) / 10 - 100; }; // often right on an edge
    Dataset data;
    for (std::uint64_t layer = 0; layer < layerSizes.front().size(); ++layer) {
        const Layer barrel{1, layer, Axis::Z, -100, 100};
        const Layer disc{1, layer, Axis::R, 10, 120};
        data.layout.push_back(layer % 2 == 0 ? barrel : disc);
        data.otherAxis.push_back(layer % 2 == 0 ? disc : barrel);
    }
    for (const std::vector<std::uint32_t>& sizes : layerSizes) {
        Event event{.number = (1ULL << 40) + data.events.size(), .layerStarts = {0}};
        for (const std::uint32_t size : sizes)
            event.layerStarts.push_back(event.layerStarts.back() + size);
        const std::uint32_t count = event.layerStarts.back();
        std::vector<std::uint32_t> ids(count);
        std::iota(ids.begin(), ids.end(), 0);
        event.hits.set("hit_id", ids);
        for (const char* name : {"x", "y", "z"}) {
            std::vector<float> values(count);
            std::ranges::generate(values, coordinate);
            event.hits.set(name, values);
        }
        std::vector<std::uint64_t> particles(count);
        std::ranges::generate(particles, std::ref(random));
        event.hits.set("particle_id", particles);
        addEvent(data, std::move(event));
    }
    data.schema = data.event(0)->hits.schema();
    return data;
}

inline Study gridOf(std::int64_t bins, std::int64_t phiBins) {
    return Study().set(settings::gridBins, bins).set(settings::gridPhiBins, phiBins);
}

/// All that a grid holds, back on the host.
struct GridOutcome {
    Table hits;
    Table cells;
    Table starts;
    OutsideCounts outside;
    Strategy strategy = Strategy::Auto;
};

template <class Backend>
GridOutcome buildOn(Backend& backend, const Dataset& data, const Study& study) {
    const Grid<Backend> grid = buildGrid(backend, uploadHits(backend, data, {0, data.events.size()}),
                                         uploadPlan(backend, planGrid(study, data)));
    const auto hits = hitsTable(backend, grid);
    return {download(backend, hits),
            download(backend, cellsTable(backend, grid, hits)),
            {{"start", backend.download(grid.cellStarts)}},
            grid.outside,
            grid.strategy};
}

/// Every way that the device can build a grid: a name, a strategy and a loop shape.
struct Way {
    const char* name;
    Strategy strategy;
    const Device* (*device)();
};
inline constexpr std::array<Way, 4> ways{{{"local", Strategy::Local, deviceAsGpu},
                                          {"mixed", Strategy::Mixed, deviceAsGpu},
                                          {"global", Strategy::Global, deviceAsGpu},
                                          {"serial", Strategy::Global, deviceAsCpu}}};

/// How the first way that disagrees with the reference does so; empty if all agree.
inline std::string disagreement(const Dataset& data, Study study, std::span<const Way> tried = ways) {
    Host host;
    const GridOutcome expected = buildOn(host, data, study);
    for (const Way& way : tried) {
        Stream stream(*way.device());
        const GridOutcome actual = buildOn(stream, data, study.set(settings::gridStrategy, way.strategy));
        for (const auto table : {&GridOutcome::starts, &GridOutcome::hits, &GridOutcome::cells})
            if (const auto difference = firstDifference(actual.*table, expected.*table))
                return way.name + (": " + *difference);
        if (actual.outside != expected.outside || actual.strategy != way.strategy)
            return way.name + std::string(": other figures");
    }
    return {};
}

} // namespace seedbed::test
