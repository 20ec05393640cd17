#include "ui/pages/grid/grid_page.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/caption.h"

#include <QGuiApplication>
#include <QTabBar>
#include <QTabWidget>

namespace seedbed::ui {

GridPage::GridPage(Workbench& bench) : Page(bench, jobs::grid) {
    m_thumbnails->setAccessibleName("Layers");
    m_outlines->setToolTip("Outline the nominal modules, and show their shifts as arrows.");
    m_map->addTool(m_outlines);
    m_map->addTool(m_logColour);

    auto* layers = new QWidget;
    auto* caption = new Caption("Layers");
    caption->setNote("log scale");
    caption->placeAbove(m_thumbnails, layers);
    auto* map = new QWidget;
    tightColumnIn(map, {{m_map, 1}, m_sensors}, 0);
    auto* details = named("gridViews", new QTabWidget);
    details->setDocumentMode(true);
    details->tabBar()->setAccessibleName("Views of the hits");
    details->addTab(m_display, "Event");
    details->addTab(sideBySide({{m_histogram, 44}, {m_hits, 56}}), "Cells and hits");
    setViews(beneath(m_headlines, stacked({{sideBySide({{layers, 27}, {map, 73}}), 47}, {details, 53}})));
    linkViews();
}

void GridPage::linkViews() {
    connect(m_map, &Plot::viewportChanged, this, &GridPage::redraw);
    connect(m_display, &EventDisplay::viewportChanged, this, &GridPage::redraw);
    connect(m_logColour, &QCheckBox::toggled, this, &GridPage::redraw);
    connect(m_outlines, &QCheckBox::toggled, this, &GridPage::redraw);

    connect(m_hits, &TableView::rowPicked, this, [this](std::size_t row) {
        m_row = row;
        presentMap();
    });
    connect(m_thumbnails, &Thumbnails::currentRowChanged, this, [this](int row) { pick(row, std::nullopt); });
    connect(m_thumbnails, &Thumbnails::doubleClicked, this, [this](const QModelIndex& index) {
        if (showsRequestedDetector())
            m_sensors->toggle({m_layout.at(index.row()).key()});
    });
    connect(m_map, &Plot::clicked, this, &GridPage::clickMap);
    connect(m_histogram, &Plot::datumClicked, this, [this](std::size_t series, std::size_t index) {
        const Interval bar = m_histogram->content().series[series].data[index].x;
        if (const auto cell = m_scene.nextCellHolding(qRound(bar.low + 0.5)))
            pick(m_scene.layer, m_scene.boundsOf(*cell).center());
    });
    connect(m_display, &EventDisplay::clicked, this, [this](Projection projection, QPointF point) {
        if (const auto row = m_display->findHit(m_scene.hits, projection, point))
            pick(m_scene.hits["layer"].integer(*row), m_scene.mapPointOf(m_scene.hits, *row));
    });
    new PlotExport(*m_thumbnails, *m_thumbnails, [this] { return m_scene.thumbnailSheet(); });
    m_map->setHistograms([this] { return std::vector{m_scene.hitsByCell()}; });
    m_histogram->setHistograms([this] { return std::vector{m_scene.cellsByHits()}; });
    m_map->setHoverText([this](QPointF point) {
        const auto cell = m_scene.cellAt(point);
        return cell ? m_scene.describeCell(*cell) + m_scene.modules.hoverLine(point) : QString();
    });
}

bool GridPage::showsRequestedDetector() const {
    return shown().data && shown().data->layout == m_layout;
}

void GridPage::pick(std::uint32_t layer, std::optional<QPointF> point) {
    if (!showsRequestedDetector())
        return;
    if (layer != m_scene.layer)
        m_map->resetZoom();
    m_layer = layer;
    m_point = point;
    redraw();
}

void GridPage::clickMap(QPointF point) {
    const bool switches = QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier);
    const std::optional<SensorKey> module = showsRequestedDetector() ? m_scene.moduleAt(point) : std::nullopt;
    const bool again = m_scene.cellAt(point) == m_scene.cell && module == m_scene.module && !switches;
    pick(m_scene.layer, again ? std::nullopt : std::optional(point));
    if (switches && module)
        m_sensors->toggle(*module);
}

