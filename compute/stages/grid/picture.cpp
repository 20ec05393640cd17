#include "compute/stages/grid/picture.h"

#include "compute/stages/grid/grid.h"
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

using shared::BinRun;

/// The maps of consecutive layers, all cut into pixels in the same way.
struct MapStack {
    std::uint32_t firstLayer = 0;
    std::uint32_t layerCount = 0;
    std::vector<BinRun> columns;
    std::vector<BinRun> lines;
    std::vector<Colour> colours; ///< by the number of hits
};

/// Cuts the stretch between two positions, measured in bins, into pixels. A bin goes to the pixel that holds its
/// centre, and a pixel that holds no centre shows the bin under its own, so every bin is seen at any zoom.
std::vector<BinRun> binsUnderPixels(double from, double to, std::uint32_t pixelCount, std::uint32_t binCount) {
    const auto toBin = [&](double position) {
        return static_cast<std::uint32_t>(position > 0 ? std::min<double>(position, binCount) : 0);
    };
    const double step = (to - from) / pixelCount;
    std::vector<BinRun> runs;
    for (std::uint32_t pixel = 0; pixel < pixelCount; ++pixel) {
        const auto [low, high] = std::minmax({from + step * pixel, from + step * (pixel + 1)});
        const double centre = std::floor((low + high) / 2);
        const BinRun run{toBin(std::round(low)), toBin(std::round(high))};
        runs.push_back(run.first < run.end ? run : BinRun{toBin(centre), toBin(centre + 1)});
    }
    return runs;
}

std::vector<Colour> coloursOfCounts(ColourScale scale) {
    std::vector<Colour> colours{0};
    for (std::uint32_t count = 1; count <= std::max(scale.most, 1U); ++count) {
        const double share = scale.most <= 1 ? 0
                                             : (scale.logarithmic ? std::log(count) / std::log(scale.most)
                                                                  : (count - 1.0) / (scale.most - 1));
        colours.push_back(colourRamp()[std::lround(share * 255)]);
    }
    return colours;
}

std::vector<Colour> colourMaps(Host& /*host*/, const Grid<Host>& grid, const MapStack& stack) {
    std::vector<Colour> pixels;
    for (std::size_t layer = stack.firstLayer; layer < stack.firstLayer + stack.layerCount; ++layer) {
        const std::uint32_t* starts = &grid.cellStarts[layer * grid.plan().cellsPerLayer()];
        for (const BinRun line : stack.lines) {
            for (const BinRun column : stack.columns) {
                const std::size_t fullest = shared::fullestCellIn(starts, grid.plan().phi.count, column, line);
                pixels.push_back(stack.colours[std::min(fullest, stack.colours.size() - 1)]);
            }
        }
    }
    return pixels;
}

std::vector<Colour> colourMaps(Stream& stream, const Grid<Stream>& grid, const MapStack& stack) {
    const auto width = static_cast<std::uint32_t>(stack.columns.size());
    const auto height = static_cast<std::uint32_t>(stack.lines.size());
    const std::size_t lineCount = std::size_t{height} * stack.layerCount;
    const auto pixels = stream.allocate<Colour>(lineCount * width);
    stream.launch({"stages/grid/raster.cl", "colourMaps"},
                  Shape::groups(lineCount, stream.info().prefersSerialLoops() ? 1 : 64), grid.cellStarts,
                  stack.firstLayer, grid.plan().cellsPerLayer(), grid.plan().phi.count, stream.upload(stack.columns),
                  width, stream.upload(stack.lines), height, stream.upload(stack.colours),
                  static_cast<std::uint32_t>(stack.colours.size() - 1), pixels);
    return stream.download(pixels);
}

} // namespace

const std::array<Colour, 256>& colourRamp() {
    static const std::array<Colour, 256> ramp = [] {
        // Even samples of viridis, by van der Walt and Smith (CC0), less its darkest, which a dark window would hide.
        constexpr std::array<Colour, 8> stops{0x3e4989, 0x31688e, 0x26828e, 0x1f9e89,
                                              0x35b779, 0x6ece58, 0xb5de2b, 0xfde725};
        std::array<Colour, 256> colours{};
        for (std::size_t i = 0; i < colours.size(); ++i) {
            const std::size_t position = i * (stops.size() - 1);
            const std::size_t stop = std::min(position / 255, stops.size() - 2);
            const std::size_t along = position - 255 * stop;
            colours[i] = 0xff000000;
            for (const int shift : {0, 8, 16})
                colours[i] |=
                    ((stops[stop] >> shift & 0xff) * (255 - along) + (stops[stop + 1] >> shift & 0xff) * along) / 255
                    << shift;
        }
        return colours;
    }();
    return ramp;
}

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

template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const MapView& view) {
    const GridPlan& plan = grid.plan();
    const Viewport& port = view.viewport;
    const Layer& layer = plan.layers.at(view.layer);
    const auto inBins = [&](double value) { return (value - layer.min) / (double{layer.max} - layer.min) * plan.bins; };
    const auto inPhiBins = [&](double phi) { return (phi / PI_FLOAT + 1) / 2 * plan.phi.count; };
    const MapStack stack{view.layer, 1, binsUnderPixels(inBins(port.left), inBins(port.right), port.width, plan.bins),
                         binsUnderPixels(inPhiBins(port.top), inPhiBins(port.bottom), port.height, plan.phi.count),
                         coloursOfCounts(view.scale)};
    return {port.width, port.height, colourMaps(backend, grid, stack)};
}

template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const ThumbnailView& view) {
    const GridPlan& plan = grid.plan();
    const MapStack stack{0, grid.hits.segments.layerCount, binsUnderPixels(0, plan.bins, view.width, plan.bins),
                         binsUnderPixels(plan.phi.count, 0, view.height, plan.phi.count), coloursOfCounts(view.scale)};
    return {view.width, view.height * stack.layerCount, colourMaps(backend, grid, stack)};
}

template Picture draw(Host&, const Grid<Host>&, const MapView&);
template Picture draw(Stream&, const Grid<Stream>&, const MapView&);
template Picture draw(Host&, const Grid<Host>&, const ThumbnailView&);
template Picture draw(Stream&, const Grid<Stream>&, const ThumbnailView&);

} // namespace seedbed
