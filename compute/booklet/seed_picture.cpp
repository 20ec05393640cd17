#include "compute/booklet/seed_picture.h"

namespace seedbed {
namespace {

using PixelPoint = std::array<double, 2>;

/// Adds 1 to each pixel that a line crosses, taking one step for each pixel along its longer side.
void countLine(std::vector<std::uint32_t>& counts, const Viewport& viewport, PixelPoint from, PixelPoint to) {
    const PixelPoint size{viewport.width - 0.01, viewport.height - 0.01};
    const PixelPoint span{to[0] - from[0], to[1] - from[1]};
    double enter = 0;
    double leave = 1;
    for (const int axis : {0, 1}) {
        if (std::max(from[axis], to[axis]) < 0 || std::min(from[axis], to[axis]) > size[axis])
            return;
        if (span[axis] != 0) {
            const auto [near, far] = std::minmax({-from[axis] / span[axis], (size[axis] - from[axis]) / span[axis]});
            enter = std::max(enter, near);
            leave = std::min(leave, far);
        }
    }
    if (!(enter <= leave))
        return;
    constexpr double unit = 1 << 16; // fixed point keeps the loop to integer additions
    const auto fixedAt = [&](double share, int axis) {
        return static_cast<std::int64_t>(unit * std::clamp(from[axis] + share * span[axis], 0.0, size[axis]));
    };
    std::int64_t x = fixedAt(enter, 0);
    std::int64_t y = fixedAt(enter, 1);
    const std::int64_t dx = fixedAt(leave, 0) - x;
    const std::int64_t dy = fixedAt(leave, 1) - y;
    const std::int64_t steps = (std::max(std::abs(dx), std::abs(dy)) >> 16) + 1;
    const std::int64_t stepX = dx / steps;
    const std::int64_t stepY = dy / steps;
    const std::int64_t width = viewport.width;
    for (std::int64_t step = 0; step <= steps; ++step, x += stepX, y += stepY)
        ++counts[(y >> 16) * width + (x >> 16)];
}

using CountsByKind = std::array<std::vector<std::uint32_t>, 3>;

Picture shadeSeedCounts(const CountsByKind& counts, const std::array<Colour, 3>& colours, const Viewport& viewport) {
    Picture picture{viewport.width, viewport.height, std::vector<Colour>(counts[0].size())};
    const auto totalAt = [&](std::size_t pixel) { return counts[0][pixel] + counts[1][pixel] + counts[2][pixel]; };
    std::uint32_t most = 1;
    for (std::size_t pixel = 0; pixel < picture.pixels.size(); ++pixel)
        most = std::max(most, totalAt(pixel));
    // A lone line must show, and the more so the fewer the lines.
    const float faintest = std::max(0.22F, 1 / std::sqrt(static_cast<float>(most)));
    const float gain = most > 1 ? (1 - faintest) / std::log(static_cast<float>(most)) : 0;
    for (std::size_t pixel = 0; pixel < picture.pixels.size(); ++pixel) {
        const auto total = static_cast<float>(totalAt(pixel));
        if (total == 0)
            continue;
        const float opacity = faintest + gain * std::log(total);
        for (const unsigned shift : {0, 8, 16, 24}) {
            float sum = 0;
            for (std::size_t kind = 0; kind < counts.size(); ++kind)
                sum += static_cast<float>(counts[kind][pixel]) * static_cast<float>(colours[kind] >> shift & 0xff);
            picture.pixels[pixel] |= std::min(255U, static_cast<Colour>(opacity * sum / total)) << shift;
        }
    }
    return picture;
}

} // namespace

SeedKind kindOf(const Column& isTrue, std::size_t seed) {
    if (isTrue.isMissing(seed))
        return SeedKind::Unknown;
    return isTrue.values<std::uint32_t>()[seed] ? SeedKind::True : SeedKind::Fake;
}

Picture drawSeeds(const Table& points, const Column& isTrue, std::span<const std::uint32_t> seeds,
                  const SeedView& view) {
    const Viewport& viewport = view.viewport;
    if (viewport.width == 0 || viewport.height == 0 ||
        !(viewport.right > viewport.left && viewport.top > viewport.bottom))
        return {};
    const auto x = points["x"].values<float>();
    const auto y = points["y"].values<float>();
    const auto z = points["z"].values<float>();
    const auto pixelOf = [&](std::size_t row) -> PixelPoint {
        const bool sideOn = view.projection == Projection::RZ;
        const double across = sideOn ? z[row] : x[row];
        const double up = sideOn ? shared::radiusOf(x[row] - view.beam.x, y[row] - view.beam.y) : y[row];
        return {(across - viewport.left) / (viewport.right - viewport.left) * viewport.width,
                (viewport.top - up) / (viewport.top - viewport.bottom) * viewport.height};
    };
    CountsByKind counts;
    counts.fill(std::vector<std::uint32_t>(std::size_t{viewport.width} * viewport.height));
    for (const std::size_t seed : seeds) {
        const auto kind = static_cast<std::size_t>(kindOf(isTrue, seed));
        const PixelPoint middle = pixelOf(3 * seed + 1);
        countLine(counts[kind], viewport, pixelOf(3 * seed), middle);
        countLine(counts[kind], viewport, middle, pixelOf(3 * seed + 2));
    }
    return shadeSeedCounts(counts, view.colours, viewport);
}

} // namespace seedbed
