#include "ui/pages/common/module_sheet.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/overlay.h"

#include <QPainter>

#include <cmath>
#include <map>

namespace seedbed::ui {
namespace {

constexpr double fullTurn = 2 * PI_FLOAT;

/// In pixels: the tile that gets one arrow, and the most that a typical arrow may measure.
constexpr int arrowTile = 24;
constexpr double typicalArrow = 16;

std::vector<std::uint32_t> modulesIn(const ModulePlane& plane) {
    const Geometry& geometry = *plane.data->geometry;
    const std::uint32_t chosen =
        plane.layer ? geometry.findLayer(plane.layer->volumeId, plane.layer->layerId) : NO_MODULE_LAYER;
    const bool onlyDiscs = std::ranges::all_of(geometry.layers, &ModuleLayer::alongR);
    std::vector<std::uint32_t> modules;
    for (std::uint32_t i = 0; i < geometry.layers.size(); ++i) {
        const ModuleLayer& layer = geometry.layers[i];
        const bool endOn = !layer.alongR || (onlyDiscs && chosen == NO_MODULE_LAYER);
        if (i == chosen || plane.projection == Projection::RZ || (plane.projection == Projection::XY && endOn))
            for (std::uint32_t module = layer.firstModule; module < layer.endModule; ++module)
                modules.push_back(module);
    }
    return modules;
}

/// The greatest of 1, 2, 5, 10, 20… that is not above the number, and 1 at the least.
double roundedDown(double number) {
    const double decade = std::pow(10, std::floor(std::log10(std::max(number, 1.0))));
    return decade * (number >= 5 * decade ? 5 : number >= 2 * decade ? 2 : 1);
}

double distanceTo(const QLineF& segment, QPointF point) {
    const QPointF along = segment.p2() - segment.p1();
    const double square = QPointF::dotProduct(along, along);
    const double share = square > 0 ? QPointF::dotProduct(point - segment.p1(), along) / square : 0;
    return QLineF(segment.pointAt(std::clamp(share, 0.0, 1.0)), point).length();
}

QImage paintSegments(std::span<const QLineF> segments, const Viewport& viewport, const QColor& colour) {
    QImage image(QSize(viewport.width, viewport.height), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    // Shared edges must not come out darker than the others.
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setTransform(pixelsOf(viewport));
    painter.setPen(QPen(colour, 0));
    painter.drawLines(segments.data(), static_cast<int>(segments.size()));
    painter.end();
    return image;
}

void addArrow(std::vector<QLineF>& segments, const QLineF& shaft, const QTransform& toData) {
    segments.push_back(toData.map(shaft));
    for (const double side : {155, -155}) {
        const QLineF barb = QLineF::fromPolar(std::min(5.0, shaft.length() / 2), shaft.angle() + side);
        segments.push_back(toData.map(barb.translated(shaft.p2())));
    }
}

} // namespace

ModuleSheet::ModuleSheet(ModulePlane plane) : m_plane(std::move(plane)) {
    // Segments that coincide within 10 µm, or 10 µrad, are kept once.
    const double stepUp = m_plane.projection ? 1e-2 : 1e-5;
    const auto rounded = [stepUp](QPointF end) {
        return std::pair(std::round(end.x() / 1e-2), std::round(end.y() / stepUp));
    };
    using End = std::pair<double, double>;
    std::map<std::pair<End, End>, std::size_t> known;
    std::vector<std::uint32_t> lastOwners;
    for (const std::uint32_t module : modulesIn(m_plane)) {
        m_anchors.push_back(anchorOf(module));
        for (const QLineF& segment : segmentsOf(module)) {
            const auto [entry, isNew] =
                known.try_emplace(std::minmax({rounded(segment.p1()), rounded(segment.p2())}), m_segments.size());
            if (isNew) {
                m_segments.push_back(segment);
                m_owners.push_back({module});
                lastOwners.push_back(module);
            } else if (std::exchange(lastOwners[entry->second], module) != module) {
                ++m_owners[entry->second].count;
            }
        }
    }
}

QPointF ModuleSheet::flatten(Vector3 position) const {
    const Beam beam = m_plane.data->beam;
    if (m_plane.projection)
        return project({position.x, position.y, position.z}, *m_plane.projection, beam);
    const float x = position.x - beam.x;
    const float y = position.y - beam.y;
    return {m_plane.layer->axis == Axis::Z ? position.z : shared::radiusOf(x, y), shared::azimuthOf(x, y)};
}

std::vector<QLineF> ModuleSheet::segmentsOf(std::uint32_t module) const {
    const Geometry& geometry = *m_plane.data->geometry;
    const std::vector<Vector3> corners = outlineOf(geometry.masks[module], geometry.transforms[module]);
    // A straight edge is a curve in r and φ.
    const int pieces = m_plane.projection == Projection::XY ? 1 : m_plane.projection ? 2 : 4;
    std::vector<QLineF> segments;
    Vector3 from = corners.back();
    QPointF last = flatten(from);
    for (const Vector3& to : corners) {
        for (int piece = 1; piece <= pieces; ++piece) {
            const float share = static_cast<float>(piece) / pieces;
            const QPointF next = flatten(
                {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), std::lerp(from.z, to.z, share)});
            // What crosses the seam of a map leaves at one edge and comes back at the other.
            const QPointF seam(0, m_plane.projection ? 0 : fullTurn * std::round((next.y() - last.y()) / fullTurn));
            segments.emplace_back(last, next - seam);
            if (!seam.isNull())
                segments.emplace_back(last + seam, next);
            last = next;
        }
        from = to;
    }
    return segments;
}

ModuleSheet::Anchor ModuleSheet::anchorOf(std::uint32_t module) const {
    const Vector3 centre = m_plane.data->geometry->transforms[module].centre;
    const QPointF radial(centre.x - m_plane.data->beam.x, centre.y - m_plane.data->beam.y);
    const double r = std::max(std::sqrt(QPointF::dotProduct(radial, radial)), 1e-3);
    using Gradient = std::array<double, 3>;
    const Gradient ofZ{0, 0, 1};
    const Gradient ofR{radial.x() / r, radial.y() / r, 0};
    const Gradient ofPhi{-radial.y() / (r * r), radial.x() / (r * r), 0};
    const auto anchor = [&](const Gradient& across, const Gradient& up) {
        return Anchor{module, flatten(centre), {{{across[0], up[0]}, {across[1], up[1]}, {across[2], up[2]}}}};
    };
    if (!m_plane.projection)
        return anchor(m_plane.layer->axis == Axis::Z ? ofZ : ofR, ofPhi);
    return m_plane.projection == Projection::RZ ? anchor(ofZ, ofR) : anchor({1, 0, 0}, {0, 1, 0});
}

Lines ModuleSheet::arrows(std::span<const Vector3> shifts, const Viewport& viewport) const {
    const QTransform toPixels = pixelsOf(viewport);
    const std::size_t tilesAcross = viewport.width / arrowTile + 1;
    std::vector<bool> taken(tilesAcross * (viewport.height / arrowTile + 1));
    std::vector<QLineF> shafts;
    std::size_t moved = 0;
    double squares = 0;
    const QPointF scale(toPixels.m11(), toPixels.m22());
    const QPointF origin(toPixels.dx(), toPixels.dy());
    const auto scaled = [&](QPointF some) { return QPointF(some.x() * scale.x(), some.y() * scale.y()); };
    for (const auto& [module, place, steps] : m_anchors) {
        const double x = shifts[module].x, y = shifts[module].y, z = shifts[module].z;
        const double square = x * x + y * y + z * z;
        const QPointF start = origin + scaled(place);
        if (square == 0 ||
            !(start.x() >= 0 && start.x() <= viewport.width && start.y() >= 0 && start.y() <= viewport.height))
            continue;
        ++moved;
        const QPointF step = scaled(x * steps[0] + y * steps[1] + z * steps[2]);
        // A shift along the line of sight leaves only rounding errors in this plane, which must not be magnified.
        squares += std::max(QPointF::dotProduct(step, step), square * scale.x() * scale.x() / 4);
        const std::size_t tile = qRound(start.y()) / arrowTile * tilesAcross + qRound(start.x()) / arrowTile;
        if (!taken[tile])
            shafts.emplace_back(start, start + step);
        taken[tile] = true;
    }
    if (moved == 0)
        return {};
    const double magnification = roundedDown(std::min(typicalArrow / std::sqrt(squares / moved), 1e9));
    Lines lines{.name = "shift × " + toQt(withCommas(magnification)), .ink = Ink::Text, .followsFrame = true};
    if (shafts.size() < moved)
        lines.name += toQt(" (" + withCommas(shafts.size()) + " of " + withCommas(moved) + ")");
    const QTransform toData = toPixels.inverted();
    for (const QLineF& shaft : shafts)
        addArrow(lines.segments, {shaft.p1(), shaft.pointAt(magnification)}, toData);
    return lines;
}

QString ModuleSheet::nameAt(QPointF point, const Viewport& viewport) const {
    const Geometry& geometry = *m_plane.data->geometry;
    if (!m_plane.projection) {
        const std::optional<std::uint32_t> module =
            moduleOnMap(geometry, geometry.transforms, *m_plane.layer, m_plane.data->beam, point.x(), point.y());
        return module ? capitalised(toText(geometry.keyOf(*module))) : QString();
    }
    const QTransform toPixels = pixelsOf(viewport);
    const QPointF pixel = toPixels.map(point);
    const Owners* nearest = nullptr;
    double least = 6;
    for (std::size_t i = 0; i < m_segments.size(); ++i) {
        if (const double distance = distanceTo(toPixels.map(m_segments[i]), pixel); distance < least) {
            least = distance;
            nearest = &m_owners[i];
        }
    }
    if (!nearest)
        return {};
    const std::string behind = nearest->count > 1 ? ", and " + withCommas(nearest->count - 1) + " in line with it" : "";
    return capitalised(toText(geometry.keyOf(nearest->first)) + behind);
}

ModuleDrawing ModuleDrawing::redrawn(const ModulePlane& plane, const Viewport& viewport, const QColor& wanted) const {
    const bool samePlane = sheet && sheet->plane() == plane;
    if (samePlane && outlines.viewport == viewport && colour == wanted)
        return *this;
    const auto current = samePlane ? sheet : std::make_shared<const ModuleSheet>(plane);
    return {current, {paintSegments(current->outlines(), viewport, wanted), viewport}, wanted};
}

void ModuleDrawing::addTo(PlotContent& content, std::span<const Vector3> shifts) const {
    content.images.push_back(outlines);
    if (Lines arrows = sheet->arrows(shifts, outlines.viewport); !arrows.segments.empty())
        content.lines.push_back(std::move(arrows));
}

QString ModuleDrawing::hoverLine(QPointF point) const {
    const QString name = sheet ? sheet->nameAt(point, outlines.viewport) : QString();
    return name.isEmpty() ? name : "\n" + name;
}

} // namespace seedbed::ui
