#pragma once

#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplets.h"
#include "tests/support/events.h"
#include "tests/support/test.h"

#include <numbers>
#include <numeric>
#include <random>

namespace seedbed::test::triplets {

struct Hit {
    std::uint32_t layer = 0;
    float x = 0;
    float y = 0;
    float z = 0;
    std::uint64_t id = 0;
};
using HitList = std::vector<Hit>;
using Ids = std::array<std::uint64_t, 3>;

constexpr std::array<double, 6> barrelRadii{32, 54, 72, 116, 140, 172};
constexpr std::array<double, 4> discPlaces{-600, -420, 420, 600};

/// Events in a detector of six barrels and four discs. The hits need not lie on their layers.
inline Dataset eventsOf(std::vector<HitList> events) {
    Dataset data;
    for (std::uint64_t layer = 0; layer < barrelRadii.size() + discPlaces.size(); ++layer) {
        const Layer barrel{1, layer, Axis::Z, -400, 400};
        const Layer disc{1, layer, Axis::R, 30, 180};
        data.layout.push_back(layer < barrelRadii.size() ? barrel : disc);
        data.otherAxis.push_back(layer < barrelRadii.size() ? disc : barrel);
    }
    for (HitList& hits : events) {
        std::ranges::stable_sort(hits, {}, &Hit::layer);
        const auto column = [&]<class T>(T Hit::* member) {
            std::vector<T> values(hits.size());
            std::ranges::transform(hits, values.begin(), member);
            return values;
        };
        Event event{.number = data.events.size()};
        event.hits = {{"hit_id", Column::narrowest(column(&Hit::id))},
                      {"x", column(&Hit::x)},
                      {"y", column(&Hit::y)},
                      {"z", column(&Hit::z)}};
        for (std::uint32_t layer = 0; layer <= data.layout.size(); ++layer)
            event.layerStarts.push_back(std::ranges::lower_bound(hits, layer, {}, &Hit::layer) - hits.begin());
        addEvent(data, std::move(event));
    }
    data.schema = data.event(0)->hits.schema();
    return data;
}

/// Numbers the hits in a random order, so that ids and rows disagree.
inline HitList withIds(HitList hits, unsigned seed = 1) {
    std::shuffle(hits.begin(), hits.end(), std::mt19937(seed));
    for (std::size_t i = 0; i < hits.size(); ++i)
        hits[i].id = i;
    return hits;
}

/// The smeared hits of tracks that leave the beam within `spread` of the seam at φ = π.
inline HitList trackHits(std::size_t trackCount, double spread, unsigned seed = 1) {
    std::mt19937 random(seed);
    const auto within = [&](double most) { return most * (random() / 0x1p31 - 1); };
    HitList hits;
    for (std::size_t track = 0; track < trackCount; ++track) {
        const double phi = std::numbers::pi + within(spread);
        const double curvature = within(7e-4);
        const double cotTheta = std::sinh(within(2.4));
        const double vertex = within(60);
        const auto addHit = [&](std::uint32_t layer, double r) {
            const double turn = std::asin(r * curvature);
            hits.push_back({layer, static_cast<float>(r * std::cos(phi + turn) + within(0.05)),
                            static_cast<float>(r * std::sin(phi + turn) + within(0.05)),
                            static_cast<float>(vertex + cotTheta * turn / curvature + within(0.1))});
        };
        for (std::uint32_t i = 0; i < barrelRadii.size(); ++i)
            if (std::abs(vertex + cotTheta * barrelRadii[i]) < 410)
                addHit(i, barrelRadii[i] + within(1.5));
        for (std::uint32_t i = 0; i < discPlaces.size(); ++i)
            if (const double r = (discPlaces[i] - vertex) / cotTheta; r > 28 && r < 210)
                addHit(barrelRadii.size() + i, r);
    }
    return withIds(hits, seed);
}

/// Gives every event a column.
template <class Make>
Dataset withColumn(Dataset data, const std::string& name, const Make& valueAt) {
    editEvents(data, [&](Event& event) {
        std::vector<decltype(valueAt(0))> values(event.hits.rowCount());
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = valueAt(row);
        event.hits.set(name, values);
    });
    data.schema = data.event(0)->hits.schema();
    return data;
}

/// A study from words such as "booklet.min_pt=1".
inline Study studyWith(std::initializer_list<std::string_view> assignments, Study study = {}) {
    for (const std::string_view assignment : assignments)
        study.setText(assignment.substr(0, assignment.find('=')), assignment.substr(assignment.find('=') + 1));
    return study;
}

/// The hits have no resolution, so scattering alone limits a kink.
inline Study withExactHits(Study study = {}) {
    return study.set(settings::varianceR, 0).set(settings::varianceZ, 0);
}

/// What a search found, by hit ids and in their order, so that it does not depend on the grid.
struct Outcome {
    Table seeds;
    Table middles;
    Table events;

