#pragma once

#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/stages/blocks/blocks.h"
#include "compute/stages/blocks/settings.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/booklet_tables.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/seeds_table.h"
#include "tests/compute/stages/grid/fixtures.h"

#include <numeric>

namespace seedbed::test {

struct PlacedHit {
    std::uint32_t row = 0;
    std::uint64_t id = 0;
    float x = 0;
    float y = 0;
    float z = 0;
};

/// One event in so many barrel rows.
inline Dataset barrelEvent(std::uint32_t rowCount, std::vector<PlacedHit> hits) {
    std::ranges::stable_sort(hits, {}, &PlacedHit::row);
    Dataset data;
    Event event{.layerStarts = {0}};
    for (std::uint32_t row = 0; row < rowCount; ++row) {
        data.layout.push_back({1, row, Axis::Z, -100, 100});
        data.otherAxis.push_back({1, row, Axis::R, 0, 300});
        event.layerStarts.push_back(event.layerStarts.back() + std::ranges::count(hits, row, &PlacedHit::row));
    }
    const auto column = [&]<class T>(T PlacedHit::* member) {
        std::vector<T> values(hits.size());
        std::ranges::transform(hits, values.begin(), member);
        return values;
    };
    event.hits = {{"hit_id", Column::narrowest(column(&PlacedHit::id))},
                  {"x", column(&PlacedHit::x)},
                  {"y", column(&PlacedHit::y)},
                  {"z", column(&PlacedHit::z)}};
    data.schema = event.hits.schema();
    addEvent(data, std::move(event));
    return data;
}

/// Gives every hit a random id, of up to `bits` bits and never repeated.
inline Dataset withShuffledIds(Dataset data, unsigned bits) {
    std::mt19937_64 random(bits);
    editEvents(data, [&](Event& event) {
        std::vector<std::uint64_t> ids(event.hits.rowCount());
        const unsigned ownBits = std::bit_width(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i)
            ids[i] = (random() >> (64 - bits) >> ownBits << ownBits) | i;
        std::ranges::shuffle(ids, random);
        event.hits.set("hit_id", bits > 32 ? Column(ids) : Column(std::vector<std::uint32_t>(ids.begin(), ids.end())));
    });
    data.schema = data.event(0)->hits.schema();
    return data;
}

/// Windows that find many chains among randomEvents.
inline Study wideLinks(std::int64_t bins = 5, std::int64_t phiBins = 9) {
    return gridOf(bins, phiBins)
        .set(settings::bookletMethod, Method::Links)
        .set(settings::rowGap, 1)
        .set(settings::linkPhi, 0.9)
        .set(settings::linkReach, 60)
        .set(settings::linkKink, 1.5);
}

template <class Backend>
Grid<Backend> gridOn(Backend& backend, const Dataset& data, const Study& study) {
    return buildGrid(backend, uploadHits(backend, data, {0, data.events.size()}),
                     uploadPlan(backend, planGrid(study, data)));
}

/// All that the Booklet stages give, back on the host.
struct BookletOutcome {
    std::map<std::string, Table> tables;
    Metrics metrics;
};

template <class Backend>
BookletOutcome outcomeOf(Backend& backend, const Grid<Backend>& grid, const FoundSeeds<Backend>& found,
                         const Dataset& data, const Study& study) {
    const Segments& segments = grid.hits.segments;
    const auto sorted = sortSeeds(backend, grid.hits, found, study);
    const auto schedule =
        dealBlocks(backend, sorted.residentLayerStarts, segments.eventCount(), blockRules(study, segments.layerCount));
    const auto index = indexTruth(backend, data, {0, data.events.size()});
    const auto match = matchSeeds(backend, index, ownersOfHits(backend, index, grid.hits), segments, sorted);
    const std::vector<bool> leftOut(data.events.size());
    Counts counts = hasTruth(data) ? byName(judgeParticles(index.events, match.counts, study, leftOut)) : Counts();
    counts["pairs"] = std::reduce(found.pairs.begin(), found.pairs.end());
    counts["triplets"] = std::reduce(found.triplets.begin(), found.triplets.end());
    counts["seeds"] = sorted.layerStarts.back();
    return {{{"seeds", download(backend, seedsTable(backend, grid, sorted, index, match, fieldOf(study)))},
             {"rows", rowsTable(segments, sorted.layerStarts)},
             {"blocks", blocksTable(backend, segments, schedule)},
             {"middles", middlesTable(backend, grid, found)},
             {"particles", particlesTable(index.events, match.counts, study, leftOut)},
             {"events", withSeedCounts({{"event", segments.eventNumbers}}, found, sorted)}},
            {jobs::booklet.stages(), counts}};
}

template <class Backend>
BookletOutcome bookletOn(Backend& backend, const Dataset& data, const Study& study) {
    const Grid<Backend> grid = gridOn(backend, data, study);
    return outcomeOf(backend, grid, findSeeds(backend, grid, data, study), data, study);
}

inline BookletOutcome referenceBooklet(const Dataset& data, const Study& study) {
    Host host;
    return bookletOn(host, data, study);
}

/// Empty if the two agree.
inline std::string differenceOf(const BookletOutcome& actual, const BookletOutcome& expected) {
    for (const auto& [name, table] : expected.tables)
        if (const auto difference = firstDifference(actual.tables.at(name), table))
            return name + ": " + *difference;
    return actual.metrics == expected.metrics ? "" : "the metrics differ";
}

/// How the device, in either loop shape, first differs from `expected`; empty if it does not, or if there is none.
inline std::string deviceDifference(const Dataset& data, const Study& study, const BookletOutcome& expected) {
    for (const Device* shaped : {deviceAsGpu(), deviceAsCpu()}) {
        if (!shaped)
            continue;
        Stream stream(*shaped);
        if (std::string difference = differenceOf(bookletOn(stream, data, study), expected); !difference.empty())
            return difference;
    }
    return {};
}

inline std::vector<std::uint64_t> integers(const Column& column) {
    std::vector<std::uint64_t> values(column.size());
    for (std::size_t row = 0; row < values.size(); ++row)
        values[row] = column.integer(row);
    return values;
}

using Integers = std::vector<std::uint64_t>;

inline Study studyOf(const std::filesystem::path& input) {
    return Study().set(settings::inputPaths, {input.string()});
}

} // namespace seedbed::test
