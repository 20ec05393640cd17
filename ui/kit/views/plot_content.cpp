#include "ui/kit/views/plot_content.h"

#include <QGuiApplication>
#include <QPalette>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

/// The least range that holds the numbers which an axis can show.
class Extent {
public:
    explicit Extent(const PlotAxis& axis) : m_logarithmic(axis.logarithmic) {}

    void include(double number) {
        if (std::isfinite(number) && (!m_logarithmic || number > 0))
            m_range = {std::min(m_range.low, number), std::max(m_range.high, number)};
    }

    /// With these shares of its length added at the ends. An end at zero stays there.
    Interval padded(double below, double above) const {
        const auto [low, high] = m_range.low <= m_range.high ? m_range : Interval{m_logarithmic ? 1.0 : 0.0, 1};
        if (m_logarithmic) {
            const double ratio = std::max(high / low, 10.0);
            return {low / (below > 0 ? 2 : 1), low * ratio * std::pow(ratio, above)};
        }
        const double length = high > low ? high - low : std::max(std::abs(high), 1.0);
        const double least = high > low ? 0 : 0.5;
        return {low == 0 ? 0 : low - std::max(below, least) * length, high + std::max(above, least) * length};
    }

private:
    bool m_logarithmic;
    Interval m_range{HUGE_VAL, -HUGE_VAL};
};

} // namespace

bool Datum::operator==(const Datum& other) const {
    return x == other.x && (y == other.y || (std::isnan(y) && std::isnan(other.y))) && error == other.error &&
           hover == other.hover && source == other.source;
}

Inks Inks::onScreen() {
    Inks inks{.ground = QGuiApplication::palette().color(QPalette::Base)};
    for (std::size_t ink = 0; ink < inkCount; ++ink)
        inks.shades[ink] = colourOf(static_cast<Ink>(ink));
    return inks;
}

Inks Inks::onPaper() {
    Inks inks{.ground = Qt::white};
    for (std::size_t ink = 0; ink < inkCount; ++ink)
        inks.shades[ink] = lightColourOf(static_cast<Ink>(ink));
    return inks;
}

QColor Inks::operator()(Ink ink, float opacity) const {
    QColor colour = shades.at(static_cast<std::size_t>(ink));
    colour.setAlphaF(opacity);
    return colour;
}

QColor Inks::onGround(Ink ink, float opacity) const {
    const QColor shade = (*this)(ink);
    return QColor::fromRgbF(std::lerp(ground.redF(), shade.redF(), opacity),
                            std::lerp(ground.greenF(), shade.greenF(), opacity),
                            std::lerp(ground.blueF(), shade.blueF(), opacity));
}

Viewport atHome(Viewport viewport, const PlotContent& content) {
    const Interval x = homeOfX(content);
    const Interval y = homeOfY(content);
    viewport.left = x.low;
    viewport.right = x.high;
    viewport.bottom = y.low;
    viewport.top = y.high;
    return viewport;
}

QImage toImage(Picture picture) {
    if (picture.pixels.empty())
        return {};
    using Pixels = std::vector<Colour>;
    auto* pixels = new Pixels(std::move(picture.pixels));
    return {reinterpret_cast<uchar*>(pixels->data()),
            static_cast<int>(picture.width),
            static_cast<int>(picture.height),
            QImage::Format_ARGB32_Premultiplied,
            [](void* owned) { delete static_cast<Pixels*>(owned); },
            pixels};
}

Interval homeOfX(const PlotContent& content) {
    Extent extent(content.x);
    for (const Series& series : content.series) {
        for (const Datum& datum : series.data) {
            if (std::isnan(datum.y) && std::holds_alternative<BinSpread>(datum.source))
                continue; // it has too few values, and is only kept for merging
            extent.include(datum.x.low);
            extent.include(datum.x.high);
        }
    }
    return content.x.range.value_or(extent.padded(0, 0));
}

Interval homeOfY(const PlotContent& content) {
    Extent extent(content.y);
    for (const Series& series : content.series) {
        if (series.style != SeriesStyle::Points)
            extent.include(0);
        for (const Datum& datum : series.data) {
            const Interval error = datum.error.value_or(Interval{datum.y, datum.y});
            for (const double number : {datum.y, error.low, error.high})
                extent.include(number);
        }
    }
    return content.y.range.value_or(extent.padded(0.06, 0.12));
}

std::optional<DatumIndex> findDatum(const PlotContent& content, QPointF point) {
    std::optional<DatumIndex> nearest;
    double least = HUGE_VAL;
    for (std::size_t series = 0; series < content.series.size(); ++series) {
        const std::vector<Datum>& data = content.series[series].data;
        const auto found = std::ranges::find_if(
            data, [&](const Datum& datum) { return datum.x.low <= point.x() && point.x() < datum.x.high; });
        if (found != data.end() && std::abs(found->y - point.y()) < least) {
            least = std::abs(found->y - point.y());
            nearest = {series, static_cast<std::size_t>(found - data.begin())};
        }
    }
    return nearest;
}

} // namespace seedbed::ui