    std::vector<Ids> seedIds() const {
        std::vector<Ids> ids(seeds.rowCount());
        for (std::size_t i = 0; i < ids.size(); ++i)
            ids[i] = {seeds["bottom"].integer(i), seeds["middle"].integer(i), seeds["top"].integer(i)};
        return ids;
    }
    std::uint64_t pairs(std::size_t event = 0) const { return events["pairs"].integer(event); }
    std::uint64_t triplets(std::size_t event = 0) const { return events["triplets"].integer(event); }

    /// Empty if there is none.
    std::string differenceFrom(const Outcome& expected) const {
        for (const auto table : {&Outcome::middles, &Outcome::events, &Outcome::seeds})
            if (const auto difference = firstDifference(this->*table, expected.*table))
                return *difference;
        return {};
    }
};

template <class Backend>
Grid<Backend> gridFor(Backend& backend, const Dataset& data, const Study& study) {
    return buildGrid(backend, uploadHits(backend, data, {0, data.events.size()}),
                     uploadPlan(backend, planGrid(study, data)));
}

template <class Backend>
Outcome searchOn(Backend& backend, const Dataset& data, const Study& study) {
    const Grid<Backend> grid = gridFor(backend, data, study);
    const FoundSeeds<Backend> found = findTriplets(backend, grid, deriveTripletCuts(study));
    const Column ids = download(backend, grid.hits.table)["hit_id"];
    const std::vector<std::uint32_t>& starts = grid.hits.segments.starts;
    const auto key = [&](std::uint32_t row) {
        return std::pair((std::ranges::upper_bound(starts, row) - starts.begin() - 1) / data.layout.size(),
                         ids.integer(row));
    };
    std::vector<Seed> seeds = backend.download(found.seeds);
    std::ranges::sort(seeds, {},
                      [&](const Seed& one) { return std::array{key(one.bottom), key(one.middle), key(one.top)}; });
    const auto column = [&]<class T>(T Seed::* member) {
        std::vector<T> values(seeds.size());
        std::ranges::transform(seeds, values.begin(), member);
        return values;
    };
    std::vector<std::uint32_t> rows(ids.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::sort(rows, {}, key);
    const Table middles{{"hit_id", ids},
                        {"is_middle", backend.download(found.middles.isMiddle)},
                        {"bottom_pairs", backend.download(found.middles.bottomPairs)},
                        {"top_pairs", backend.download(found.middles.topPairs)},
                        {"triplets", backend.download(found.middles.triplets)}};
    return {{{"bottom", ids.gather(column(&Seed::bottom))},
             {"middle", ids.gather(column(&Seed::middle))},
             {"top", ids.gather(column(&Seed::top))},
             {"length", column(&Seed::length)},
             {"weight", column(&Seed::weight)},
             {"pt", column(&Seed::pt)},
             {"d0", column(&Seed::d0)}},
            middles.gather(rows),
            {{"pairs", found.pairs}, {"triplets", found.triplets}}};
}

inline Outcome reference(const Dataset& data, const Study& study = {}) {
    Host host;
    return searchOn(host, data, study);
}

/// How the device, in either loop shape, differs from what is expected; empty if it does not, or there is no device.
inline std::string deviceDiffers(const Dataset& data, const Study& study, const Outcome& expected) {
    if (!device())
        return {};
    for (const auto& [name, shaped] :
         {std::pair("serial: ", deviceAsCpu()), std::pair("work-groups: ", deviceAsGpu())}) {
        Stream stream(*shaped);
        if (const std::string difference = searchOn(stream, data, study).differenceFrom(expected); !difference.empty())
            return name + difference;
    }
    return {};
}

} // namespace seedbed::test::triplets

/// Declares `found` as what the reference finds, and fails unless the device finds the same.
#define SEARCH_EVERYWHERE(found, data, study)                                                                          \
    const seedbed::test::triplets::Outcome found = seedbed::test::triplets::reference(data, study);                    \
    QCOMPARE(QString::fromStdString(seedbed::test::triplets::deviceDiffers(data, study, found)), "")
