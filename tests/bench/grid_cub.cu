#include "tests/bench/cuda.cuh"
#include "tests/bench/grid_baselines.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>

namespace seedbed::bench {
namespace {

using namespace shared;

constexpr uint blockSize = 256;

/// Up to blockSize hits of one segment. Listing these ahead spares the kernels a search and a column of layers.
struct Tile {
    uint segment;
    uint segmentFirst;
    uint first;
    uint end;
};

std::vector<Tile> cutIntoTiles(const std::vector<uint>& starts) {
    std::vector<Tile> tiles;
    for (uint segment = 0; segment + 1 < starts.size(); ++segment)
        for (uint first = starts[segment]; first < starts[segment + 1]; first += blockSize)
            tiles.push_back({segment, starts[segment], first, starts[segment + 1]});
    return tiles;
}

int bitsFor(std::size_t count) {
    int bits = 1;
    while (std::size_t{1} << bits < count)
        ++bits;
    return bits;
}

// With 16-bit words, keys and rows count from the segment's start; with 32-bit ones, from the batch's.

template <class Word>
__global__ void makeKeys(GridInput input, const Tile* __restrict__ tiles, const uint* __restrict__ words,
                         const LayerBins* __restrict__ layers, const float* __restrict__ edges, Word* keys, Word* rows,
                         uint* counts) {
    const Tile tile = tiles[blockIdx.x];
    const uint row = tile.first + threadIdx.x;
    if (row >= tile.end)
        return;
    const uint cell = cellOfRow(input, words, layers[tile.segment % input.layerCount], edges, row);
    const uint key = tile.segment * input.cellCount + cell;
    keys[row] = sizeof(Word) == 2 ? cell : key;
    rows[row] = sizeof(Word) == 2 ? row - tile.segmentFirst : row;
    atomicAdd(counts + key, 1);
}

template <class Word>
__global__ void gatherPlanes(GridInput input, const Tile* __restrict__ tiles, const Word* __restrict__ rows,
                             const uint* __restrict__ from, uint* __restrict__ to) {
    const Tile tile = tiles[blockIdx.x];
    const uint row = tile.first + threadIdx.x;
    if (row >= tile.end)
        return;
    const uint source = rows[row] + (sizeof(Word) == 2 ? tile.segmentFirst : 0);
    constexpr uint inFlight = 8;
    for (uint plane = 0; plane < input.planeCount; plane += inFlight) {
        uint held[inFlight];
#pragma unroll
        for (uint k = 0; k < inFlight; ++k)
            if (plane + k < input.planeCount)
                held[k] = from[(plane + k) * input.stride + source];
#pragma unroll
        for (uint k = 0; k < inFlight; ++k)
            if (plane + k < input.planeCount)
                to[(plane + k) * input.stride + row] = held[k];
    }
}

} // namespace

struct CubGrid::Arrays {
    explicit Arrays(const GridJob& job)
        : input(job.input),
          words(job.words),
          starts(job.segmentStarts),
          tiles(cutIntoTiles(job.segmentStarts)),
          layers(job.layers),
          edges(job.edges),
          sorted(job.words.size()),
          cellStarts(std::size_t{input.segmentCount} * input.cellCount + 1),
          pairs(4 * input.stride),
          scratch((64 << 20) + 4 * std::size_t{input.hitCount} + cellStarts.size() / 16) {
        for (std::size_t i = 0; i < input.segmentCount; ++i)
            largestSegment = std::max(largestSegment, job.segmentStarts[i + 1] - job.segmentStarts[i]);
    }

    template <class Word>
    void launch() {
        Word* const first = reinterpret_cast<Word*>(pairs.data());
        cub::DoubleBuffer<Word> keys(first, first + input.stride);
        cub::DoubleBuffer<Word> rows(first + 2 * input.stride, first + 3 * input.stride);
        std::size_t bytes = scratch.size();
        checkCuda(cudaMemsetAsync(cellStarts.data(), 0, 4 * cellStarts.size()));
        makeKeys<<<tiles.size(), blockSize>>>(input, tiles.data(), words.data(), layers.data(), edges.data(),
                                              keys.Current(), rows.Current(), cellStarts.data());
        checkCuda(cub::DeviceScan::ExclusiveSum(scratch.data(), bytes, cellStarts.data(),
                                                static_cast<int>(cellStarts.size())));
        if constexpr (sizeof(Word) == 2)
            checkCuda(cub::DeviceSegmentedRadixSort::SortPairs(scratch.data(), bytes, keys, rows, input.hitCount,
                                                               input.segmentCount, starts.data(), starts.data() + 1, 0,
                                                               bitsFor(input.cellCount)));
        else
            checkCuda(cub::DeviceRadixSort::SortPairs(scratch.data(), bytes, keys, rows, input.hitCount, 0,
                                                      bitsFor(cellStarts.size() - 1)));
        gatherPlanes<<<tiles.size(), blockSize>>>(input, tiles.data(), rows.Current(), words.data(), sorted.data());
        checkCuda(cudaGetLastError());
    }

    GridInput input;
    CudaArray<uint> words;
    CudaArray<uint> starts;
    CudaArray<Tile> tiles;
    CudaArray<LayerBins> layers;
    CudaArray<float> edges;
    CudaArray<uint> sorted;
    CudaArray<uint> cellStarts;
    CudaArray<uint> pairs;
    CudaArray<char> scratch;
    uint largestSegment = 0;
};

CubGrid::CubGrid(const GridJob& job) : m_arrays(std::make_unique<Arrays>(job)) {}

CubGrid::~CubGrid() = default;

bool CubGrid::canUse(CubSort sort) const {
    return sort == CubSort::Integer || std::max(m_arrays->input.cellCount, m_arrays->largestSegment) <= 1 << 16;
}

void CubGrid::launch(CubSort sort) {
    if (sort == CubSort::Integer)
        m_arrays->launch<std::uint32_t>();
    else
        m_arrays->launch<std::uint16_t>();
}

void CubGrid::wait() {
    checkCuda(cudaDeviceSynchronize());
}

std::vector<std::uint32_t> CubGrid::sortedWords() const {
    return m_arrays->sorted.download();
}

std::vector<std::uint32_t> CubGrid::cellStarts() const {
    return m_arrays->cellStarts.download();
}

} // namespace seedbed::bench
