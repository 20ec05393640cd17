#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace seedbed {

/// Premultiplied 0xAARRGGBB.
using Colour = std::uint32_t;

/// Rows run from the top. Where there is nothing, pixels are transparent.
struct Picture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Colour> pixels;

    bool operator==(const Picture&) const = default;
};

/// The rectangle of data that a picture covers, and its size in pixels.
struct Viewport {
    float left = 0;
    float right = 1;
    float bottom = 0;
    float top = 1;
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    bool operator==(const Viewport&) const = default;
};

/// RZ has z across and r up. XY is in the detector's coordinates.
enum class Projection { RZ, XY };

/// An event display of the batch's first event. Crowded pixels are drawn more opaque.
struct HitView {
    Projection projection = Projection::RZ;
    Viewport viewport;
    std::uint32_t dotSize = 1; ///< in pixels
    std::optional<std::uint32_t> layer;
    std::optional<std::uint32_t> cell; ///< of that layer; drawn on top, and larger
    Colour hitColour = 0xff606060;     ///< these three are opaque
    Colour layerColour = 0xff1f77b4;
    Colour cellColour = 0xffd62728;

    bool operator==(const HitView&) const = default;
};

/// Maps counts from 1 to `most` onto colourRamp(). Empty cells stay blank.
struct ColourScale {
    std::uint32_t most = 1;
    bool logarithmic = false;

    bool operator==(const ColourScale&) const = default;
};

/// Hits per cell in one layer of the batch's first event: its axis across, φ up. A pixel that covers several cells
/// shows the fullest.
struct MapView {
    std::uint32_t layer = 0;
    Viewport viewport;
    ColourScale scale;

    bool operator==(const MapView&) const = default;
};

/// Every layer's whole map, each `width` × `height`, stacked from the top in one picture.
struct ThumbnailView {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    ColourScale scale;

    bool operator==(const ThumbnailView&) const = default;
};

/// A perceptual ramp from dark violet to yellow.
const std::array<Colour, 256>& colourRamp();

template <class Backend>
struct Grid;

template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const HitView& view);
template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const MapView& view);
template <class Backend>
Picture draw(Backend& backend, const Grid<Backend>& grid, const ThumbnailView& view);

} // namespace seedbed
