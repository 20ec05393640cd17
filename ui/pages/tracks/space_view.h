#pragma once

#include "compute/stages/track_picture/camera.h"
#include "ui/kit/views/plot_content.h"
#include "ui/pages/common/event_display.h"

#include <QWidget>

namespace seedbed::ui {

class Caption;
class Legend;

/// From where the user looks at the detector.
struct Viewpoint {
    float yaw = -0.95F;
    float pitch = 0.3F;
    float zoom = 1;
    QPointF shift; ///< of the detector's middle, in heights of the view

    /// Without zoom, the region fills a picture of this size when it is seen from the usual side.
    Camera camera(const DisplayRegion& region, Beam beam, QSize pixels) const;
    bool operator==(const Viewpoint&) const = default;
};

/// A view in three dimensions, which shows a plot's images, lines and legend without its axes. A drag turns it, and
/// with Shift pans it. The wheel zooms and a double click resets; so do the arrow keys, +, − and Home.
class SpaceView : public QWidget {
    Q_OBJECT

public:
    SpaceView();

    const Viewpoint& viewpoint() const { return m_viewpoint; }
    void setViewpoint(const Viewpoint& viewpoint);
    /// Of the picture that it wants, in device pixels.
    QSize pictureSize() const;

    /// The first image's viewport is what is on show.
    void setContent(PlotContent content);
    const PlotContent& content() const { return m_content; }
    QWidget* canvas() const { return m_canvas; }

signals:
    /// It wants to be drawn again.
    void viewportChanged();
    /// In the coordinates of the image's viewport.
    void clicked(QPointF point);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Legend legend() const;
    /// The part of the canvas below the legend.
    QRect pictureArea() const;
    QTransform toCanvas() const;
    void paintCanvas();
    void drag(const QMouseEvent& event);
    void turnBy(QPointF pixels);
    void zoomBy(double factor);
    bool takeKey(int key);
    void click(QPointF pixel);

    Caption* m_caption;
    QWidget* m_canvas;
    Viewpoint m_viewpoint;
    PlotContent m_content;
    QPointF m_pressedAt;
    QPointF m_draggedTo;
};

} // namespace seedbed::ui
