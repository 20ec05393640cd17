#pragma once

#include "ui/kit/views/arrange.h"
#include "ui/kit/views/overlay.h"
#include "ui/pages/common/module_sheet.h"
#include "ui/state/preview_input.h"

#include <span>

class QCheckBox;

namespace seedbed {
class Pipeline;
}

namespace seedbed::ui {

class Plot;

/// A cylinder around the beam.
struct DisplayRegion {
    Interval z;
    double r = 1;
};

DisplayRegion wholeDetector(const Dataset& data);

/// What an event display shows besides the hits.
struct DisplayExtras {
    std::optional<std::uint32_t> layer; ///< its hits stand out
    std::optional<std::uint32_t> cell;  ///< of that layer

    bool isFaint = false;                ///< the hits are only a ground for some marks
    std::optional<DisplayRegion> region; ///< shown before any zoom, in place of the whole detector
};

/// The r–z and x–y views of one event, over the outlines of the modules and with arrows for their shifts.
///
/// A page takes an artist() as it asks for a preview, lets it draw on the worker, and gives the scene to present().
/// In between, it may add images of its own to the scene's contents.
class EventDisplay : public Panes {
    Q_OBJECT

public:
    struct Scene {
        PreviewInput input;
        std::array<HitView, 2> views; ///< by Projection
        std::array<QImage, 2> hits;
        std::array<ModuleDrawing, 2> modules;
        std::array<PlotContent, 2> contents;
    };

    class Artist {
    public:
        /// For the report: the whole event in the light palette, at so many pixels for each projection.
        static Artist forPaper(const std::array<QSize, 2>& sizes);

        Scene draw(Pipeline& pipeline, const PreviewInput& input, const DisplayExtras& extras = {}) const;
        /// A view that is hidden gets its axes and no more.
        bool draws(Projection projection) const { return m_onShow.at(static_cast<std::size_t>(projection)); }
        const Inks& inks() const { return m_inks; }
        std::uint32_t pixelsPerDot() const { return m_pixelsPerDot; }

    private:
        friend class EventDisplay;

        QImage drawHits(Pipeline& pipeline, const PreviewInput& input, const HitView& view) const;

        Scene m_shown;
        std::array<Viewport, 2> m_viewports;
        std::array<bool, 2> m_onShow{true, true};
        Inks m_inks;
        std::uint32_t m_pixelsPerDot = 1;
        bool m_outlines = true;
    };

    EventDisplay();

    Artist artist() const;
    void present(const Scene& scene);
    /// A few marks, such as a picked seed, that are shown at once and until the next call.
    void setMarks(std::vector<Overlay> marks);

    /// Zooms both views in on these places, with some room around them.
    void zoomAround(std::span<const Position> places);

    Plot* plot(Projection projection) const { return m_plots.at(static_cast<std::size_t>(projection)); }
    /// The row of `hits` that is nearest to a point on the screen, if it is within a few pixels.
    std::optional<std::size_t> findHit(const Table& hits, Projection projection, QPointF point) const;

signals:
    /// The display wants to be drawn again.
    void viewportChanged();
    void clicked(Projection projection, QPointF point);

protected:
    /// Asks for a picture when a watched view is shown.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showScene();

    std::array<Plot*, 2> m_plots;
    QCheckBox* m_outlines;
    Scene m_scene;
    std::vector<Overlay> m_marks;
};

} // namespace seedbed::ui
