#pragma once

#include "compute/base/core/statistics.h"
#include "compute/stages/grid/picture.h"
#include "compute/stages/track_truth/distribution.h"
#include "ui/kit/basics/theme.h"

#include <QImage>
#include <QLineF>
#include <QStringList>

#include <variant>

// What a Plot shows, as plain values that a worker may build. A mark with a name gets a line in the legend.

namespace seedbed::ui {

struct PlotAxis {
    QString title;                 ///< with its unit: "z [mm]"
    std::optional<Interval> range; ///< before any zoom; without one, the series decide
    bool logarithmic = false;
    bool whole = false; ///< ticks at whole numbers only
    QStringList names;  ///< shown at 0, 1, 2… in place of numbers
    bool titled = true; ///< not if the plot below has the same axis

    bool operator==(const PlotAxis&) const = default;
};

/// A count, or another value that adds up over bins.
struct BinSum {
    bool operator==(const BinSum&) const = default;
};

/// A mean, whose error bar is its standard error.
struct BinMean {
    std::uint64_t count = 0;

    bool operator==(const BinMean&) const = default;
};

/// The width or the median of some values, times a scale.
struct BinSpread {
    Distribution values;
    double scale = 1;
    bool isMedian = false;

    bool operator==(const BinSpread&) const = default;
};

/// What a value was worked out from, so that a figure can merge bins exactly. A Rate is drawn in per cent.
using BinSource = std::variant<std::monostate, BinSum, Rate, BinMean, BinSpread>;

/// One bar or point.
struct Datum {
    Interval x;
    double y = 0; ///< NaN leaves a gap
    std::optional<Interval> error;
    QString hover; ///< in place of the plain numbers
    BinSource source;

    /// Two gaps are equal.
    bool operator==(const Datum& other) const;
};

enum class SeriesStyle { Bars, Steps, Points };

struct Series {
    QString name;
    SeriesStyle style = SeriesStyle::Bars;
    Ink ink = Ink::Primary;
    std::vector<Datum> data; ///< by rising x

    bool operator==(const Series&) const = default;
};

/// A shaded rectangle. Without `y` it is as tall as the plot. The ends may be infinite.
struct Band {
    QString name;
    Interval x;
    std::optional<Interval> y;
    Ink ink = Ink::Muted;
    bool outlined = false; ///< a frame in place of the shade

    bool operator==(const Band&) const = default;
};

/// Line segments and rings. They are painted on the GUI thread, so hand over many thousands as an image.
struct Lines {
    QString name;
    Ink ink = Ink::Primary;
    double width = 1;
    std::vector<QLineF> segments;
    std::vector<QPointF> rings;
    /// Its name follows the size of the frame. It gets a row of the legend to itself, or the two could chase each
    /// other.
    bool followsFrame = false;

    bool operator==(const Lines&) const = default;
};

/// One bin of a map.
struct MapTile {
    Interval x;
    Interval y;
    Colour colour = 0;

    bool operator==(const MapTile&) const = default;
};

/// An image that is stretched over a rectangle of data. Its top row is at `viewport.top`.
struct PlacedImage {
    QImage image;
    Viewport viewport;
    std::vector<MapTile> tiles; ///< if there are any, a PDF or an SVG gets these in its place

    bool operator==(const PlacedImage&) const = default;
};

/// The key to colourRamp(), from its first colour to its last.
struct ColourBar {
    QString title;
    Interval range;
    bool logarithmic = false;
    bool whole = false;

    bool operator==(const ColourBar&) const = default;
};

/// What a colour in an image stands for.
struct ColourKey {
    QString name;
    Ink ink = Ink::Primary;

    bool operator==(const ColourKey&) const = default;
};

/// The marks are painted in the order of these members.
struct PlotContent {
    PlotAxis x;
    PlotAxis y;
    bool equalScales = false; ///< a circle stays round
    std::vector<PlacedImage> images;
    std::vector<Band> bands;
    std::vector<Series> series;
    std::vector<Lines> lines;
    std::vector<ColourKey> keys;
    std::optional<ColourBar> colourBar;
    QString message;                    ///< stands in the middle, as when there is nothing to show
    bool withRatios = false;            ///< a panel below gives each later series over the first
    std::optional<Interval> ratioRange; ///< without one, the ratios decide
    QString sample;                     ///< the sample and selection, where they are not those that its page states

    bool operator==(const PlotContent&) const = default;
};

struct TitledPlot {
    QString title;
    QString note;
    PlotContent content;
    QString footer; ///< the line below a picture
};

/// The shades to paint with, as a value that any thread may use.
struct Inks {
    /// Those of the present palette. For the GUI thread only.
    static Inks onScreen();
    static Inks onPaper();

    QColor operator()(Ink ink, float opacity = 1) const;
    /// What that comes to over the ground. Qt fills a tall shape far faster with an opaque colour.
    QColor onGround(Ink ink, float opacity) const;

    std::array<QColor, inkCount> shades;
    QColor ground;
};

/// The ranges before any zoom.
Interval homeOfX(const PlotContent& content);
Interval homeOfY(const PlotContent& content);

struct DatumIndex {
    std::size_t series = 0;
    std::size_t index = 0;
};

/// Of the data that span the point's x, the nearest in y.
std::optional<DatumIndex> findDatum(const PlotContent& content, QPointF point);

/// A viewport of the same size, over the ranges that the content has before any zoom.
Viewport atHome(Viewport viewport, const PlotContent& content);

/// Takes over the picture's pixels.
QImage toImage(Picture picture);

} // namespace seedbed::ui
