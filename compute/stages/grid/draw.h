#pragma once

#include "compute/stages/grid/grid.h"
#include "compute/stages/grid/picture.h"

namespace seedbed {

template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const HitView& view);
template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const MapView& view);
template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const ThumbnailView& view);

} // namespace seedbed
