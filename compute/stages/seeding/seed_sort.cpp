#include "compute/stages/seeding/seed_sort.h"

#include "compute/base/primitives/numbers.h"
#include "compute/base/primitives/sort.h"
#include "compute/stages/seeding/row_settings.h"
#include "kernels/base/core/binning.h"

#include <bit>
#include <numeric>

namespace seedbed {
namespace {

/// Both ends are included.
struct LayerRange {
    explicit LayerRange(const Study& study)
        : first(study[settings::bookletFirstRow].value_or(0)),
          last(study[settings::bookletLastRow].value_or(UINT32_MAX)) {}

    std::uint32_t first;
    std::uint32_t last;
};

struct SeedOrder {
    Buffer<std::uint32_t> order; ///< those outside the layers come last
    Buffer<std::uint32_t> segmentOfSeed;
};

SeedOrder orderSeeds(Stream& stream, const Hits<Stream>& hits, const Buffer<Seed>& seeds, LayerRange layers) {
    const Segments& segments = hits.segments;
    const auto count = static_cast<std::uint32_t>(seeds.size());
    const DeviceTable& table = hits.table;
    const shared::Planes ids = primitives::planesOf(columnOf(table, "hit_id"));

    const auto segmentOfSeed = stream.allocate<std::uint32_t>(count);
    const auto usedBits = stream.zeros<std::uint32_t>(2);
    stream.launch({"stages/seeding/seed_sort.cl", "placeSeeds"}, Shape::items(count), seeds, count, table.words(), ids,
                  hits.starts, segments.count(), segments.layerCount, layers.first, layers.last, segmentOfSeed,
                  usedBits);

    // The segment and the three ids make one long number, without the bits that no id uses. It is sorted a word at a
    // time, from the lowest; for ids below 2^19 or so there is only one.
    const auto used = stream.download(usedBits);
    const auto idBits = static_cast<std::uint32_t>(std::bit_width(std::uint64_t{used[1]} << 32 | used[0]));
    const std::uint32_t keyBits = 3 * idBits + std::bit_width(segments.count());
    const auto keys = stream.allocate<std::uint64_t>(count);
    Buffer<std::uint32_t> order;
    for (std::uint32_t firstBit = 0; firstBit < keyBits; firstBit += 64) {
        stream.launch({"stages/seeding/seed_sort.cl", "makeSeedKeys"}, Shape::items(count), seeds, count, table.words(),
                      ids, segmentOfSeed, order, idBits, firstBit, keys);
        order = sortPairs(stream, keys, order, std::min(64U, keyBits - firstBit)).values;
    }
    return {order, segmentOfSeed};
}

} // namespace

SortedSeeds<Host> sortSeeds(Host& /*host*/, const Hits<Host>& hits, const FoundSeeds<Host>& found, const Study& study) {
    const LayerRange layers(study);
    const Segments& segments = hits.segments;
    const Column& ids = hits.table["hit_id"];
    std::vector<std::pair<std::array<std::uint64_t, 4>, Seed>> keyed;
    std::vector<std::uint32_t> starts(segments.count() + 1);
    for (const Seed& seed : found.seeds) {
        const std::uint32_t segment = shared::findRun(segments.starts.data(), segments.count(), seed.bottom);
        if (const std::uint32_t layer = segment % segments.layerCount; layer < layers.first || layer > layers.last)
            continue;
        keyed.push_back({{segment, ids.integer(seed.bottom), ids.integer(seed.middle), ids.integer(seed.top)}, seed});
        ++starts[segment + 1];
    }
    std::ranges::stable_sort(keyed, [](const auto& one, const auto& other) { return one.first < other.first; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Seed> sorted(keyed.size());
    std::ranges::transform(keyed, sorted.begin(), [](const auto& entry) { return entry.second; });
    return {std::move(sorted), starts, starts, found.nextInChain};
}

SortedSeeds<Stream> sortSeeds(Stream& stream, const Hits<Stream>& hits, const FoundSeeds<Stream>& found,
                              const Study& study) {
    const LayerRange layers(study);
    const Buffer<Seed>& seeds = found.seeds;
    const Segments& segments = hits.segments;
    const auto count = static_cast<std::uint32_t>(seeds.size());
    if (count == 0) {
        const std::vector<std::uint32_t> starts(segments.count() + 1);
        return {{}, starts, stream.upload(starts)};
    }
    const auto [order, segmentOfSeed] = orderSeeds(stream, hits, seeds, layers);
    const auto starts = stream.allocate<std::uint32_t>(segments.count() + 1);
    stream.launch({"stages/seeding/seed_sort.cl", "findLayerStarts"}, Shape::items(starts.size()), segmentOfSeed, order,
                  count, segments.count(), starts);
    std::vector<std::uint32_t> layerStarts = stream.download(starts);
    const auto sorted = stream.allocate<Seed>(layerStarts.back());
    stream.launch({"stages/seeding/seed_sort.cl", "gatherSeeds"}, Shape::items(sorted.size()), seeds, order,
                  layerStarts.back(), sorted);
    return {sorted, std::move(layerStarts), starts, found.nextInChain};
}

} // namespace seedbed
