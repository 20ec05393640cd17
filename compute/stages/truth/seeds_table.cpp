#include "compute/stages/truth/seeds_table.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/parallel.h"
#include "compute/base/primitives/numbers.h"
#include "compute/stages/seeding/booklet_tables.h"
#include "kernels/stages/seeding/perigee.h"

namespace seedbed {
namespace {

using shared::Perigee;

std::vector<Perigee> perigeesOf(const Grid<Host>& grid, const SortedSeeds<Host>& sorted, float fieldTesla) {
    const auto along = [&](const char* axis) { return grid.hits.table[axis].values<float>().data(); };
    const float *x = along("x"), *y = along("y"), *z = along("z");
    const std::uint32_t* nextInChain = sorted.nextInChain.empty() ? nullptr : sorted.nextInChain.data();
    std::vector<Perigee> perigees(sorted.seeds.size());
    constexpr std::size_t seedsInTask = 8192; // enough to repay the start of a thread
    parallelForRuns(perigees.size(), seedsInTask, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            perigees[i] = shared::perigeeOfSeed(sorted.seeds[i], nextInChain, x, y, z, grid.plan().beam, fieldTesla);
    });
    return perigees;
}

} // namespace

Schema seedsSchema(const Schema& hits) {
    using enum ColumnType;
    const ColumnType id = hitIdType(hits);
    return {{"event", UInt64},
            {"row", UInt32},
            {"bottom", id},
            {"middle", id},
            {"top", id},
            {"length", UInt32},
            {"weight", Real},
            {"pt", Real},
            {"eta", Real},
            {"phi", Real},
            {"d0", Real},
            {"z0", Real},
            {"is_true", Flag, true},
            {"particle_id", UInt64, true},
            {"charge", Real}};
}

Table seedsTable(Host& /*host*/, const Grid<Host>& grid, const SortedSeeds<Host>& sorted, const TruthIndex<Host>& index,
                 const SeedMatch<Host>& match, double fieldTesla) {
    const Segments& segments = grid.hits.segments;
    std::vector<std::uint32_t> segmentOfSeed;
    for (std::uint32_t segment = 0; segment < segments.count(); ++segment)
        segmentOfSeed.resize(sorted.layerStarts[segment + 1], segment);
    const Table places = numberedInEvents(segments, "row", segments.layerCount).gather(segmentOfSeed);
    const auto idsOf = [&](std::uint32_t Seed::* hit) {
        return grid.hits.table["hit_id"].gather(mapped(sorted.seeds, hit));
    };
    const std::vector<Perigee> perigees = perigeesOf(grid, sorted, static_cast<float>(fieldTesla));

    const std::size_t count = sorted.seeds.size();
    std::vector<std::uint32_t> isTrue(count);
    std::vector<std::uint64_t> particleIds(count);
    std::vector<std::uint8_t> unknown(count), ownerless(count);
    for (std::size_t i = 0; i < count; ++i) {
        isTrue[i] = match.kinds[i] == shared::TrueMatch;
        particleIds[i] = isTrue[i] ? index.particleIds[match.particles[i]] : 0;
        unknown[i] = match.kinds[i] == shared::UnknownMatch;
        ownerless[i] = !isTrue[i];
    }
    return {{"event", places["event"]},
            {"row", places["row"]},
            {"bottom", idsOf(&Seed::bottom)},
            {"middle", idsOf(&Seed::middle)},
            {"top", idsOf(&Seed::top)},
            {"length", mapped(sorted.seeds, &Seed::length)},
            {"weight", mapped(sorted.seeds, &Seed::weight)},
            {"pt", mapped(sorted.seeds, &Seed::pt)},
            {"eta", mapped(perigees, &Perigee::eta)},
            {"phi", mapped(perigees, &Perigee::phi)},
            {"d0", mapped(perigees, &Perigee::d0)},
            {"z0", mapped(perigees, &Perigee::z0)},
            {"is_true", Column::flags(std::move(isTrue)).withMissing(std::move(unknown))},
            {"particle_id", Column(std::move(particleIds)).withMissing(std::move(ownerless))},
            {"charge", mapped(perigees, &Perigee::charge)}};
}

DeviceTable seedsTable(Stream& stream, const Grid<Stream>& grid, const SortedSeeds<Stream>& sorted,
                       const TruthIndex<Stream>& index, const SeedMatch<Stream>& match, double fieldTesla) {
    const Segments& segments = grid.hits.segments;
    const DeviceTable& hits = grid.hits.table;
    DeviceTable table(stream, seedsSchema(hits.schema()), sorted.seeds.size());
    stream.launch({"stages/truth/truth.cl", "describeSeeds"}, Shape::items(table.rowCount()), sorted.seeds,
                  sorted.residentLayerStarts, segments.count(), segments.layerCount,
                  stream.upload(segments.eventNumbers), sorted.nextInChain, hits.words(),
                  primitives::planesOf(columnOf(hits, "hit_id")), hits.offset("x"), hits.offset("y"), hits.offset("z"),
                  grid.plan().beam, static_cast<float>(fieldTesla), match.kinds, match.particles, index.particleIds,
                  table.words(), table.stride());
    return table;
}

} // namespace seedbed
