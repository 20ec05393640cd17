#pragma once

#include "ui/kit/views/plot.h"
#include "ui/pages/design/layer_picture.h"

class QKeyEvent;
class QMouseEvent;

namespace seedbed::ui {

/// The layers in r–z. A drag of one moves it, and a drag of its end resizes it; anywhere else, it is a plot like the
/// others.
class LayerDrawing : public Plot {
public:
    explicit LayerDrawing(LayerList& list);

    void setScenarios(std::vector<NamedDesign> scenarios);
    /// So far that the chosen layer, or else the first, can be placed to a small part of its distance from the beam.
    void zoomToLayer();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The value that a drag from some point changes.
    struct Grip {
        std::size_t row = 0;
        const LayerCell* cell = nullptr;
        bool movesInR = false; ///< or else in z
        double sense = 1;      ///< −1 where the value falls as the mouse advances
    };

    struct Drag {
        Grip grip;
        QPoint start;
        double before = 0;
        bool hasBegun = false; ///< a click that slips by a pixel moves nothing
    };

    /// In mm of z and of r.
    QPointF pixelSize() const;
    std::optional<Grip> gripAt(QPointF point) const;
    /// To a round value that is about so many pixels from `before`, and that the layer can have.
    void shift(const Grip& grip, double before, int pixels);
    QString describeAt(QPointF point) const;
    void present();

    // These say whether they have used the event.
    bool press(const QMouseEvent& event);
    bool follow(const QMouseEvent& event);
    bool endDrag();
    bool takeKey(const QKeyEvent& event);
    void nudge(int key);

    LayerList& m_list;
    std::vector<NamedDesign> m_scenarios;
    std::optional<Drag> m_drag;
};

} // namespace seedbed::ui
