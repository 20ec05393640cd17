// A second grid of the same hits, for searches whose work for each hit would grow with the number of layers.
#pragma once

#include "compute/stages/grid/grid.h"

namespace seedbed {

template <class Backend>
struct BandedGrid {
    Grid<Backend> grid;              ///< its layers are a few bands of r, equally full in each event, and binned in z
    std::vector<std::uint32_t> rows; ///< where each of its hits is in the grid that it was made from
};

template <class Backend>
BandedGrid<Backend> inRadialBands(Backend& backend, const Grid<Backend>& grid);

} // namespace seedbed
