#pragma once

#include "ui/pages/booklet/blocks_tab.h"
#include "ui/pages/booklet/seed_event_tab.h"
#include "ui/pages/common/metric_headlines.h"
#include "ui/pages/common/page.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/compare/ratio_plot.h"
#include "ui/state/run_origin.h"

#include <QTabWidget>

namespace seedbed::ui {

class CompareView;
class LossView;

/// Shows the seeds of one event: how good they are, where they lie, and how they page into blocks.
class BookletPage : public Page {
public:
    explicit BookletPage(Workbench& bench);

    const BookletScene& scene() const { return m_scene; }
    void showComparison() override;

protected:
    PreviewTask previewTask() override;

private:
    struct Overall {
        RunOrigin origin;
        QString events;
        Performance performance;
    };

    QWidget* arrangeViews();
    void linkViews();
    /// Adds the curves over the events of a Go to the plots, for as long as the study stays the same.
    void followGo();
    void present(const BookletScene& scene);
    void presentResults();
    void presentNotes();
    void presentCurves();

    BookletScene m_scene;
    MetricsHeader* m_header = new MetricsHeader;
    QTabWidget* m_tabs = named("bookletViews", new QTabWidget);
    // Both are by CurveAxis.
    std::array<RatioPlot*, 2> m_efficiency{new RatioPlot("efficiencyEta", "Seed efficiency against η"),
                                           new RatioPlot("efficiencyPt", "Seed efficiency against pT")};
    std::array<RatioPlot*, 2> m_fakes{new RatioPlot("seedFakesEta", "Fake seeds against η"),
                                      new RatioPlot("seedFakesPt", "Fake seeds against pT")};
    QWidget* m_curves = nullptr;
    SeedEventTab* m_event = new SeedEventTab(m_scene);
    BlocksTab* m_blocks = new BlocksTab(m_scene);
    LossView* m_losses;

    std::optional<Overall> m_overall;
    Comparer m_comparer;
    CompareView* m_compareView = nullptr;
};

} // namespace seedbed::ui
