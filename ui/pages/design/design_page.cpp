#include "ui/pages/design/design_page.h"

#include "compute/base/core/text.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/binning.h"
#include "ui/pages/common/stale_badge.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/tune_bar.h"
#include "ui/pages/design/derive_card.h"
#include "ui/pages/tracks/track_notes.h"

#include <QTabBar>

namespace seedbed::ui {
namespace {

/// pT, d0 and z0, as places in comparedParameters.
constexpr std::array<std::size_t, 3> designParameters{ptParameter, 1, 2};
/// Of the first two tabs.
constexpr std::array resolutionAxes{CurveAxis::Pt, CurveAxis::Eta};

Editor* designEditor(Document& document, const SettingInfo& info) {
    if (&info == &settings::exampleLayers)
        return new LayerTable(document);
    return info.parts.empty() ? nullptr : makePartsRow(document, info);
}

Form* makeDesignForm(Document& document) {
    std::vector<const SettingInfo*> ofExamples = allSettings();
    std::erase_if(ofExamples, [](const SettingInfo* info) { return info->onlyFor != InputKind::Example; });
    using namespace settings;
    auto* form = new Form(document, ofExamples, designEditor,
                          {{"", {&exampleLayers, &exampleLayerValues, &exampleField, &exampleNoise}},
                           {examplePt.group, {&exampleEvents, &exampleParticles, &exampleSeed}}});
    form->setRemarks(
        [](const SettingInfo& info) { return QString(&info == &exampleNoise ? "hits for each real one" : ""); });
    form->setMinimumWidth(26 * form->fontMetrics().height());
    return form;
}

std::vector<Headline> designHeadlines(const ComparedTracks& compared) {
    const TrackPerformance& performance = *compared.lines.at(compared.current).performance;
    const Comparison* comparison =
        compared.lineup && compared.lineup->comparison ? &*compared.lineup->comparison : nullptr;
    const TrackPerformance* reference = comparison ? compared.lines.front().performance : nullptr;
    std::vector<Headline> headlines = trackHeadlines(performance, compared.cuts);
    std::erase_if(headlines, [](const Headline& headline) {
        return headline.metric != "track_efficiency" && headline.metric != "track_fake_rate";
    });
    for (const std::size_t parameter : designParameters) {
        const std::uint64_t count = performance.quality.overall.residuals[parameter].count();
        if (count < leastValuesInSpread)
            continue;
        headlines.push_back(resolutionHeadline(parameter, performance, nullptr, reference));
        headlines.back().detail = "fitted, " + toQt(counted(count, "track"));
    }
    return withChanges(std::move(headlines), comparison);
}

/// The ideal curves around them are up to date, so the whole plot must not fade.
PlotContent markedIfOverdue(PlotContent content, const ComparedTracks& compared, bool isOverdue, const QString& name) {
    for (Series& series : content.series) {
        if (isOverdue && (!compared.lineup || series.ink == Ink::Primary))
            series = {"out of date", series.style, Ink::Muted, series.data};
        else if (series.name.isEmpty())
            series.name = name;
    }
    content.withRatios = false;
    return content;
}

} // namespace

DesignPage::DesignPage(Workbench& bench)
    : Page(bench, jobs::tracks, "design", makeDesignForm(bench.document())),
      m_table(*static_cast<LayerTable*>(form().findChild<QWidget*>(toQt(settings::exampleLayers.key)))),
      m_lineup(bench, m_table.list()),
      m_comparer(bench, job()),
      m_thinned(bench),
      m_drawing(new LayerDrawing(m_table.list())) {
    m_header->note().setObjectName("designNote");
    // A line that came and went would move the drawing under the mouse.
    m_header->note().setWordWrap(false);
    m_header->note().setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_views->addWidget(beneath(m_header, stacked({{m_drawing, 53}, {arrangeCurves(), 47}})));
    m_views->addWidget(makeDeriveCard(bench));
    setViews(m_views, m_header);
    setSizes({37 * fontMetrics().height(), 1}); // for all the table's columns
    linkViews();
}

QWidget* DesignPage::arrangeCurves() {
    const auto addTab = [this](const QString& title, const QStringList& names) {
        const auto plot = [&](int i) { return named(names[i], new Plot(names[i])); };
        const PlotRow& row = m_rows.emplace_back(PlotRow{plot(0), plot(1), plot(2)});
        m_tabs->addTab(sideBySide({{row[0], 33}, {row[1], 33}, {row[2], 33}}), title);
    };
    addTab("σ vs pT", {"ptAgainstPt", "d0AgainstPt", "z0AgainstPt"});
    addTab("σ vs η", {"ptAgainstEta", "d0AgainstEta", "z0AgainstEta"});
    addTab("Efficiency", {"foundAgainstPt", "foundAgainstEta", "fakesAgainstEta"});
    m_tabs->addTab(sideBySide({{m_layers, 50}, {m_material, 50}}), "Coverage");
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Resolutions, efficiency or coverage");
    m_tabs->setCornerWidget(makeTuneBar(m_comparer));
    return m_tabs;
}

void DesignPage::linkViews() {
    connect(&m_table.list(), &LayerList::sweepWanted, this, &Page::sweepWanted);
    connect(&bench().document(), &Document::changed, this, &DesignPage::followStudy);
    connect(&bench().scenarios(), &ScenarioList::changed, this, &DesignPage::followStudy);
    connect(&bench().source(), &DataSource::aboutToSimulate, this, &DesignPage::previewPartFirst);
    connect(&m_thinned, &ThinnedPreview::arrived, this, [this] {
        badge().showPart("Partial: the plots are of " + m_thinned.part()->share + ". These figures are out of date",
                         {});
        presentCurves();
        emit presentedPart();
    });
    connect(&m_lineup, &DesignLineup::designsChanged, this, &DesignPage::presentDesigns);
    connect(&m_lineup, &DesignLineup::idealsChanged, this, &DesignPage::presentCurves);
    connect(m_tabs, &QTabWidget::currentChanged, this, &DesignPage::presentCurves);
    connect(&m_comparer, &Comparer::previewWanted, this, &DesignPage::redraw);
    connect(&m_comparer, &Comparer::changed, this, &DesignPage::presentResults);
    connect(&badge(), &StaleBadge::faded, this, [this](bool isFaded) {
        if (std::exchange(m_isOverdue, isFaded) != isFaded)
            presentCurves();
    });
    connect(&bench().runner(), &Runner::advanced, this, [this] {
        if (std::optional<GoPerformance> go = GoPerformance::of(bench().runner())) {
            m_go = std::move(go);
            presentResults();
        }
    });
}

QString DesignPage::whyIdle() const {
    return exampleOf(bench().study()) ? Page::whyIdle() : "This data is not simulated, so it has no design yet.";
}

bool DesignPage::presentResult(const Result& /*result*/) {
    return true; // the figures and the points are those of all events by now
}

void DesignPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    followStudy();
    presentResults();
}

