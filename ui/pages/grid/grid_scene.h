#pragma once

#include "compute/engine/run/summary.h"
#include "compute/input/tables/uhi.h"
#include "compute/stages/grid/plan.h"
#include "compute/stages/grid/tables.h"
#include "compute/stages/misalign/sensors.h"
#include "ui/kit/views/headlines.h"
#include "ui/pages/common/event_display.h"

namespace seedbed::ui {

/// What the user has picked on the Grid page, and how its views stand.
struct GridRequest {
    std::optional<std::uint32_t> layer; ///< without one, the fullest
    std::optional<QPointF> point;       ///< on the map, so that the pick outlives a change of bins
    Viewport map;
    bool mapIsZoomed = false;
    bool logColour = false;
    bool showsModules = false;
    QColor moduleColour;
    ModuleDrawing modules; ///< as last drawn
    QSize thumbnail;
    EventDisplay::Artist artist;
};

/// All that the Grid page shows of one event.
struct GridScene {
    std::shared_ptr<const GridPlan> plan;
    Metrics metrics;
    Table hits;
    Table cells;
    std::vector<Occupancy> occupancy; ///< of each layer, then of all
    std::uint32_t layer = 0;
    std::optional<std::uint32_t> cell;
    std::optional<SensorKey> module; ///< at the picked point
    std::vector<float> efficiencies; ///< of each layer
    std::shared_ptr<const Dataset> data;
    std::shared_ptr<const Event> event; ///< as it was read; null if there is a geometry
    QImage thumbnails;
    PlotContent map;
    ModuleDrawing modules;
    EventDisplay::Scene display;

    bool hasLayers() const { return plan && !plan->layers.empty(); }
    /// The chosen layer's cell at a point of its map.
    std::optional<std::uint32_t> cellAt(QPointF point) const;
    /// Its module there. Without a geometry, that of the nearest hit, if hits name their modules.
    std::optional<SensorKey> moduleAt(QPointF point) const;
    /// Where a cell of the chosen layer is on its map.
    QRectF boundsOf(std::uint32_t someCell) const;
    /// Where a hit is on its layer's map, or as near as the map reaches.
    QPointF mapPointOf(const Table& table, std::size_t row) const;
    /// The rows of `hits` in the chosen layer, or in one of its cells.
    Table hitsIn(std::optional<std::uint32_t> someCell) const;
    /// The next cell of the chosen layer, after the picked one, that holds so many hits.
    std::optional<std::uint32_t> nextCellHolding(std::uint32_t hitCount) const;

    std::vector<Headline> headlines() const;
    PlotContent histogram() const;
    /// The thumbnails in rows, as a plot to be saved.
    TitledPlot thumbnailSheet() const;
    /// The chosen layer's map and its histogram, to be saved.
    Histogram hitsByCell() const;
    Histogram cellsByHits() const;
    QString describeCell(std::uint32_t someCell) const;
    QString describeLayer(std::uint32_t someLayer) const;
};

GridScene computeGridScene(Pipeline& pipeline, const PreviewInput& input, const GridRequest& request);

} // namespace seedbed::ui
