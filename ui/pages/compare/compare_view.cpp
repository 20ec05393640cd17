#include "ui/pages/compare/compare_view.h"

#include "compute/analysis/explain/loss.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/rounded_table.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/compare/ratio_plot.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

namespace seedbed::ui {
namespace {

constexpr std::string_view unknownReason = "Not known";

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

/// The lost, then the gained, with the most telling columns first and few digits.
Table changedParticles(const ParticleChanges& changes) {
    std::vector<std::string> kinds(changes.lost.rowCount(), "lost");
    kinds.resize(kinds.size() + changes.gained.rowCount(), "gained");
    const Table both = concatenate(
        std::array{withColumnsOf(changes.gained, changes.lost), withColumnsOf(changes.lost, changes.gained)});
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
    for (const char* name : {"pt", "eta", "value", "limit", "event", "particle_id"})
        if (const Column* column = both.find(name))
            table.set(name, *column);
    return withFewDigits(table);
}

QString describeLineup(const Lineup& lineup) {
    QStringList sentences = lineup.leftOut;
    if (const std::optional<Comparison>& comparison = lineup.comparison) {
        const QString& name = lineup.results[lineup.current].name;
        const QString source = toQt(comparison->currentName);
        const bool needsName = name != "current" && !source.startsWith(name + " on ");
        sentences.prepend("Reference: “" + lineup.reference().name + "”, " + toQt(comparison->referenceName) +
                          ". Current: " + (needsName ? "“" + name + "”, " : QString()) + source + ".");
        for (const std::string& note : comparison->notes)
            sentences << toQt(note);
    }
    return sentences.join(' ');
}

} // namespace

CompareView::CompareView(Comparer& comparer)
    : m_comparer(comparer),
      m_note(noteLabel("compareNote")),
      m_efficiency(new RatioPlot("comparedEfficiency", "Efficiency")),
      m_acceptance(new RatioPlot("comparedAcceptance", "Acceptance")),
      m_layers(new RatioPlot("comparedLayers", "Layers hit")),
      m_loss(new RatioPlot("comparedLoss", "Losses")),
      m_figures(new TableView("Figures")),
      m_settings(new TableView("Settings that differ")),
      m_reasons(new TableView("Targets lost")),
      m_particles(new TableView("Particles")),
      m_tableChoice(new QTabBar) {
    setObjectName("compareView");
    m_figures->setObjectName("comparedFigures");
    m_settings->setObjectName("changedSettings");
    m_reasons->setObjectName("changedReasons");
    m_particles->setObjectName("changedParticles");
    m_body = stacked({{sideBySide({{m_efficiency, 25}, {m_acceptance, 25}, {m_layers, 25}, {m_loss, 25}}), 64},
                      {arrangeTables(), 36}});
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(10, 4, 6, 4);
    heading->addWidget(m_note, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(m_body, 1);

    connect(&comparer, &Comparer::changed, this, &CompareView::present);
    connect(m_reasons, &TableView::rowPicked, this, [this](std::size_t row) {
        m_reason = lossReasons(*m_comparer.fullest()).at(row);
        presentLoss(*m_comparer.fullest());
    });
}

QWidget* CompareView::arrangeTables() {
    m_tableChoice->setObjectName("comparedTable");
    m_tableChoice->setAccessibleName("Table of differences");
    m_tableChoice->setDocumentMode(true);
    m_tableChoice->setExpanding(false);
    for (const char* name : {"Figures and settings", "Targets lost and particles"})
        m_tableChoice->addTab(name);
    auto* pairs = new QStackedWidget;
    pairs->addWidget(sideBySide({{m_figures, 50}, {m_settings, 50}}));
    pairs->addWidget(sideBySide({{m_reasons, 50}, {m_particles, 50}}));
    connect(m_tableChoice, &QTabBar::currentChanged, pairs, &QStackedWidget::setCurrentIndex);
    return beneath(m_tableChoice, pairs);
}

void CompareView::showParticles() {
    m_tableChoice->setCurrentIndex(m_tableChoice->count() - 1);
}

void CompareView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    m_comparer.setLossesOnShow(true);
    present();
}

void CompareView::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    m_comparer.setLossesOnShow(false);
}

void CompareView::present() {
    if (!isVisible())
        return;
    const Lineup* lineup = m_comparer.fullest();
    const bool compares = lineup && lineup->comparison;
    m_body->setVisible(compares);
    m_note->setAlignment(compares ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter);
    if (m_comparer.bench().scenarios().pins().empty())
        m_note->setText("Press Pin to keep this result as the reference.\n"
                        "Then change a setting, or open other data, and pin each scenario that you want to keep.");
    else
        m_note->setText(lineup ? describeLineup(*lineup) : "");
    if (!compares)
        return;
    m_efficiency->setContent(efficiencyPlot(*lineup, CurveAxis::Eta));
    m_acceptance->setContent(acceptancePlot(*lineup));
    m_layers->setContent(layersPlot(*lineup));
    presentLoss(*lineup);
    presentTables(*lineup);
}

void CompareView::presentLoss(const Lineup& lineup) {
    const std::vector<std::string> reasons = lossReasons(lineup);
    const std::string reason =
        reasons.empty() || std::ranges::count(reasons, m_reason) > 0 ? m_reason : reasons.front();
    m_loss->plot().setTitle("Losses", reasons.empty() ? "" : toQt(labelOfReason(reason)));
    m_loss->setContent(lossPlot(lineup, reason));
}

void CompareView::presentTables(const Lineup& lineup) {
    m_figures->setTable(figuresTable(lineup));
    m_settings->setTable(settingsTable(lineup));
    m_reasons->setTable(lossesTable(lineup));
    const std::optional<ParticleChanges>& particles = lineup.comparison->particles;
    m_particles->setTable(particles ? changedParticles(*particles) : Table());
    m_particles->setTitle(particles ? lineup.results[lineup.current].name +
                                          toQt(": " + withCommas(particles->lost.rowCount()) + " lost, " +
                                               withCommas(particles->gained.rowCount()) + " gained")
                                    : "No particles in common");
}

} // namespace seedbed::ui
