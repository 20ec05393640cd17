#pragma once

#include "compute/analysis/explain/loss.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/compare/ratio_plot.h"

#include <QLabel>
#include <QPointer>
#include <QTabWidget>

#include <string>

namespace seedbed::ui {

class Comparer;
struct Lineup;

/// The present result beside the scenarios: their curves, and the numbers, settings, losses and particles that differ.
class CompareView : public QWidget {
    Q_OBJECT

public:
    explicit CompareView(Comparer& comparer);

    void showOverview();

signals:
    /// Its event has been made the shown one.
    void particlePicked(seedbed::ParticleKey particle);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum Tab { Overview, Losses, Acceptance };

    void pickParticle(std::size_t row);
    void present();
    void presentOverview(const Lineup& lineup);
    void presentLosses(const Lineup& lineup);
    void presentLoss(const Lineup& lineup);

    QPointer<Comparer> m_comparer; ///< a member of the page, and so gone when the page's end hides this view
    QLabel* m_note = noteLabel("compareNote");
    QTabWidget* m_tabs = named("comparedViews", new QTabWidget);
    RatioPlot* m_againstEta = new RatioPlot("comparedEfficiencyEta", "Efficiency against η");
    RatioPlot* m_againstPt = new RatioPlot("comparedEfficiencyPt", "Efficiency against pT");
    RatioPlot* m_acceptance = new RatioPlot("comparedAcceptance", "Acceptance");
    RatioPlot* m_layers = new RatioPlot("comparedLayers", "Layers hit");
    RatioPlot* m_loss = new RatioPlot("comparedLoss", "Losses");
    TableView* m_summary = named("comparedSummary", new TableView("Summary"));
    TableView* m_settings = named("changedSettings", new TableView("Settings that differ"));
    TableView* m_reasons = named("changedReasons", new TableView("Targets lost"));
    TableView* m_particles = named("changedParticles", new TableView("Particles"));
    Table m_changed;      ///< the particles of m_particles, with all their columns
    std::string m_reason; ///< the one that the user picked
};

} // namespace seedbed::ui
