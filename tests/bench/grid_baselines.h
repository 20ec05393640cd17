#pragma once

#include "kernels/stages/grid/grid_input.h"

#include <memory>
#include <vector>

namespace seedbed::bench {

using Words = std::vector<std::uint32_t>;

/// A batch and its plan, in the arrays that the Grid kernels take.
struct GridJob {
    shared::GridInput input{};
    std::vector<std::uint32_t> words;
    std::vector<std::uint32_t> segmentStarts;
    std::vector<shared::LayerBins> layers;
    std::vector<float> edges;
};

/// What a grid build gives: the sorted planes and the cells' starts.
struct SortedWords {
    Words words;
    Words cellStarts;
};

/// Grid on one core: a layer at a time, so that it stays in cache, with its cells worked out in vector registers.
void countingSort(const GridJob& job, SortedWords& sorted);

enum class CubSort { Integer, Segmented };

/// Grid from CUB's device-wide calls: keys and counts, a scan, a radix sort over only the bits in use, and a gather.
class CubGrid {
public:
    explicit CubGrid(const GridJob& job);
    ~CubGrid();

    /// The segmented sort uses 16-bit keys and values, so both must fit.
    bool canUse(CubSort sort) const;
    void launch(CubSort sort);
    static void wait();

    std::vector<std::uint32_t> sortedWords() const;
    std::vector<std::uint32_t> cellStarts() const;

private:
    struct Arrays;
    std::unique_ptr<Arrays> m_arrays;
};

} // namespace seedbed::bench
