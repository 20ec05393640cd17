#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/pages/common/metric_headlines.h"
#include "ui/pages/common/page.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/design/design_lineup.h"
#include "ui/pages/design/layer_drawing.h"
#include "ui/pages/design/layer_table.h"
#include "ui/pages/design/thinned_preview.h"
#include "ui/pages/tracks/track_results.h"

#include <QLabel>
#include <QStackedWidget>
#include <QTabWidget>

namespace seedbed::ui {

/// Edits the simulated detector, and shows what that does to the tracks. The drawing and the coverage follow an edit
/// at once, the ideal resolutions a moment later, and the fitted ones with the preview, or first with a thinned one.
class DesignPage : public Page {
public:
    explicit DesignPage(Workbench& bench);

    bool presentResult(const Result& result) override;
    /// Whether ideal resolutions are on their way.
    bool isBusy() const { return m_lineup.isBusy(); }

protected:
    PreviewTask previewTask() override;
    QString whyIdle() const override;
    void showEvent(QShowEvent* event) override;

private:
    /// The plots of a tab.
    using PlotRow = std::array<Plot*, 3>;

    QWidget* arrangeCurves();
    void linkViews();
    void followStudy();
    void previewPartFirst();
    void presentDesigns();
    void presentResults();
    void presentCurves();
    std::optional<ComparedTracks> fittedTracks() const;

    LayerTable& m_table;
    DesignLineup m_lineup;
    Comparer m_comparer;
    ThinnedPreview m_thinned;

    QStackedWidget* m_views = new QStackedWidget;
    MetricsHeader* m_header = new MetricsHeader;
    LayerDrawing* m_drawing;
    Plot* m_layers = named("layersCrossed", new Plot("Layers crossed"));
    Plot* m_material = named("materialCrossed", new Plot("Material crossed"));
    QTabWidget* m_tabs = named("designViews", new QTabWidget);
    std::vector<PlotRow> m_rows; ///< for each tab but the last, which is the coverage

    std::shared_ptr<const EventPerformance> m_event;
    std::optional<GoPerformance> m_go;
    bool m_isOverdue = false; ///< the fitted points are of an earlier design, and have been for a while
};

} // namespace seedbed::ui
