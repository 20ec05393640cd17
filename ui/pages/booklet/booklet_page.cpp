#include "ui/pages/booklet/booklet_page.h"

#include "compute/base/core/text.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/optional_settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/forms/rows_editor.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/step_button.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/booklet/booklet_plots.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/compare_view.h"
#include "ui/pages/compare/ratio_plot.h"
#include "ui/pages/compare/tune_bar.h"
#include "ui/pages/losses/cut_gauge.h"
#include "ui/pages/losses/loss_view.h"
#include "ui/state/run_so_far.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QToolButton>

namespace seedbed::ui {
namespace {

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
      m_headlines(new HeadlineRow),
      m_truthNote(plainLabel()),
      m_cautions(plainLabel()),
      m_display(new EventDisplay),
      m_choice(new QComboBox),
      m_efficiency{new RatioPlot("efficiencyEta", "Efficiency against η"),
                   new RatioPlot("efficiencyPt", "Efficiency against pT")},
      m_rows(new Plot("Seeds by row")),
      m_logRows(new QCheckBox("Log")),
      m_blocks(new Plot("Blocks")),
      m_seeds(new TableView("Seeds")),
      m_back(stepButton("previousBlock", Qt::LeftArrow, "Previous block", Qt::ALT | Qt::Key_Up)),
      m_forward(stepButton("nextBlock", Qt::RightArrow, "Next block", Qt::ALT | Qt::Key_Down)),
      m_losses(new LossView(bench.document(), form())),
      m_tabs(new QTabWidget),
      m_comparer(bench, job()) {
    m_headlines->setObjectName("figures");
    m_truthNote->setObjectName("truthNote");
    m_cautions->setObjectName("cautions");
    m_choice->setObjectName("seedChoice");
    m_display->setObjectName("seedDisplay");
    m_seeds->setObjectName("seeds");
    m_tabs->setObjectName("bookletViews");
    m_rows->setObjectName("rows");
    m_blocks->setObjectName("blocks");
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_choice->setAccessibleName("Seeds to draw");
    m_cautions->hide();
    setInk(*m_truthNote, Ink::Muted);
    setInk(*m_cautions, Ink::Caution);
    m_display->plot(Projection::RZ)->addTool(m_choice);
    m_rows->addTool(m_logRows);
    m_seeds->addTool(m_back);
    m_seeds->addTool(m_forward);
    form().setRelevance([](const SettingInfo& info, const Study& study) {
        return appliesToMethod(info, study) && outsideKeyBypassing(info, study, false).empty();
    });
    offerSeedChoices();
    setViews(arrangeViews());
    linkViews();
}

QWidget* BookletPage::arrangeViews() {
    QWidget* seeds = stacked({{m_display, 60}, {sideBySide({{m_rows, 50}, {m_blocks, 50}}), 40}});
    QWidget* curves = stacked({{m_efficiency[0], 50}, {m_efficiency[1], 50}});
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Views of the seeds");
    m_tabs->addTab(sideBySide({{stacked({{seeds, 78}, {m_seeds, 22}}), 66}, {curves, 34}}), "Seeds");
    m_tabs->addTab(m_losses, "Losses");
    m_compareView = new CompareView(m_comparer);
    m_tabs->addTab(m_compareView, "Compare");
    m_tabs->setCornerWidget(makeTuneBar(m_comparer, makeExportButton(bench())));
    return beneath(headerOf(m_headlines, {m_truthNote, m_cautions}), m_tabs);
}

void BookletPage::linkViews() {
    connect(&bench().runner(), &Runner::advanced, this, &BookletPage::followGo);
    connect(&bench(), &Workbench::changed, this, &BookletPage::presentNotes);
    connect(&m_comparer, &Comparer::previewWanted, this, &BookletPage::redraw);
    connect(&m_comparer, &Comparer::changed, this, &BookletPage::presentAgainstReference);
    connect(m_display, &EventDisplay::viewportChanged, this, &BookletPage::redraw);
    connect(&m_losses->display(), &EventDisplay::viewportChanged, this, &BookletPage::redraw);
    connect(m_tabs, &QTabWidget::currentChanged, this, &BookletPage::redraw);
    connect(m_choice, &QComboBox::currentIndexChanged, this, &BookletPage::redraw);
    connect(m_logRows, &QCheckBox::toggled, this, &BookletPage::presentRows);
    m_rows->setHistograms([this] { return std::vector{seedsByRow(m_scene)}; });
    connect(m_back, &QToolButton::clicked, this, [this] { turnTo(m_page - 1); });
    connect(m_forward, &QToolButton::clicked, this, [this] { turnTo(m_page + 1); });
    connect(m_seeds, &TableView::rowPicked, this,
            [this](std::size_t row) { markSeed(m_scene.pages[m_page].start + row); });
    connect(m_blocks, &Plot::datumClicked, this,
            [this](std::size_t series, std::size_t index) { turnTo(series == 0 ? index : m_scene.pages.size() - 1); });
    connect(m_rows, &Plot::datumClicked, this, [this](std::size_t /*series*/, std::size_t row) {
        if (m_scene.rows["count"].integer(row) > 0)
            showSeed(m_scene.rows["start"].integer(row));
    });
    connect(m_display, &EventDisplay::clicked, this, [this](Projection projection, QPointF point) {
        if (const auto row = m_display->findHit(m_scene.hitsOf(m_scene.drawn), projection, point))
            showSeed(m_scene.drawn[*row / 3]);
    });
}

void BookletPage::showComparison() {
    m_tabs->setCurrentWidget(m_compareView);
    m_compareView->showParticles();
}

PreviewTask BookletPage::previewTask() {
    BookletRequest request{static_cast<SeedChoice>(std::max(m_choice->currentIndex(), 0)), m_page, m_display->artist()};
    const auto& opened = bench().source().data();
    const bool judged = opened && hasTruth(*opened);
    std::ranges::transform(seedKinds, request.colours.begin(),
                           [&](SeedKind kind) { return colourOf(inkOf(kind, judged)).rgb(); });
    return m_comparer.around(makeTask(
        [request, losses = m_losses->request()](Pipeline& pipeline, const PreviewInput& input) {
            return std::pair(computeBookletScene(pipeline, input, request), losses.prepare(pipeline, input));
        },
        [this](const auto& scenes) {
            m_losses->present(scenes.second); // first, since it starts work on another thread
            present(scenes.first);
        }));
}

void BookletPage::present(const BookletScene& scene) {
    // A zoom brings the same seeds again, and must leave the table and the picked seed as they are.
    const bool sameSeeds = shown().agreesWith(m_scene.display.input, jobs::booklet.stages());
    m_scene = scene;
    m_display->present(scene.display);
    m_display->plot(Projection::RZ)->setTitle("r–z", toQt(counted(scene.drawn.size(), "seed")));
    if (sameSeeds)
        return;
    presentAgainstReference();
    m_blocks->setTitle("Blocks", describeSchedule(scene));
    presentNotes();
    offerSeedChoices();
    m_page = std::min(m_page, std::max<std::size_t>(scene.pages.size(), 1) - 1);
    presentPage();
}

void BookletPage::presentAgainstReference() {
    if (!m_scene.display.input.data) // a reference may come before the first preview
        return;
    m_headlines->setHeadlines(withChanges(bookletHeadlines(m_scene, shown().study), m_comparer.comparison()));
    presentRows();
    presentEfficiency();
}

void BookletPage::presentNotes() {
    const PreviewInput& drawn = m_scene.display.input;
    if (!drawn.data)
        return;
    // Giving a setting the value that it has changes its origin, and starts no preview.
    const PreviewInput edited = bench().input();
    m_truthNote->setText(
        describeOrigin(drawn.agreesWith(edited, jobs::booklet.stages()) ? edited : drawn) + " " +
        describeTargets(m_scene) +
        (hasOutsideSeeds(drawn.study) ? " The seeds come from input.seeds, so the seeding cuts do not apply." : ""));
    const QStringList cautions = cautionsAbout(m_scene);
    m_cautions->setText(cautions.join('\n'));
    m_cautions->setVisible(!cautions.isEmpty());
}

void BookletPage::offerSeedChoices() {
    QStringList choices{"All seeds", "This block"};
    if (m_scene.performance.hasTruth())
        choices << "True seeds" << "Fake seeds";
    if (choices.size() != m_choice->count()) {
        const QSignalBlocker quiet(m_choice);
        const int chosen = m_choice->currentIndex();
        m_choice->clear();
        m_choice->addItems(choices);
        m_choice->setCurrentIndex(chosen == static_cast<int>(SeedChoice::Page) ? chosen : 0);
    }
}

void BookletPage::presentRows() {
    if (!shown().data)
        return;
    PlotContent content = rowsPlot(m_scene);
    if (const Lineup* lineup = m_comparer.ofEvent())
        addScenarioRows(content, *lineup);
    content.y.logarithmic = m_logRows->isChecked();
    m_rows->setContent(std::move(content));
}

void BookletPage::presentEfficiency() {
    if (!shown().data)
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
        PlotContent content = compares ? efficiencyPlot(*lineup, axis)
                                       : efficiencyPlot(lines, truthCuts(shown().study, *shown().data), axis);
        if (!compares)
            content.sample = sampleWithTargets(shown(), hasOverall ? m_overall->events : "");
        m_efficiency.at(static_cast<std::size_t>(axis))->setContent(std::move(content));
    }
}

void BookletPage::followGo() {
    const std::shared_ptr<const RunSoFar>& soFar = bench().runner().soFar();
    if (!soFar || soFar->job != job() || soFar->allEvents < 2)
        return;
    const QString events = (soFar->events == soFar->allEvents ? "all " : "") + toQt(soFar->eventsText());
    m_overall = {soFar->origin, events, {soFar->metrics, soFar->curves}};
    presentEfficiency();
}

void BookletPage::presentPage() {
    const SeedPage page = m_scene.pages.empty() ? SeedPage() : m_scene.pages[m_page];
    m_display->setMarks({});
    m_blocks->setContent(blocksPlot(m_scene, m_page));
    m_seeds->setTitle(page.count > 0 ? describePage(page) : "Seeds");
    m_seeds->setTable(listing(m_scene, page));
    m_back->setEnabled(m_page > 0);
    m_forward->setEnabled(m_page + 1 < m_scene.pages.size());
}

void BookletPage::turnTo(std::size_t page) {
    if (page == m_page || page >= m_scene.pages.size())
        return;
    m_page = page;
    presentPage();
    if (m_choice->currentIndex() == static_cast<int>(SeedChoice::Page))
        redraw();
}

void BookletPage::showSeed(std::uint32_t seed) {
    turnTo(m_scene.pageOf(seed));
    m_seeds->view()->sortByColumn(-1, Qt::AscendingOrder);
    m_seeds->view()->selectRow(static_cast<int>(seed - m_scene.pages[m_page].start));
}

void BookletPage::markSeed(std::uint32_t seed) {
    Overlay mark(shown().data->beam, Ink::Picked, {}, 2);
    const Table hits = m_scene.hitsOf({&seed, 1});
    for (std::size_t hit = 0; hit < hits.rowCount(); ++hit) {
        mark.addRing(positionOf(hits, hit));
        if (hit > 0)
            mark.addSegment(positionOf(hits, hit - 1), positionOf(hits, hit));
    }
    m_display->setMarks({mark});
}

} // namespace seedbed::ui
