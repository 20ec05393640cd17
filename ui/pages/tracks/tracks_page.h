#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/pages/common/metric_headlines.h"
#include "ui/pages/common/page.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/tracks/curve_tabs.h"
#include "ui/pages/tracks/event_tab.h"
#include "ui/pages/tracks/losses_tab.h"
#include "ui/pages/tracks/track_plots.h"
#include "ui/pages/tracks/track_results.h"
#include "ui/pages/tracks/track_rows.h"
#include "ui/pages/tracks/wedge_efficiency.h"

#include <QLabel>
#include <QTabWidget>

namespace seedbed::ui {

class CompareView;

/// Shows the tracks of one event: where they run, how good they are, and what each pass adds.
class TracksPage : public Page {
public:
    explicit TracksPage(Workbench& bench);
    void showComparison() override;

protected:
    PreviewTask previewTask() override;
    std::optional<PartialPreview> partialPreview(const Wedge& wedge) override;
    void showEvent(QShowEvent* event) override;

private:
    /// What follows from the study and the event alone, whatever the views.
    struct Results : EventPerformance {
        Results(Pipeline& pipeline, const PreviewInput& of);

        std::vector<RowsRemarks::Figure> passes;
        std::vector<std::string> warnings; ///< about outside results
    };

    QWidget* arrangeViews();
    void linkViews();
    PartialPreview partialEvent();
    PartialPreview partialEfficiency(const Wedge& wedge);
    /// Adds the curves over the events of a Go to the plots, for as long as the study stays the same.
    void followGo();
    void presentResults();
    void presentNotes();
    void presentCurves();
    void presentPasses();

    MetricsHeader* m_header = new MetricsHeader;
    QTabWidget* m_tabs = named("trackViews", new QTabWidget);
    EventTab* m_event = new EventTab;
    EfficiencyTab* m_efficiency = new EfficiencyTab;
    ResolutionTab* m_resolution = new ResolutionTab;
    RowsTable* m_passes;
    LossesTab* m_losses = new LossesTab(bench());

    std::shared_ptr<const Results> m_results;
    std::string m_timedOn;                 ///< the device that gave them
    std::optional<WedgeEfficiency> m_part; ///< until the whole comes
    std::optional<GoPerformance> m_overall;
    Comparer m_comparer;
    CompareView* m_compareView = nullptr;
};

} // namespace seedbed::ui
