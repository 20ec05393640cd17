#include "ui/pages/tracks/tracks_page.h"

#include "compute/stages/outside/outside_stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/track_truth/settings.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/truth/coverage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/pages/common/pass_spans.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/compare_view.h"
#include "ui/pages/compare/tune_bar.h"
#include "ui/pages/tracks/measure_button.h"
#include "ui/pages/tracks/track_notes.h"

#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QToolButton>

namespace seedbed::ui {
namespace {

std::vector<LeadingGroup> leadingTrackGroups() {
    using namespace settings;
    std::vector<const SettingInfo*> seeding = mainSeedingCuts();
    seeding.push_back(&trackPasses);
    return {{"Seeding", seeding},
            {maxChi2.group},
            {minLayers.group},
            {truthMatch.group, {&truthMinPt, &truthMaxPt, &truthMaxEta}},
            {fieldShape.group, {&field}}};
}

bool appliesToTracking(const SettingInfo& info, const Study& study) {
    using namespace settings;
    if (!outsideKeyBypassing(info, study, true).empty())
        return false;
    // It would read as the cut in force, and an edit would scale every pass at once.
    if (info.stage == stages::seeding && &info != &field && isOnlyABase(info, study))
        return false;
    const FieldShape shape = study[fieldShape];
    if (&info == &solenoidHalfLength || &info == &solenoidRadius)
        return shape == FieldShape::Solenoid;
    if (&info == &fieldMapFile)
        return shape == FieldShape::Map;
    if (&info == &fieldUncertainty || &info == &fieldSteps)
        return shape != FieldShape::Uniform;
    return info.stage != stages::seeding || &info == &field || study[bookletMethod] == Method::Triplets;
}

} // namespace

TracksPage::Results::Results(Pipeline& pipeline, const PreviewInput& of)
    : EventPerformance(pipeline, of),
      passes(passFigures(passYieldsOf(pipeline), pipeline.table(tables::tracks), performance.hasTruth())),
      warnings(outsideWarnings(pipeline, jobs::tracks.stages())) {}

TracksPage::TracksPage(Workbench& bench)
    : Page(bench, jobs::tracks, trackRowsEditor, leadingTrackGroups()),
      m_passes(new RowsTable(bench.document(), settings::trackPasses, guideTo(settings::trackPasses))),
      m_comparer(bench, job()) {
    form().addHeader(makeMeasureButton(bench));
    form().setRelevance(appliesToTracking);
    followPassSpans(form(), bench, "the passes");
    setViews(arrangeViews());
    linkViews();
}

QWidget* TracksPage::arrangeViews() {
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Views of the tracks");
    m_tabs->addTab(m_event, "Event");
    m_tabs->addTab(m_efficiency, "Efficiency");
    m_tabs->addTab(m_resolution, "Resolution");
    m_tabs->addTab(m_passes, "Passes");
    m_tabs->addTab(m_losses, "Losses");
    m_compareView = new CompareView(m_comparer);
    m_tabs->addTab(m_compareView, "Compare");
    m_tabs->setCornerWidget(makeTuneBar(m_comparer));
    return beneath(m_header, m_tabs);
}

void TracksPage::linkViews() {
    auto* passes = static_cast<RowsEditor*>(form().findChild<QWidget*>(toQt(settings::trackPasses.key)));
    passes->useTable(*m_passes, [this] { m_tabs->setCurrentWidget(m_passes); });
    connect(&bench().runner(), &Runner::advanced, this, &TracksPage::followGo);
    connect(&bench(), &Workbench::changed, this, &TracksPage::presentNotes);
    connect(&bench(), &Workbench::changed, this, &TracksPage::presentPasses);
    connect(&m_comparer, &Comparer::previewWanted, this, &TracksPage::redraw);
    connect(&m_comparer, &Comparer::changed, this, &TracksPage::presentResults);
    connect(m_event, &EventTab::changed, this, &TracksPage::redraw);
    connect(m_losses, &LossesTab::changed, this, &TracksPage::redraw);
    connect(m_losses, &LossesTab::fakePicked, this, [this](std::uint32_t track) {
        m_event->setPick(EventTab::TrackRow{track});
        m_tabs->setCurrentWidget(m_event);
    });
    connect(m_compareView, &CompareView::particlePicked, this, [this](ParticleKey particle) {
        m_losses->askAbout(particle);
        m_tabs->setCurrentWidget(m_losses);
    });
    connect(m_efficiency, &EfficiencyTab::changed, this, &TracksPage::presentCurves);
    connect(m_resolution, &ResolutionTab::changed, this, &TracksPage::presentCurves);
    connect(m_tabs, &QTabWidget::currentChanged, this, &TracksPage::redraw);
    connect(m_tabs, &QTabWidget::currentChanged, this, &TracksPage::presentResults);
}

void TracksPage::showComparison() {
    m_tabs->setCurrentWidget(m_compareView);
    m_compareView->showOverview();
}

PreviewTask TracksPage::previewTask() {
    struct Scene {
        std::shared_ptr<const Results> results;
        std::optional<EventTab::Scene> event;
        std::optional<LossesTab::Scene> losses;
    };
    // Another device gives the same tracks, but other times.
    const std::shared_ptr<const Device>& inUse = bench().devices().state().device;
    const std::string device = inUse ? inUse->info().name : "";
    const bool isKnown = m_results && m_timedOn == device && requested().agreesWith(m_results->input, job().stages());
    m_event->turnTo(requested());
    const auto event = m_tabs->currentWidget() == m_event ? std::optional(m_event->request()) : std::nullopt;
    const auto losses = m_tabs->currentWidget() == m_losses ? std::optional(m_losses->request()) : std::nullopt;
    return m_comparer.around(makeTask(
        [known = isKnown ? m_results : nullptr, event, losses](Pipeline& pipeline, const PreviewInput& input) {
            return Scene{known ? known : std::make_shared<const Results>(pipeline, input),
                         event ? std::optional(event->prepare(pipeline, input)) : std::nullopt,
                         losses ? std::optional(losses->prepare(pipeline, input)) : std::nullopt};
        },
        [this, device](const Scene& scene) {
            m_timedOn = device;
            if (scene.losses)
                m_losses->present(*scene.losses);
            if (scene.event)
                m_event->present(*scene.event);
            const bool hadPart = std::exchange(m_part, std::nullopt).has_value();
            if (std::exchange(m_results, scene.results) != scene.results || hadPart)
                presentResults();
        }));
}

std::optional<Page::PartialPreview> TracksPage::partialPreview(const Wedge& wedge) {
    // A picked track may lie outside the wedge, and would be taken for gone.
    if (m_tabs->currentWidget() == m_event && m_event->pick() == EventTab::Pick())
        return partialEvent();
    if (requested().data->events[requested().event].hasTruth)
        return partialEfficiency(wedge);
    return std::nullopt;
}

Page::PartialPreview TracksPage::partialEvent() {
    // The wedge's edges cut tracks, whose stumps would be taken for fakes.
    EventTab::Request request = m_event->request();
    request.choice.match.clear();
    if (request.choice.colouring == TrackColouring::ByMatch)
        request.choice.colouring = TrackColouring::Plain;
    return {
        {m_event},
        stages::following,
        makeTask(std::bind_front(&EventTab::Request::prepare, request), std::bind_front(&EventTab::present, m_event))};
}

Page::PartialPreview TracksPage::partialEfficiency(const Wedge& wedge) {
    const auto measure = [wedge](Pipeline& pipeline, const PreviewInput& input) {
        return WedgeEfficiency(pipeline, input, wedge);
    };
    return {m_efficiency->partialViews() << &m_header->headlineRow(), stages::following,
            makeTask(measure, [this](const WedgeEfficiency& part) {
                m_part = part;
                presentResults();
            })};
}

void TracksPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    presentNotes();
}

