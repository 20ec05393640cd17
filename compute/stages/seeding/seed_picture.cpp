#include "compute/stages/seeding/seed_picture.h"

#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"
#include "kernels/stages/seeding/seed_raster.h"

namespace seedbed {
namespace {

using shared::SeedRaster;

/// Every further set must be cleared and added up.
constexpr std::uint32_t mostTallySets = 4;
constexpr std::uint32_t pixelsForEachMaximum = 16;

struct SeedDrawing {
    SeedRaster raster;
    const std::vector<std::uint32_t>& drawn;
    std::array<Colour, SEED_KINDS> colours;

    std::uint64_t pixelCount() const { return std::uint64_t{raster.width} * raster.height; }

    /// A lone line must show, and the more so the fewer the lines.
    shared::SeedShading shading(std::uint32_t mostCrossings) const {
        const auto most = static_cast<float>(std::max(mostCrossings, 1U));
        const float faintest = std::max(0.22F, 1 / std::sqrt(most));
        return {
            {colours[0], colours[1], colours[2]}, faintest, most > 1 ? (1 - faintest) / shared::logarithmOf(most) : 0};
    }
};

std::vector<Colour> rasteriseSeeds(Host& /*host*/, const Table& hits, const std::vector<shared::Seed>& seeds,
                                   const std::vector<std::uint32_t>& kinds, const SeedDrawing& drawing) {
    const std::uint64_t pixelCount = drawing.pixelCount();
    const float* x = hits["x"].values<float>().data();
    const float* y = hits["y"].values<float>().data();
    const float* z = hits["z"].values<float>().data();
    std::vector<std::uint32_t> tallies(SEED_KINDS * pixelCount);
    for (const std::uint32_t seed : drawing.drawn)
        shared::tallySeedAlone(drawing.raster, x, y, z, seeds[seed], &tallies[kinds[seed] * pixelCount]);

    const auto crossings = [&](std::size_t pixel) { return shared::crossingsAt(tallies.data(), pixelCount, 1, pixel); };
    std::uint32_t most = 0;
    for (std::size_t pixel = 0; pixel < pixelCount; ++pixel)
        most = std::max(most, crossings(pixel).total);
    const shared::SeedShading shading = drawing.shading(most);
    std::vector<Colour> pixels(pixelCount);
    for (std::size_t pixel = 0; pixel < pixelCount; ++pixel)
        pixels[pixel] = shared::colourOfCrossings(shading, crossings(pixel));
    return pixels;
}

std::vector<Colour> rasteriseSeeds(Stream& stream, const DeviceTable& hits, const Buffer<shared::Seed>& seeds,
                                   const Buffer<std::uint32_t>& kinds, const SeedDrawing& drawing) {
    const std::uint64_t pixelCount = drawing.pixelCount();
    const std::uint64_t count = drawing.drawn.size();
    const bool serial = stream.info().prefersSerialLoops();
    const std::uint32_t sets = serial ? std::min(stream.info().computeUnits, mostTallySets) : 1;
    const auto tallies = stream.zeros<std::uint32_t>(pixelCount * SEED_KINDS * sets);
    const auto tally = [&](std::string_view kernel, Shape shape, const auto&... more) {
        stream.launch({"stages/seeding/seed_raster.cl", kernel}, shape, drawing.raster, hits.words(), hits.offset("x"),
                      hits.offset("y"), hits.offset("z"), seeds, kinds, stream.upload(drawing.drawn), count, tallies,
                      more...);
    };
    if (serial)
        tally("tallySeedsSerially", Shape::groups(sets, 1), sets);
    else
        tally("tallySeeds", Shape::items(2 * count));

    const auto most = stream.zeros<std::uint32_t>(1);
    stream.launch({"stages/seeding/seed_raster.cl", "findMostCrossings"},
                  Shape::items(divideUp(pixelCount, pixelsForEachMaximum)), tallies, pixelCount, sets,
                  pixelsForEachMaximum, most);
    const auto pixels = stream.allocate<Colour>(pixelCount);
    stream.launch({"stages/seeding/seed_raster.cl", "colourCrossings"}, Shape::items(pixelCount), tallies, pixelCount,
                  sets, drawing.shading(stream.download(most).front()), pixels);
    return stream.download(pixels);
}

} // namespace

template <class Backend>
Picture drawSeeds(Backend& backend, const typename Backend::Table& hits,
                  const typename Backend::template Array<shared::Seed>& seeds,
                  const typename Backend::template Array<std::uint32_t>& kinds, const SeedView& view) {
    const Viewport& port = view.viewport;
    if (port.width == 0 || port.height == 0 || !(port.right > port.left && port.top > port.bottom))
        return {};
    const SeedDrawing drawing{.raster = {.beam = view.beam,
                                         .left = port.left,
                                         .top = port.top,
                                         .pixelsAcross = port.width / (port.right - port.left),
                                         .pixelsDown = port.height / (port.top - port.bottom),
                                         .width = port.width,
                                         .height = port.height,
                                         .isRZ = view.projection == Projection::RZ},
                              .drawn = view.drawn,
                              .colours = view.colours};
    return {port.width, port.height, rasteriseSeeds(backend, hits, seeds, kinds, drawing)};
}

template Picture drawSeeds(Host&, const Table&, const std::vector<shared::Seed>&, const std::vector<std::uint32_t>&,
                           const SeedView&);
template Picture drawSeeds(Stream&, const DeviceTable&, const Buffer<shared::Seed>&, const Buffer<std::uint32_t>&,
                           const SeedView&);

} // namespace seedbed