void DesignPage::followStudy() {
    // An undo may return to the events at hand, whose preview gave way to the part.
    if (!bench().source().isBehind() && m_thinned.isOfOtherDesign()) {
        m_thinned.drop();
        badge().uncover({});
        presentCurves();
        redraw();
    }
    if (!isVisible())
        return;
    const bool isSimulated = exampleOf(bench().study()).has_value();
    widget(0)->setVisible(isSimulated);
    m_views->setCurrentIndex(isSimulated ? 0 : 1);
    m_lineup.follow();
}

void DesignPage::previewPartFirst() {
    if (isVisible() && bench().isLive() && whyIdle().isEmpty() && m_thinned.start())
        bench().previewer().cancel();
}

PreviewTask DesignPage::previewTask() {
    const bool isKnown = m_event && requested().agreesWith(m_event->input, job().stages());
    return m_comparer.around(makeTask(
        [known = isKnown ? m_event : nullptr](Pipeline& pipeline, const PreviewInput& input) {
            const auto event = known ? known : std::make_shared<const EventPerformance>(pipeline, input);
            const Timings timings = pipeline.timings(jobs::tracks.stages());
            return std::pair(event, msOf(timings, jobs::booklet.name) + msOf(timings, jobs::tracks.name));
        },
        [this](const std::pair<std::shared_ptr<const EventPerformance>, double>& made) {
            const auto& [event, ms] = made;
            const bool hadPart = !bench().source().isBehind() && m_thinned.drop();
            if (event != m_event)
                m_thinned.noteCost(*event->input.data, ms);
            if (std::exchange(m_event, event) != event || hadPart)
                presentResults();
        }));
}

