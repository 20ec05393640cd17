#pragma once

#include "compute/display/picture.h"
#include "compute/grid/grid.h"

namespace seedbed {

template <class On>
Picture draw(On& on, const Grid<On>& grid, const HitView& view);
template <class On>
Picture draw(On& on, const Grid<On>& grid, const MapView& view);
template <class On>
Picture draw(On& on, const Grid<On>& grid, const ThumbnailView& view);

} // namespace seedbed
