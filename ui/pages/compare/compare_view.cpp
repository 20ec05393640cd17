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

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>

namespace seedbed::ui {
namespace {

constexpr std::string_view unknownReason = "Not known";

void plotProfile(RatioPlot& plot, const Profile& profile, ProfileKind kind, PlotAxis y, float maxEta) {
    PlotContent content{.x = {"particle η"},
                        .y = std::move(y),
                        .bands = {{.x = {-HUGE_VAL, -maxEta}}, {.x = {maxEta, HUGE_VAL}}},
                        .series = {referenceSeries(profile, kind), currentSeries(profile, kind)}};
    double highest = 0;
    for (const Series& series : content.series)
        for (const Datum& datum : series.data)
            highest = std::max(highest, datum.error->high);
    content.y.range = Interval{-0.03 * highest, 1.08 * highest};
    if (profile.empty())
        content = {.message = "Nothing to count."};
    plot.setContent(std::move(content), ratioPanel(profile));
}

Table reasonsTable(const Comparison& comparison) {
    std::vector<std::string> labels;
    std::vector<std::uint64_t> before;
    std::vector<std::uint64_t> after;
    for (const LossChange& loss : comparison.losses) {
        labels.emplace_back(labelOfReason(loss.reason));
        before.push_back(loss.reference);
        after.push_back(loss.current);
    }
    return {{"reason", Column::text(labels)}, {"reference", before}, {"current", after}};
}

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

/// The headline figures are of one event, so the rates over all events are spelt out.
QString describeComparison(const Comparison& comparison, bool withRates) {
    QString text = toQt("Reference: " + comparison.referenceName + ". Current: " + comparison.currentName + ".");
    for (const auto& [before, after] : comparison.metrics)
        if (withRates && after.metric->isQuotient())
            text += toQt(" " + after.metric->label + " " + briefText(before) + " → " + briefText(after) + ".");
    for (const std::string& note : comparison.notes)
        text += " " + toQt(note);
    return text;
}

} // namespace

CompareView::CompareView(Comparer& comparer)
    : m_comparer(comparer),
      m_note(noteLabel("compareNote")),
      m_all(new QPushButton("Compare all events")),
      m_efficiency(new RatioPlot("comparedEfficiency", "Efficiency")),
      m_acceptance(new RatioPlot("comparedAcceptance", "Acceptance")),
      m_layers(new RatioPlot("comparedLayers", "Layers hit")),
      m_loss(new RatioPlot("comparedLoss", "Losses")),
      m_settings(new TableView("Settings that differ")),
      m_reasons(new TableView("Targets lost")),
      m_particles(new TableView("Particles")),
      m_tableChoice(new QTabBar) {
    setObjectName("compareView");
    m_all->setObjectName("compareAll");
    m_all->setToolTip("Run every event of the reference and of the present study, and compare those.");
    m_settings->setObjectName("changedSettings");
    m_reasons->setObjectName("changedReasons");
    m_particles->setObjectName("changedParticles");
    m_body = stacked({{sideBySide({{m_efficiency, 25}, {m_acceptance, 25}, {m_layers, 25}, {m_loss, 25}}), 64},
                      {arrangeTables(), 36}});
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(10, 4, 6, 4);
    heading->addWidget(m_note, 1);
    heading->addWidget(m_all);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(m_body, 1);

    Worker& worker = comparer.worker();
    connect(&comparer, &Comparer::changed, this, &CompareView::present);
    connect(&worker, &Worker::busyChanged, this, &CompareView::presentButton);
    connect(&worker, &Worker::progressed, this, [this](std::size_t done, std::size_t total) {
        m_all->setText(toQt("Cancel (" + withCommas(done) + " of " + withCommas(total) + ")"));
    });
    connect(&worker, &Worker::failed, this,
            [this](const QString& why) { m_note->setText("The events were not compared. " + why); });
    connect(m_all, &QPushButton::clicked, this,
            [this, &worker] { worker.isBusy() ? worker.cancel() : m_comparer.compareAll(); });
    connect(m_reasons, &TableView::rowPicked, this, [this](std::size_t row) {
        m_reason = comparison()->losses.at(row).reason;
        presentLoss();
    });
}

QWidget* CompareView::arrangeTables() {
    m_tableChoice->setObjectName("comparedTable");
    m_tableChoice->setAccessibleName("Table of differences");
    m_tableChoice->setDocumentMode(true);
    m_tableChoice->setExpanding(false);
    for (const char* name : {"Settings", "Targets lost", "Particles"})
        m_tableChoice->addTab(name);
    connect(m_tableChoice, &QTabBar::currentChanged, this, &CompareView::fitTables);
    return beneath(m_tableChoice, sideBySide({{m_settings, 33}, {m_reasons, 31}, {m_particles, 36}}));
}

/// Where three tables would cut off each other's columns, as beside a panel, they take turns.
void CompareView::fitTables() {
    const bool narrow = width() < 160 * fontMetrics().averageCharWidth();
    m_tableChoice->setVisible(narrow);
    const std::array tables{m_settings, m_reasons, m_particles};
    for (int i = 0; i < m_tableChoice->count(); ++i)
        tables.at(i)->setVisible(i == m_tableChoice->currentIndex() || !narrow);
}

void CompareView::showParticles() {
    m_tableChoice->setCurrentIndex(m_tableChoice->count() - 1);
}

void CompareView::resizeEvent(QResizeEvent* /*event*/) {
    fitTables();
}

const Comparison* CompareView::comparison() const {
    return m_comparer.ofAll() ? m_comparer.ofAll() : m_comparer.ofEvent();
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
    const Comparison* shown = comparison();
    presentButton();
    m_body->setVisible(shown);
    m_note->setAlignment(shown ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter);
    if (!shown) {
        m_note->setText(m_comparer.isPinned() ? ""
                                              : "Press Pin to keep this result as the reference.\n"
                                                "Then change a setting, or open other data.");
        return;
    }
    m_note->setText(describeComparison(*shown, m_comparer.ofAll()));
    presentCurves(*shown);
    m_settings->setTable(settingsTable(*shown));
    m_reasons->setTable(reasonsTable(*shown));
    m_particles->setTable(shown->particles ? changedParticles(*shown->particles) : Table());
    m_particles->setTitle(shown->particles ? toQt(withCommas(shown->particles->lost.rowCount()) + " lost, " +
                                                  withCommas(shown->particles->gained.rowCount()) + " gained")
                                           : "No particles in common");
}

void CompareView::presentButton() {
    m_all->setVisible(m_comparer.hasMoreEvents() && !m_comparer.ofAll());
    m_all->setText(m_comparer.worker().isBusy() ? "Cancel" : "Compare all events");
}

void CompareView::presentCurves(const Comparison& shown) {
    const float maxEta = shown.cuts.maxEta;
    plotProfile(*m_efficiency, shown.efficiencyEta, ProfileKind::Share, {"efficiency [%]"}, maxEta);
    plotProfile(*m_acceptance, shown.acceptance, ProfileKind::Share, {"acceptance [%]"}, maxEta);
    plotProfile(*m_layers, shown.layers, ProfileKind::Mean, {"mean layers"}, maxEta);
    presentLoss();
}

void CompareView::presentLoss() {
    const std::vector<LossChange>& losses = comparison()->losses;
    auto loss = std::ranges::find(losses, m_reason, &LossChange::reason);
    if (loss == losses.end())
        loss = losses.begin();
    const bool any = loss != losses.end();
    m_loss->plot().setTitle("Losses", any ? toQt(labelOfReason(loss->reason)) : "");
    plotProfile(*m_loss, any ? loss->againstEta : Profile(), ProfileKind::Share, {"targets lost [%]"},
                comparison()->cuts.maxEta);
}

} // namespace seedbed::ui
