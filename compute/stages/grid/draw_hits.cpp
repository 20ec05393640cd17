#include "compute/stages/grid/draw.h"
#include "kernels/stages/grid/raster.h"

namespace seedbed {
namespace {

using shared::HitRaster;

std::vector<Colour> rasterise(Host& /*host*/, const Hits<Host>& hits, const HitRaster& raster) {
    const auto x = hits.table["x"].values<float>();
    const auto y = hits.table["y"].values<float>();
    const auto z = hits.table["z"].values<float>();
    std::vector<Colour> pixels(raster.width * raster.height);
    for (std::uint32_t row = 0; row < hits.segments.eventStart(1); ++row) {
        const shared::Spot spot = shared::spotOf(raster, row, x[row], y[row], z[row]);
        for (int line = spot.top; line < spot.bottom; ++line) {
            for (int column = spot.left; column < spot.right; ++column) {
                std::uint32_t& tally = pixels[line * raster.width + column];
                tally = spot.mark ? tally | spot.mark : tally + 1;
            }
        }
    }
    for (Colour& pixel : pixels)
        pixel = shared::colourOfTally(raster, pixel);
    return pixels;
}

std::vector<Colour> rasterise(Stream& stream, const Hits<Stream>& hits, const HitRaster& raster) {
    const DeviceTable& table = hits.table;
    const std::uint32_t count = hits.segments.eventStart(1);
    const auto pixels = stream.zeros<Colour>(raster.width * raster.height);
    stream.launch({"stages/grid/raster.cl", "tallyHits"}, Shape::items(count), raster, table.words(), table.offset("x"),
                  table.offset("y"), table.offset("z"), count, pixels);
    stream.launch({"stages/grid/raster.cl", "colourTallies"}, Shape::items(pixels.size()), raster, pixels);
    return stream.download(pixels);
}

} // namespace

template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const HitView& view) {
    const Viewport& port = view.viewport;
    HitRaster raster{.beam = grid.plan().beam,
                     .left = port.left,
                     .top = port.top,
                     .pixelsAcross = port.width / (port.right - port.left),
                     .pixelsDown = port.height / (port.top - port.bottom),
                     .width = static_cast<int>(port.width),
                     .height = static_cast<int>(port.height),
                     .dotSize = static_cast<int>(view.dotSize),
                     .isRZ = view.projection == Projection::RZ,
                     .hitColour = view.hitColour,
                     .layerColour = view.layerColour,
                     .cellColour = view.cellColour};
    if (view.layer && *view.layer < grid.hits.segments.layerCount) {
        raster.layerFirst = grid.hits.segments.starts[*view.layer];
        raster.layerEnd = grid.hits.segments.starts[*view.layer + 1];
        if (const std::size_t cells = grid.plan().cellsPerLayer(); view.cell && *view.cell < cells) {
            const auto ends = backend.download(grid.cellStarts, *view.layer * cells + *view.cell, 2);
            raster.cellFirst = ends[0];
            raster.cellEnd = ends[1];
        }
    }
    return {port.width, port.height, rasterise(backend, grid.hits, raster)};
}

template Picture draw(Host&, const Grid<Host>&, const HitView&);
template Picture draw(Stream&, const Grid<Stream>&, const HitView&);

} // namespace seedbed