void DesignPage::presentDesigns() {
    const std::vector<NamedDesign>& designs = m_lineup.designs();
    if (!designs.empty())
        m_drawing->setScenarios({designs.begin(), designs.end() - 1});
    if (m_layers->isVisible())
        presentCurves();
}

void DesignPage::presentResults() {
    if (m_event && isVisible()) {
        const ComparedTracks compared = compareTracks(*m_event, m_go, m_comparer);
        const QString name = compared.lines.at(compared.current).name;
        const QString events = !compared.lineup ? name : m_comparer.showsAllEvents() ? "every event" : "this event";
        m_header->setHeadlines(designHeadlines(compared));
        const QString targets = describeTrackTruth(m_event->performance, m_event->input);
        QStringList cautions = cautionsAboutTracks(*compared.lines[compared.current].performance, m_event->input);
        for (const Problem& problem : bench().problems(job()))
            if (problem.key == settings::field.key) // its control is on another page
                cautions.prepend("⚠ " + toQt(toText(problem)));
        say(m_header->note(),
            "Of " + events + ". " + (cautions.isEmpty() ? targets : cautions.front().section(". ", 0, 0)),
            cautions.isEmpty() ? Ink::Muted : Ink::Caution);
        m_header->note().setToolTip(plainTip((QStringList(targets) + cautions).join('\n')));
    }
    presentCurves();
}

std::optional<ComparedTracks> DesignPage::fittedTracks() const {
    if (!m_event)
        return std::nullopt;
    ComparedTracks compared = compareTracks(*m_event, m_go, m_comparer);
    const std::optional<ThinnedPreview::Part>& part = m_thinned.part();
    if (!part)
        return compared;
    // Only the scenarios' points still hold. One that was just pinned has the ink of the design that the user has left.
    const Lineup* lineup = m_comparer.fullest();
    compared = lineup ? ComparedTracks::of(*lineup) : ComparedTracks{.cuts = compared.cuts};
    if (compared.lines.size() == 1 && lineup->leftOut.isEmpty())
        compared.lines.front().ink = referenceInk;
    std::erase_if(compared.lines, [](const TrackLine& line) { return line.ink == Ink::Primary; });
    compared.current = compared.lines.size();
    compared.lines.push_back({"partial", Ink::Primary, &part->performance});
    compared.sample = "partial: " + part->share + " of one event, which is less crowded than the whole";
    compared.lineup = nullptr;
    return compared;
}

void DesignPage::presentCurves() {
    const auto tab = static_cast<std::size_t>(m_tabs->currentIndex());
    if (!isVisible() || m_lineup.designs().empty())
        return;
    if (tab == m_rows.size()) {
        CoveragePlots coverage(m_lineup.designs());
        m_layers->setContent(std::move(coverage.layers));
        m_material->setContent(std::move(coverage.material));
        return;
    }
    const std::optional<ComparedTracks> compared = fittedTracks();
    // Only a resolution has an ideal one to be told from.
    const QString name = m_thinned.part() ? "partial" : tab < resolutionAxes.size() ? "fitted" : "";
    const auto fitted = [&](const auto& plotOf) {
        return compared ? markedIfOverdue(plotOf(*compared), *compared, m_isOverdue, name) : PlotContent();
    };
    for (std::size_t i = 0; i < designParameters.size(); ++i) {
        TitledPlot plot;
        if (tab < resolutionAxes.size()) {
            const auto points = [&](const auto& some) {
                return some.resolution(designParameters[i], resolutionAxes[tab]);
            };
            plot = withIdealCurves(fitted(points), m_lineup.ideals(), designParameters[i], resolutionAxes[tab]);
        } else if (i < resolutionAxes.size()) {
            plot = {"Efficiency", {}, fitted([&](const auto& some) { return some.efficiency(resolutionAxes[i]); })};
        } else {
            plot = {"Fakes", {}, fitted([](const auto& some) {
                        return some.wrongTracks(&TrackBin::fakes, CurveAxis::Eta);
                    })};
        }
        m_rows[tab][i]->setTitle(plot.title, plot.note);
        m_rows[tab][i]->setContent(std::move(plot.content));
    }
}

} // namespace seedbed::ui
