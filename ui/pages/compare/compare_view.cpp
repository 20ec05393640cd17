#include "ui/pages/compare/compare_view.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/quantities.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/compare/ratio_plot.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>

namespace seedbed::ui {
namespace {

constexpr std::string_view unknownReason = "–";

/// Another program's losses have no reasons, so only one of the two tables may have those.
Table withColumnsOf(const Table& other, Table particles) {
    if (particles.find("reason") || !other.find("reason"))
        return particles;
    const std::size_t count = particles.rowCount();
    particles.set("reason", Column::text(std::vector(count, std::string(unknownReason))));
    for (const char* name : {"value", "limit"})
        particles.set(name, std::vector<double>(count, NAN));
    return particles;
}

Table lostThenGained(const ParticleChanges& changes) {
    return concatenate(
        std::array{withColumnsOf(changes.gained, changes.lost), withColumnsOf(changes.lost, changes.gained)});
}

/// With the most telling columns first.
Table changesListing(const Table& both, std::size_t lost) {
    std::vector<std::string> kinds(lost, "lost");
    kinds.resize(both.rowCount(), "gained");
    Table table{{"change", Column::text(kinds)}};
    if (const Column* reasons = both.find("reason")) {
        std::vector<std::string> labels(both.rowCount());
        for (std::size_t row = 0; row < labels.size(); ++row) {
            const std::string reason = reasons->toText(row);
            labels[row] = reason.empty()            ? "Not a target"
                          : reason == unknownReason ? unknownReason
                                                    : labelOfReason(reason);
        }
        table.set("missed for", Column::text(labels));
    }
    for (const char* name : {"pt", "eta", "particle_id"})
        if (const Column* column = both.find(name))
            table.set(headingOf(name), *column);
    if (const auto events = both["event"].values<std::uint64_t>();
        std::ranges::adjacent_find(events, std::not_equal_to()) != events.end())
        table.set("event", both["event"]);
    return table;
}

/// A scenario's name would crowd out the hint.
QString describeChanges(const ParticleChanges& changes, const Lineup& lineup) {
    return QString(lineup.isOutside(lineup.reference()) ? "%1 found only by the reference, %2 only here"
                                                        : "%1 lost and %2 gained, against the reference")
        .arg(countText(changes.lost.rowCount()), countText(changes.gained.rowCount()));
}

/// Not if only the finding differs.
bool differInAcceptance(const Lineup& lineup) {
    const LinedUpResult& reference = lineup.reference();
    return std::ranges::any_of(lineup.results, [&](const LinedUpResult& result) {
        return result.acceptance != reference.acceptance || result.layers != reference.layers;
    });
}

QString describeLineup(const Lineup& lineup) {
    QStringList sentences = lineup.leftOut;
    if (const std::optional<Comparison>& comparison = lineup.comparison) {
        const QString& name = lineup.results[lineup.current].name;
        const QString source = toQt(comparison->currentName);
        const bool needsName = lineup.isCurrentPinned && !source.startsWith(name + " on ");
        sentences.prepend("Reference: “" + lineup.reference().name + "”, " + toQt(comparison->referenceName) +
                          ". Current: " + (needsName ? "“" + name + "”, " : QString()) + source + ".");
        for (const std::string& note : comparison->notes)
            sentences << toQt(note);
    }
    return sentences.join(' ');
}

} // namespace

CompareView::CompareView(Comparer& comparer) : m_comparer(&comparer) {
    setObjectName("compareView");
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Views of the comparison");
    m_tabs->addTab(stacked({{sideBySide({{m_againstEta, 50}, {m_againstPt, 50}}), 54},
                            {sideBySide({{m_summary, 50}, {m_settings, 50}}), 46}}),
                   "Overview");
    m_tabs->addTab(sideBySide({{stacked({{m_reasons, 45}, {m_particles, 55}}), 60}, {m_loss, 40}}), "Lost and gained");
    m_tabs->addTab(sideBySide({{m_acceptance, 50}, {m_layers, 50}}), "Acceptance");

    for (TableView* table : {m_summary, m_settings, m_reasons})
        table->breakHeadings();
    m_particles->setHint("double-click to draw");
    m_note->setContentsMargins(10, 4, 6, 4);
    QPushButton* others = named("addOutsideResults", new QPushButton("Add a program's results…"));
    others->setToolTip("Compare with the seeds or tracks that another program found in these events.");
    auto* top = new QWidget;
    rowIn(top, {{m_note, 1}, others})->setContentsMargins(0, 2, 6, 0);
    tightColumnIn(this, {top, {m_tabs, 1}}, 0)->addStretch();

    connect(others, &QPushButton::clicked, &comparer.bench(), &Workbench::outsideResultsWanted);
    connect(&comparer, &Comparer::changed, this, &CompareView::present);
    connect(m_tabs, &QTabWidget::currentChanged, this, &CompareView::present);
    connect(m_reasons, &TableView::rowPicked, this, [this](std::size_t row) {
        if (const std::vector<std::string> reasons = lossReasons(*m_comparer->fullest()); row < reasons.size())
            m_reason = reasons[row];
        presentLoss(*m_comparer->fullest());
    });
    connect(m_particles, &TableView::rowActivated, this, &CompareView::pickParticle);
}

void CompareView::pickParticle(std::size_t row) {
    const ParticleKey particle{m_changed["event"].integer(row), m_changed["particle_id"].integer(row)};
    DataSource& source = m_comparer->bench().source();
    if (!source.data())
        return;
    const std::vector<EventEntry>& events = source.data()->events;
    if (const auto event = std::ranges::find(events, particle.event, &EventEntry::number); event != events.end()) {
        source.showEvent(event - events.begin());
        emit particlePicked(particle);
    }
}

void CompareView::showOverview() {
    m_tabs->setCurrentIndex(Overview);
}

void CompareView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    m_comparer->setLossesOnShow(true);
    present();
}

