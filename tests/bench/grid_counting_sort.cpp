#include "tests/bench/grid_baselines.h"

#include <numeric>

namespace seedbed::bench {
namespace {

template <bool alongR>
[[gnu::flatten]] void guessCells(shared::GridInput input, shared::Bins bins, const std::uint32_t* from,
                                 std::size_t count, std::uint32_t* __restrict cells) {
    using namespace shared;
    for (std::size_t i = 0; i < count; ++i) {
        const float x = as_float(from[input.x + i]) - input.beam.x;
        const float y = as_float(from[input.y + i]) - input.beam.y;
        const std::uint32_t bin = guessBin(bins, alongR ? radiusOf(x, y) : as_float(from[input.z + i]));
        const std::uint32_t phiBin = guessBin(input.phi, azimuthOf(x, y));
        cells[i] = std::max(bin, phiBin) == UNSURE ? UNSURE : bin * input.phi.count + phiBin;
    }
}

} // namespace

[[gnu::flatten]] void countingSort(const GridJob& job, SortedWords& sorted) {
    const shared::GridInput input = job.input;
    Words places;
    for (std::size_t segment = 0; segment < input.segmentCount; ++segment) {
        const std::uint32_t first = job.segmentStarts[segment];
        const std::uint32_t* from = job.words.data() + first;
        const shared::LayerBins& layer = job.layers[segment % input.layerCount];
        std::uint32_t* starts = &sorted.cellStarts[segment * input.cellCount];
        places.resize(job.segmentStarts[segment + 1] - first);
        (layer.alongR ? guessCells<true> : guessCells<false>)(input, layer.bins, from, places.size(), places.data());
        std::fill_n(starts, input.cellCount, 0);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] == UNSURE)
                places[i] = shared::cellOfRow(input, from, layer, job.edges.data(), i);
            ++starts[places[i]];
        }
        std::inclusive_scan(starts, starts + input.cellCount, starts, std::plus(), first);
        for (std::size_t i = places.size(); i-- > 0;)
            places[i] = --starts[places[i]];
        for (std::size_t plane = 0; plane < job.words.size(); plane += input.stride)
            for (std::size_t i = 0; i < places.size(); ++i)
                sorted.words[plane + places[i]] = from[plane + i];
    }
    sorted.cellStarts.back() = input.hitCount;
}

} // namespace seedbed::bench
