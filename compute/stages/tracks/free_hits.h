#pragma once

#include "compute/stages/grid/grid.h"

namespace seedbed {

/// Some of a grid's hits, in the same cells and the same order.
template <class Backend>
struct FreeHits {
    Grid<Backend> grid;
    typename Backend::template Array<std::uint32_t> rows; ///< where each stands in the whole grid
};

/// `isFree` has a 0 or a 1 for each of the grid's hits, and one more item that does not count.
FreeHits<Host> keepFreeHits(Host& host, const Grid<Host>& grid, const std::vector<std::uint32_t>& isFree);
FreeHits<Stream> keepFreeHits(Stream& stream, const Grid<Stream>& grid, const Buffer<std::uint32_t>& isFree);

/// The same where every hit is free, with no copy of them.
FreeHits<Host> keepAllHits(Host& host, const Grid<Host>& grid);
FreeHits<Stream> keepAllHits(Stream& stream, const Grid<Stream>& grid);

} // namespace seedbed