void CompareView::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    if (m_comparer)
        m_comparer->setLossesOnShow(false);
}

void CompareView::present() {
    if (!isVisible())
        return;
    const Lineup* lineup = m_comparer->fullest();
    const bool compares = lineup && lineup->comparison;
    m_tabs->setVisible(compares);
    if (m_comparer->bench().scenarios().pins().empty())
        m_note->setText("Press Pin to keep this result as the reference.\n"
                        "Then change a setting, or open other data, and pin each scenario that you want to keep.");
    else
        m_note->setText(lineup ? describeLineup(*lineup) : "");
    if (!compares)
        return;
    m_tabs->setTabVisible(Acceptance, differInAcceptance(*lineup));
    if (m_tabs->currentIndex() == Overview) {
        presentOverview(*lineup);
    } else if (m_tabs->currentIndex() == Losses) {
        presentLosses(*lineup);
    } else {
        m_acceptance->setContent(acceptancePlot(*lineup));
        m_layers->setContent(layersPlot(*lineup));
    }
}

void CompareView::presentOverview(const Lineup& lineup) {
    m_againstEta->setContent(efficiencyPlot(lineup, CurveAxis::Eta));
    m_againstPt->setContent(efficiencyPlot(lineup, CurveAxis::Pt));
    m_summary->setTable(summaryTable(lineup));
    m_settings->setTable(settingsTable(lineup));
}

void CompareView::presentLoss(const Lineup& lineup) {
    const std::vector<std::string> reasons = lossReasons(lineup);
    const std::string reason =
        reasons.empty() || std::ranges::count(reasons, m_reason) > 0 ? m_reason : reasons.front();
    m_loss->plot().setTitle("Losses", reasons.empty() ? "" : toQt(labelOfReason(reason)));
    m_loss->setContent(lossPlot(lineup, reason));
}

void CompareView::presentLosses(const Lineup& lineup) {
    presentLoss(lineup);
    m_reasons->setTable(lossesTable(lineup));
    const std::optional<ParticleChanges>& particles = lineup.comparison->particles;
    m_changed = particles ? lostThenGained(*particles) : Table();
    m_particles->setTable(particles ? changesListing(m_changed, particles->lost.rowCount()) : Table());
    m_particles->setTitle(particles ? describeChanges(*particles, lineup) : "No particles in common");
}

} // namespace seedbed::ui
