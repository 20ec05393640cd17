#pragma once

#include "ui/pages/tracks/space_view.h"
#include "ui/pages/tracks/track_styles.h"

namespace seedbed::ui {

/// The first two are a Projection.
enum class TrackAngle { RZ, XY, Space };
constexpr std::size_t trackAngleCount = 3;

/// An event display that draws tracks over the hits, and has a third view, in three dimensions.
class TrackDisplay : public EventDisplay {
    Q_OBJECT

public:
    struct Drawing {
        EventDisplay::Scene flat; ///< with the tracks among its contents
        TrackStyles styles;
        std::array<std::optional<TrackView>, trackAngleCount> views; ///< of those that are on show
        std::array<QImage, trackAngleCount> images;
        PlotContent space;
    };

    class Illustrator {
    public:
        /// For the report: r–z and x–y.
        explicit Illustrator(Artist artist) : m_artist(std::move(artist)) {}

        Drawing draw(Pipeline& pipeline, const PreviewInput& input, TrackStyles styles) const;

    private:
        friend class TrackDisplay;

        void addSpace(Pipeline& pipeline, Drawing& drawing) const;
        PlacedImage picture(Pipeline& pipeline, Drawing& drawing, TrackAngle angle, const TrackView& view) const;

        Artist m_artist;
        Drawing m_shown;
        bool m_drawsSpace = false;
        Viewpoint m_viewpoint;
        QSize m_spaceSize;
    };

    TrackDisplay();

    Illustrator illustrator() const;
    void present(const Drawing& drawing, std::vector<Overlay> marks);
    const Drawing& drawing() const { return m_drawing; }

    SpaceView& space() const { return *m_space; }

signals:
    void clickedAt(TrackAngle angle, QPointF point);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    SpaceView* m_space;
    Drawing m_drawing;
};

} // namespace seedbed::ui
