#include "ui/tools/sweep/sweep_views.h"

#include "compute/analysis/sweep/table.h"
#include "compute/analysis/tune/table.h"
#include "compute/base/core/mapped.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/state/setting_words.h"

#include <QBoxLayout>
#include <QLabel>

#include <utility>

namespace seedbed::ui {
namespace {

/// The view may be too narrow for all the columns, so the rates come first, and then the settings.
Table listingOf(const Sweep& sweep, const Tune* tune, std::span<const std::size_t> points) {
    const std::vector<std::string>& keys = sweep.request->plan.keys;
    const Table brief = briefSweepTable(sweep, points);
    Table listing = tune ? briefTrialsTable(*tune, sweep, points) : Table();
    for (const auto& [name, column] : brief.columns())
        if (name == "efficiency" || name == "fake rate")
            listing.set(name, column);
    for (const std::string& key : keys)
        listing.set(labelOfKey(key).toStdString(), brief[key]);
    for (const auto& [name, column] : brief.columns())
        if (std::ranges::count(keys, name) == 0)
            listing.set(name, column);
    return listing;
}

Table labelledInfluences(const Tune& tune) {
    Table table = influenceTable(tune);
    table.set("setting", Column::text(mapped(tune.influences, [&](const Influence& each) {
                  return labelOfKey(tune.space.dimensions[each.dimension].key).toStdString();
              })));
    return table;
}

} // namespace

void SweepViews::View::present(PointPlot drawn) {
    plot->setTitle(title, drawn.note);
    plot->setContent(std::move(drawn.content));
    places = std::move(drawn.places);
}

std::optional<std::size_t> SweepViews::View::pointAt(QPointF place) const {
    // A map is covered with cells, whereas dots have gaps between them.
    double least = plot->content().images.empty() ? 16 : infinity;
    std::optional<std::size_t> nearest;
    for (const auto& [point, at] : places) {
        if (const double pixels = QLineF(plot->pixelOf(at), plot->pixelOf(place)).length(); pixels < least) {
            least = pixels;
            nearest = point;
        }
    }
    return nearest;
}

SweepViews::SweepViews() {
    m_gains->setToolTip(
        plainTip("The rows for |η|, pT and vertex r are efficiencies with the truth cut on that axis lifted."));
    m_points->addTool(m_onlyBest);
    const auto measurePlot = [this](std::size_t i) {
        return Pane{makePlot(m_measures[i], sweepMeasures(products::seeds)[i].name), 50};
    };
    QWidget* middle = stacked({{sideBySide({measurePlot(0), measurePlot(1)}), 37},
                               {sideBySide({measurePlot(2), measurePlot(3)}), 37},
                               {m_points, 26},
                               {m_influences, 30}});
    m_influences->hide();
    QWidget* right = stacked({{makePlot(m_tradeOffs, "Trade-offs"), 52}, {m_gains, 48}});
    tightColumnIn(this, {sideBySide({{beneath(makeChooser(), middle), 62}, {right, 38}})});
    m_tradeOffs.plot->setContent({.message = "Choose a goal to tune for, or values to sweep."});
    connect(m_onlyBest, &QCheckBox::toggled, this, &SweepViews::listPoints);
    connect(m_points, &TableView::rowPicked, this, [this](std::size_t row) { emit pointPicked(m_listed[row]); });
}

Plot* SweepViews::makePlot(View& view, const QString& title) {
    view = {named(title, new Plot(title)), title};
    view.plot->setHoverText([this, &view](QPointF place) {
        const std::optional<std::size_t> point = view.pointAt(place);
        return point ? describePoint(*m_sweep, *point) : QString();
    });
    connect(view.plot, &Plot::clicked, this, [this, &view](QPointF place) {
        if (const std::optional<std::size_t> point = view.pointAt(place))
            emit pointPicked(*point);
    });
    return view.plot;
}

QWidget* SweepViews::makeChooser() {
    auto* chooser = new QWidget;
    auto* row = new QHBoxLayout(chooser);
    row->setContentsMargins(6, 4, 6, 0);
    for (const auto& [box, name, words] : {std::tuple(m_across, "across", "&Plot against"), {m_up, "up", "a&nd"}}) {
        box->setObjectName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        QLabel* label = plainLabel(words);
        label->setBuddy(box);
        row->addWidget(label);
        row->addWidget(box);
        connect(box, &QComboBox::activated, this, &SweepViews::draw);
    }
    row->addStretch();
    return chooser;
}

void SweepViews::expect(const Product& of) {
    const std::array<Measure, 4> measures = sweepMeasures(of);
    for (std::size_t i = 0; i < m_measures.size(); ++i)
        m_measures[i].plot->setTitle(measures[i].name, {});
}

void SweepViews::present(std::shared_ptr<const Sweep> sweep, std::shared_ptr<const Tune> tune,
                         std::optional<std::size_t> adopted) {
    if (sweep == m_sweep && adopted == m_adopted)
        return;
    const std::shared_ptr<const Sweep> former = std::exchange(m_sweep, std::move(sweep));
    m_adopted = adopted;
    const bool isSameTune = tune && m_tune && tune->request == m_tune->request;
    m_tune = std::move(tune);
    if (!former || (former->request != m_sweep->request && !isSameTune))
        offerKeys();
    if (former != m_sweep)
        listPoints();
    draw();
}

void SweepViews::offerKeys() {
    QStringList keys;
    for (const std::string& key : m_sweep->request->plan.keys)
        keys.push_back(labelOfKey(key));
    m_across->clear();
    m_across->addItems(m_tune ? QStringList("the trial") + keys : keys);
    m_up->clear();
    m_up->addItems(QStringList("nothing else") + keys);
    m_up->setCurrentIndex(keys.size() == 2 && !m_tune ? 2 : 0);
    for (const View& view : m_measures)
        view.plot->resetZoom();
    m_tradeOffs.plot->resetZoom();
}

void SweepViews::draw() {
    const SweepScene scene{*m_sweep, m_adopted, m_tune ? "front" : "best"};
    const SweepPlan& plan = m_sweep->request->plan;
    const int across = m_across->currentIndex() - (m_tune ? 1 : 0);
    const int up = m_up->currentIndex() - 1;
    const KeyScale x = across < 0 ? KeyScale(plan.points.size()) : KeyScale(plan, across);
    const auto y = up < 0 || up == across ? std::nullopt : std::optional(KeyScale(plan, up));
    const auto measures = plottedMeasures(*m_sweep->request);
    for (std::size_t i = 0; i < m_measures.size(); ++i) {
        m_measures[i].title = measures[i].name;
        m_measures[i].present(y ? scene.map(measures[i], x, *y) : scene.curve(measures[i], x));
    }
    m_tradeOffs.present(m_tune ? scene.front(*m_tune) : scene.tradeOffs());
    m_gains->setTable(scene.gainsAndCosts());
}

void SweepViews::listPoints() {
    if (!m_sweep)
        return;
    m_listed = m_onlyBest->isChecked() ? m_sweep->bestPoints() : m_sweep->triedPoints();
    m_points->setTable(listingOf(*m_sweep, m_tune.get(), m_listed));
    m_onlyBest->setText(m_tune ? "&Only the front" : "&Only the best");
    m_influences->setVisible(m_tune && !m_tune->influences.empty());
    if (m_tune)
        m_influences->setTable(labelledInfluences(*m_tune));
}

} // namespace seedbed::ui