void TracksPage::presentResults() {
    if (!m_results)
        return;
    const auto& [input, performance, nominal] = static_cast<const EventPerformance&>(*m_results);
    std::optional<TrackPerformance> reference;
    if (m_comparer.comparison())
        reference = performanceOf(m_comparer.ofEvent()->reference());
    std::vector<Headline> headlines = trackHeadlines(performance, truthCuts(input.study, *input.data),
                                                     nominal ? &*nominal : nullptr, reference ? &*reference : nullptr);
    for (Headline& headline : headlines)
        if (headline.metric == "trackml_score" && !truthCoverageText(*input.data).empty())
            headline.detail = (headline.detail + "\nlabelled hits only").trimmed();
    m_header->setHeadlines(m_part ? m_part->inPlaceOf(std::move(headlines))
                                  : withChanges(std::move(headlines), m_comparer.comparison()));
    presentNotes();
    presentCurves();
    presentPasses();
}

void TracksPage::presentNotes() {
    if (!m_results || !isVisible())
        return;
    const PreviewInput& drawn = m_results->input;
    // Giving a setting the value that it has changes its origin, and starts no preview.
    const PreviewInput edited = bench().input();
    const QString truth = describeTrackTruth(m_results->performance, drawn);
    const QString origin = describeOrigin(drawn.agreesWith(edited, job().stages()) ? edited : drawn);
    m_passes->setEnabled(!hasOutsideTracks(edited.study));
    QStringList cautions = cautionsAboutTracks(m_results->performance, drawn);
    for (const std::string& warning : m_results->warnings)
        cautions << "⚠ " + toQt(warning);
    m_header->setNotes(truth, cautions);
    QStringList whole{truth, describeUnknownTracks(m_results->performance), describeBypassed(drawn.study), origin};
    whole.removeAll(QString());
    m_header->note().setToolTip(plainTip(whole.join('\n')));
}

void TracksPage::presentCurves() {
    if (!m_results)
        return;
    const ComparedTracks compared = compareTracks(*m_results, m_overall, m_comparer);
    if (m_tabs->currentWidget() == m_efficiency)
        m_part ? m_efficiency->present(*m_part) : m_efficiency->present(compared);
    if (m_tabs->currentWidget() == m_resolution)
        m_resolution->present(compared);
}

/// The yields of other passes than those in the table would stand over the wrong ones.
void TracksPage::presentPasses() {
    if (m_tabs->currentWidget() != m_passes || !m_results)
        return;
    std::vector<RowsRemarks::Figure> figures = m_results->passes;
    if (m_results->input.study[settings::trackPasses].size() != m_passes->model().rows().size())
        for (RowsRemarks::Figure& figure : figures)
            figure.values.clear();
    m_passes->model().setRemarks(passRemarks(bench().study(), std::move(figures)));
}

void TracksPage::followGo() {
    if (std::optional<GoPerformance> go = GoPerformance::of(bench().runner())) {
        m_overall = std::move(go);
        presentCurves();
    }
}

} // namespace seedbed::ui
