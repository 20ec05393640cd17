#include "ui/pages/booklet/booklet_page.h"

#include "compute/base/core/text.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/optional_settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/forms/rows_editor.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/pages/booklet/booklet_plots.h"
#include "ui/pages/common/pass_spans.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/compare_view.h"
#include "ui/pages/compare/tune_bar.h"
#include "ui/pages/losses/cut_gauge.h"
#include "ui/pages/losses/loss_view.h"
#include "ui/state/run_so_far.h"
#include "ui/studies/study_words.h"

#include <QTabBar>

namespace seedbed::ui {
namespace {

/// A sentence, after a space, where these cuts are not those that the tracks or the shown seeds come from.
QString describeUse(const Study& study) {
    if (hasOutsideSeeds(study))
        return " " + toQt(outsideSeedsNote(study));
    return study[settings::trackPasses].size() > 1 ? " Tracks scales these cuts, and reseeds." : "";
}

Editor* bookletEditor(Document& document, const SettingInfo& info) {
    if (&info != &settings::middleRanges)
        return gaugedEditor(document, info);
    const QString help = "An empty cell sets no limit.";
    return new RowsEditor(document, info,
                          {.noun = "range",
                           .cells = {{"z_min", "z from [mm]", help},
                                     {"z_max", "z to [mm]", help},
                                     {"r_min", "r from [mm]", help},
                                     {"r_max", "r to [mm]", help}}});
}

} // namespace

BookletPage::BookletPage(Workbench& bench)
    : Page(bench, jobs::booklet, bookletEditor),
      m_losses(new LossView(bench.document(), form())),
      m_comparer(bench, job()) {
    form().setRelevance([](const SettingInfo& info, const Study& study) {
        return appliesToMethod(info, study) && outsideKeyBypassing(info, study, false).empty();
    });
    followPassSpans(form(), bench, "Tracks' passes");
    setViews(arrangeViews());
    linkViews();
}

QWidget* BookletPage::arrangeViews() {
    m_curves = twoByTwo({m_efficiency[0], m_efficiency[1], m_fakes[0], m_fakes[1]});
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Views of the seeds");
    m_tabs->addTab(m_curves, "Efficiency");
    m_tabs->addTab(m_event, "Event");
    m_tabs->addTab(m_losses, "Losses");
    m_compareView = new CompareView(m_comparer);
    m_tabs->addTab(m_compareView, "Compare");
    m_tabs->addTab(m_blocks, "Blocks");
    m_tabs->setCornerWidget(makeTuneBar(m_comparer, makeExportButton(bench())));
    return beneath(m_header, m_tabs);
}

void BookletPage::linkViews() {
    connect(&bench().runner(), &Runner::advanced, this, &BookletPage::followGo);
    connect(&bench(), &Workbench::changed, this, &BookletPage::presentNotes);
    connect(&m_comparer, &Comparer::previewWanted, this, &BookletPage::redraw);
    connect(&m_comparer, &Comparer::changed, this, &BookletPage::presentResults);
    connect(m_event, &SeedEventTab::changed, this, &BookletPage::redraw);
    connect(&m_losses->display(), &EventDisplay::viewportChanged, this, &BookletPage::redraw);
    connect(m_tabs, &QTabWidget::currentChanged, this, &BookletPage::presentResults);
    connect(m_compareView, &CompareView::particlePicked, this, [this](ParticleKey particle) {
        m_losses->askAbout(particle);
        m_tabs->setCurrentWidget(m_losses);
    });
    connect(m_blocks, &BlocksTab::seedPicked, this, [this](std::uint32_t seed) {
        m_event->setPick(seed);
        m_tabs->setCurrentWidget(m_event);
    });
}

void BookletPage::showComparison() {
    m_tabs->setCurrentWidget(m_compareView);
    m_compareView->showOverview();
}

PreviewTask BookletPage::previewTask() {
    return m_comparer.around(makeTask(
        [request = m_event->request(), losses = m_losses->request()](Pipeline& pipeline, const PreviewInput& input) {
            return std::pair(computeBookletScene(pipeline, input, request), losses.prepare(pipeline, input));
        },
        [this](const auto& scenes) {
            m_losses->present(scenes.second); // first, since it starts work on another thread
            present(scenes.first);
        }));
}

void BookletPage::present(const BookletScene& scene) {
    // A zoom brings the same seeds again, and must leave the picked one as it is.
    const bool sameSeeds = shown().agreesWith(m_scene.display.input, jobs::booklet.stages());
    m_scene = scene;
    m_event->present();
    if (sameSeeds)
        return;
    m_event->setPick({});
    presentResults();
    presentNotes();
}

void BookletPage::presentResults() {
    if (!m_scene.display.input.data) // a reference may come before the first preview
        return;
    m_header->setHeadlines(withChanges(bookletHeadlines(m_scene, shown().study), m_comparer.comparison()));
    if (m_tabs->currentWidget() == m_blocks)
        m_blocks->present(m_comparer.ofEvent());
    presentCurves();
}

void BookletPage::presentNotes() {
    const PreviewInput& drawn = m_scene.display.input;
    if (!drawn.data)
        return;
    // Giving a setting the value that it has changes its origin, and starts no preview.
    const PreviewInput edited = bench().input();
    m_header->setNotes(describeOrigin(drawn.agreesWith(edited, jobs::booklet.stages()) ? edited : drawn) + " " +
                           describeTargets(m_scene) + describeUse(edited.study),
                       cautionsAbout(m_scene));
}

void BookletPage::presentCurves() {
    if (!shown().data || m_tabs->currentWidget() != m_curves)
        return;
    std::vector<NamedPerformance> lines;
    if (m_scene.nominal)
        lines.push_back({"nominal", Ink::Muted, &*m_scene.nominal});
    lines.push_back(
        {m_scene.nominal ? toQt(nameOfFlaws(shown().study)) : "this event", Ink::Primary, &m_scene.performance});
    const bool hasOverall = m_overall && m_overall->origin.suits(shown(), jobs::booklet.stages());
    if (hasOverall)
        lines.push_back({m_overall->events, Ink::Tertiary, &m_overall->performance});
    const Lineup* lineup = m_comparer.fullest();
    const bool compares = lineup && lineup->results.size() > 1;
    for (const CurveAxis axis : {CurveAxis::Eta, CurveAxis::Pt}) {
        PlotContent found = compares ? efficiencyPlot(*lineup, axis)
                                     : efficiencyPlot(lines, truthCuts(shown().study, *shown().data), axis);
        PlotContent fakes = compares ? seedFakesPlot(*lineup, axis) : seedFakesPlot(lines, axis);
        if (!compares)
            found.sample = sampleWithTargets(shown(), hasOverall ? m_overall->events : "");
        fakes.sample = withoutTargets(found.sample, "all seeds");
        if (!found.series.empty()) // or nearly straight seeds would stretch the axis of pT over many decades
            fakes.x.range = homeOfX(found);
        m_efficiency.at(static_cast<std::size_t>(axis))->setContent(std::move(found));
        m_fakes.at(static_cast<std::size_t>(axis))->setContent(std::move(fakes));
    }
}

void BookletPage::followGo() {
    const std::shared_ptr<const RunSoFar>& soFar = bench().runner().soFar();
    if (!soFar || soFar->job != job() || soFar->allEvents < 2)
        return;
    const QString events = (soFar->events == soFar->allEvents ? "all " : "") + toQt(soFar->eventsText());
    m_overall = {soFar->origin, events, {soFar->metrics, soFar->curves, soFar->seedFakes}};
    presentCurves();
}

} // namespace seedbed::ui