PreviewTask GridPage::previewTask() {
    if (requested().data->layout != m_layout) {
        m_layout = requested().data->layout;
        m_layer.reset();
        m_point.reset();
        m_map->resetZoom();
    }
    // The fullest layer is chosen once for a detector, so that edits do not leap from one to another.
    const bool keepsLayer = !m_layer && showsRequestedDetector();
    const GridRequest request{keepsLayer ? m_scene.layer : m_layer,
                              m_point,
                              m_map->viewport(),
                              m_map->isZoomed(),
                              m_logColour->isChecked(),
                              m_outlines->isChecked(),
                              QColor(140, 140, 140, 170),
                              m_scene.modules,
                              m_thumbnails->pictureSize(),
                              m_display->artist()};
    return makeTask(
        [request](Pipeline& pipeline, const PreviewInput& input) { return computeGridScene(pipeline, input, request); },
        [this](const GridScene& scene) { present(scene); });
}

void GridPage::present(const GridScene& scene) {
    // A zoom must not cost the table its scroll position and selection.
    const bool sameRows = scene.layer == m_scene.layer && scene.cell == m_scene.cell &&
                          shown().agreesWith(m_scene.display.input, upTo(stages::grid));
    m_scene = scene;
    QStringList names;
    QStringList tips;
    for (std::uint32_t layer = 0; layer < scene.plan->layers.size(); ++layer) {
        names.push_back(QString::number(layer) + (scene.efficiencies[layer] == 0 ? " off" : ""));
        tips.push_back(scene.describeLayer(layer));
    }
    const QString layer = QString("Layer %1").arg(scene.layer);
    m_headlines->setHeadlines(scene.headlines());
    m_thumbnails->present(scene.thumbnails, names, tips, static_cast<int>(m_layer.value_or(scene.layer)));
    m_map->setTitle(layer, tips.value(scene.layer));

    m_sensors->setVisible(scene.hasLayers());
    if (scene.hasLayers())
        m_sensors->choose(scene.layer, scene.plan->layers[scene.layer].key(), scene.module);
    m_outlines->setVisible(shown().data->geometry != nullptr);

    m_display->present(scene.display);
    m_hits->setTitle(layer + (scene.cell ? QString(", cell %1").arg(*scene.cell) : ", all cells"));
    if (!sameRows) {
        m_row.reset();
        m_hits->setTable(scene.hitsIn(scene.cell));
    }
    presentMap();
    presentHistogram();
}

void GridPage::presentHistogram() {
    PlotContent histogram = m_scene.hasLayers() ? m_scene.histogram() : PlotContent();
    histogram.y.logarithmic = true;
    m_histogram->setContent(std::move(histogram));
    if (m_scene.hasLayers()) {
        const Occupancy& own = m_scene.occupancy[m_scene.layer];
        m_histogram->setTitle("Hits per cell", toQt(percentText({own.occupiedCells, own.cells}) + " occupied"));
    }
}

/// With a ring, here and in the displays, around the hit of the table's current row.
void GridPage::presentMap() {
    PlotContent map = m_scene.map;
    std::vector<Overlay> marks;
    if (m_row) {
        marks.emplace_back(m_scene.plan->beam, Ink::Picked, QString(), 2).addRing(positionOf(m_hits->table(), *m_row));
        map.lines.push_back({.ink = Ink::Picked, .width = 2, .rings = {m_scene.mapPointOf(m_hits->table(), *m_row)}});
    }
    m_display->setMarks(std::move(marks));
    m_map->setContent(std::move(map));
}

} // namespace seedbed::ui
