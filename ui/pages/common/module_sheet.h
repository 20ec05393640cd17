#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/input/geometry/geometry.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

/// A flat view of a detector that has a geometry.
struct ModulePlane {
    std::shared_ptr<const Dataset> data;
    std::optional<Projection> projection; ///< without one, the map of `layer`
    /// In x–y, discs would hide each other and the barrels, so only this layer joins the barrels there.
    std::optional<Layer> layer;

    bool operator==(const ModulePlane&) const = default;
};

/// The nominal outlines of the modules in one plane. It never changes, so threads share it freely.
class ModuleSheet {
public:
    explicit ModuleSheet(ModulePlane plane);

    const ModulePlane& plane() const { return m_plane; }
    std::span<const QLineF> outlines() const { return m_segments; }
    /// The outline of one module of the geometry.
    std::vector<QLineF> segmentsOf(std::uint32_t module) const;

    /// Arrows from the modules' centres, magnified and thinned out to suit the viewport. Their name says how.
    Lines arrows(std::span<const Vector3> shifts, const Viewport& viewport) const;

    /// Names the module at a point; empty if there is none.
    QString nameAt(QPointF point, const Viewport& viewport) const;

private:
    /// The modules that a segment outlines. In a projection, many can lie behind each other.
    struct Owners {
        std::uint32_t first = 0;
        std::uint32_t count = 1;
    };

    /// Where a module's arrow starts, and how a shift along x, y and z moves its tip. That is worked out to first order
    /// and in double, since a shift may be far below a float's step.
    struct Anchor {
        std::uint32_t module = 0;
        QPointF start;
        std::array<QPointF, 3> steps;
    };

    QPointF flatten(Vector3 position) const;
    Anchor anchorOf(std::uint32_t module) const;

    ModulePlane m_plane;
    std::vector<Anchor> m_anchors;
    std::vector<QLineF> m_segments;
    std::vector<Owners> m_owners;
};

/// A sheet and its picture, which a view keeps from one preview to the next.
struct ModuleDrawing {
    std::shared_ptr<const ModuleSheet> sheet; ///< null if no modules are shown
    PlacedImage outlines;
    QColor colour;

    /// Does again only what has changed.
    ModuleDrawing redrawn(const ModulePlane& plane, const Viewport& viewport, const QColor& wanted) const;
    /// The shifts are those of Misalignment.
    void addTo(PlotContent& content, std::span<const Vector3> shifts) const;
    /// A line for a plot's hover text, beginning with its line break; empty if there is no module there.
    QString hoverLine(QPointF point) const;
};

} // namespace seedbed::ui
