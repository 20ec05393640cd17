#pragma once

#include "ui/forms/editor.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

/// A cut's quantity over true combinations, in bins of equal width on its axis. A worker may build it.
struct CutSpread {
    CutSpread(const SettingInfo& cut, std::vector<float> measured);

    Slider axis;
    std::vector<float> values;
    std::vector<std::uint32_t> counts;
};

/// Draws a CutSpread with logarithmic heights, and the cut as a line that the mouse drags.
class CutGauge : public QWidget {
    Q_OBJECT

public:
    explicit CutGauge(Document& document);

    const SettingInfo* cut() const { return m_cut; }
    const CutSpread* spread() const { return m_spread.get(); }
    bool isDragged() const { return m_dragging; }
    /// The axis stands still under a drag, so a spread that comes meanwhile waits for its end.
    void present(const SettingInfo& cut, std::shared_ptr<const CutSpread> spread);
    /// "removes 12 of 3,400 true triplets".
    QString summary() const;
    QPoint pixelOf(double value) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::optional<double> limit() const;
    TitledPlot asPlot() const;
    QFont tickFont() const;
    QRectF barArea() const;
    double xOf(double value, const QRectF& area) const;
    void paintBars(QPainter& painter, const QRectF& area, const QRectF& removed) const;
    void paintTicks(QPainter& painter, const QRectF& area) const;

    Document& m_document;
    const SettingInfo* m_cut = nullptr;
    std::shared_ptr<const CutSpread> m_spread;
    std::shared_ptr<const CutSpread> m_latest;
    std::optional<double> m_paintedLimit;
    bool m_dragging = false;
};

/// An EditorFactory that puts a hidden gauge under each cut that has a quantity. It is named "gauge:" and the key.
Editor* gaugedEditor(Document& document, const SettingInfo& info);

} // namespace seedbed::ui
