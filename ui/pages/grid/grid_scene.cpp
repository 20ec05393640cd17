#include "ui/pages/grid/grid_scene.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/misalign/misalignment.h"
#include "ui/kit/basics/plain_text.h"

#include <numbers>
#include <ranges>

namespace seedbed::ui {
namespace {

/// The rows of a table sorted by layer and cell that are in one layer, or one cell of it.
Table rowsIn(const Table& table, std::uint32_t layer, std::optional<std::uint32_t> cell) {
    const Column& layers = table["layer"];
    const Column& cells = table["cell"];
    const auto keyOf = [&](std::uint32_t row) { return std::pair(layers.integer(row), cell ? cells.integer(row) : 0); };
    const auto all = std::views::iota(0u, static_cast<std::uint32_t>(table.rowCount()));
    const auto found = std::ranges::equal_range(all, decltype(keyOf(0))(layer, cell.value_or(0)), {}, keyOf);
    return table.slice(found.begin() - all.begin(), found.size());
}

std::uint32_t chooseLayer(const GridScene& scene, const GridRequest& request) {
    const auto layers = std::span(scene.occupancy).first(scene.plan->layers.size());
    if (request.layer && *request.layer < layers.size())
        return *request.layer;
    return std::ranges::max_element(layers, {}, &Occupancy::hits) - layers.begin();
}

/// From 1 to at least 2, so that the colour bar has a length.
ColourScale scaleFor(const Occupancy& occupancy, bool logarithmic) {
    return {std::max(occupancy.fullestCell, 2u), logarithmic};
}

ColourBar colourBarFor(ColourScale scale) {
    return {"hits in cell", {1, static_cast<double>(scale.most)}, scale.logarithmic, true};
}

PlotContent drawMap(Pipeline& pipeline, const GridScene& scene, const GridRequest& request) {
    const Layer& layer = scene.plan->layers[scene.layer];
    const ColourScale scale = scaleFor(scene.occupancy[scene.layer], request.logColour);
    PlotContent map{.x = {nameOf(layer.axis) + QString(" [mm]"), Interval{layer.min, layer.max}},
                    .y = {"φ [rad]", Interval{-PI_FLOAT, PI_FLOAT}},
                    .colourBar = colourBarFor(scale)};
    const Viewport viewport = request.mapIsZoomed ? request.map : atHome(request.map, map);
    map.images.push_back({toImage(drawGrid(pipeline, MapView{scene.layer, viewport, scale})), viewport});
    if (scene.cell) {
        const QRectF cell = scene.boundsOf(*scene.cell);
        map.bands.push_back({QString("cell %1").arg(*scene.cell),
                             {cell.left(), cell.right()},
                             Interval{cell.top(), cell.bottom()},
                             Ink::Picked,
                             true});
    }
    if (scene.occupancy[scene.layer].hits == 0)
        map.message = scene.efficiencies[scene.layer] == 0 ? "This layer is switched off."
                                                           : "This layer has no hits in this event.";
    return map;
}

/// With the axis that it is binned along.
Layer shownLayer(const GridScene& scene) {
    Layer layer = scene.data->layout[scene.layer];
    layer.axis = scene.plan->layers[scene.layer].axis;
    return layer;
}

void markModules(GridScene& scene, const SensorPlan& sensors) {
    const Geometry& geometry = *scene.data->geometry;
    Lines off{"off", Ink::Bad, 2}, inefficient{"inefficient", Ink::Caution, 2}, picked{{}, Ink::Picked, 1};
    const auto outline = [&](Lines& lines, std::uint32_t module) {
        std::ranges::copy(scene.modules.sheet->segmentsOf(module), std::back_inserter(lines.segments));
    };
    for (const shared::ModuleEfficiency& listed : sensors.modules)
        if (const ModuleKey key = geometry.keyOf(listed.module);
            LayerKey{key.volumeId, key.layerId} == shownLayer(scene).key())
            outline(listed.efficiency == 0 ? off : inefficient, listed.module);
    if (const std::optional<SensorKey>& module = scene.module)
        outline(picked, geometry
                            .findModule({static_cast<std::uint32_t>(module->layer.volumeId),
                                         static_cast<std::uint32_t>(module->layer.layerId),
                                         static_cast<std::uint32_t>(*module->moduleId)})
                            .value());
    for (const Lines& lines : {picked, inefficient, off})
        if (!lines.segments.empty())
            scene.map.lines.push_back(lines);
}

/// On a layer's map, which wraps round in φ. The layer has hits.
std::size_t nearestHit(const GridScene& scene, QPointF point) {
    const Event& event = *scene.event;
    const bool isDisc = shownLayer(scene).axis == Axis::R;
    const auto x = event.hits["x"].values<float>(), y = event.hits["y"].values<float>(),
               z = event.hits["z"].values<float>();
    const auto distance = [&](std::uint32_t row) {
        const float dx = x[row] - scene.plan->beam.x, dy = y[row] - scene.plan->beam.y, r = shared::radiusOf(dx, dy);
        return std::hypot((isDisc ? r : z[row]) - point.x(),
                          r * std::remainder(shared::azimuthOf(dx, dy) - point.y(), 2 * std::numbers::pi));
    };
    return std::ranges::min(std::views::iota(event.layerStarts[scene.layer], event.layerStarts[scene.layer + 1]), {},
                            distance);
}

} // namespace

GridScene computeGridScene(Pipeline& pipeline, const PreviewInput& input, const GridRequest& request) {
    GridScene scene{gridPlanOf(pipeline), pipeline.metrics(jobs::grid), pipeline.table(tables::hits),
                    pipeline.table(tables::cells)};
    scene.occupancy = measureOccupancy(scene.cells, 1, scene.plan->layers.size(), scene.plan->cellsPerLayer());
    if (!scene.hasLayers()) {
        scene.map.message = "The data has no hits.";
        return scene;
    }
    scene.layer = chooseLayer(scene, request);
    const SensorPlan sensors = planSensors(input.study, *input.data);
    scene.efficiencies = sensors.layers;
    scene.data = input.data;
    if (!input.data->geometry)
        scene.event = input.data->event(input.event);
    if (request.point) {
        scene.cell = scene.cellAt(*request.point);
        scene.module = scene.moduleAt(*request.point);
    }
    scene.thumbnails = toImage(drawGrid(pipeline, ThumbnailView{static_cast<std::uint32_t>(request.thumbnail.width()),
                                                                static_cast<std::uint32_t>(request.thumbnail.height()),
                                                                scaleFor(scene.occupancy.back(), true)}));
    scene.map = drawMap(pipeline, scene, request);
    if (input.data->geometry) {
        scene.modules = request.modules.redrawn({input.data, std::nullopt, shownLayer(scene)},
                                                scene.map.images.front().viewport, request.moduleColour);
        if (request.showsModules)
            scene.modules.addTo(scene.map, misalignmentOf(pipeline)->shifts);
        markModules(scene, sensors);
    }
    scene.display = request.artist.draw(pipeline, input, {.layer = scene.layer, .cell = scene.cell});
    return scene;
}

std::optional<std::uint32_t> GridScene::cellAt(QPointF point) const {
    if (!hasLayers() || point.x() < plan->layers[layer].min || point.x() > plan->layers[layer].max ||
        std::abs(point.y()) > PI_FLOAT)
        return std::nullopt;
    return shared::findBin(plan->layerBins[layer].bins, plan->edges.data(), point.x()) * plan->phi.count +
           shared::findPhiBin(plan->phi, plan->edges.data(), point.y());
}

std::optional<SensorKey> GridScene::moduleAt(QPointF point) const {
    if (!cellAt(point))
        return std::nullopt;
    const Layer own = shownLayer(*this);
    if (const Geometry* geometry = data->geometry.get()) {
        const auto found = moduleOnMap(*geometry, geometry->transforms, own, data->beam, point.x(), point.y());
        return found ? std::optional(SensorKey{own.key(), geometry->moduleIds[*found]}) : std::nullopt;
    }
    const Column* ids = event->hits.find("module_id");
    if (!ids || event->layerStarts[layer] == event->layerStarts[layer + 1])
        return std::nullopt;
    return SensorKey{own.key(), ids->integer(nearestHit(*this, point))};
}

QRectF GridScene::boundsOf(std::uint32_t someCell) const {
    const float* along = &plan->edges[plan->layerBins[layer].bins.firstEdge + someCell / plan->phi.count];
    const float* around = &plan->edges[plan->phi.firstEdge + someCell % plan->phi.count];
    return {QPointF(along[0], around[0]), QPointF(along[1], around[1])};
}

QPointF GridScene::mapPointOf(const Table& table, std::size_t row) const {
    const std::size_t own = table["layer"].integer(row);
    const Position at = positionOf(table, row);
    const float x = at.x - plan->beam.x;
    const float y = at.y - plan->beam.y;
    return {
        std::clamp(shared::alongAxis(plan->layerBins[own], x, y, at.z), plan->layers[own].min, plan->layers[own].max),
        shared::azimuthOf(x, y)};
}

Table GridScene::hitsIn(std::optional<std::uint32_t> someCell) const {
    return rowsIn(hits, layer, someCell);
}

std::optional<std::uint32_t> GridScene::nextCellHolding(std::uint32_t hitCount) const {
    const Table own = rowsIn(cells, layer, std::nullopt);
    const Column& counts = own["count"];
    std::optional<std::uint32_t> first;
    for (std::size_t row = 0; row < own.rowCount(); ++row) {
        if (counts.integer(row) != hitCount)
            continue;
        const std::uint32_t found = own["cell"].integer(row);
        if (!cell || found > *cell)
            return found;
        first = first.value_or(found);
    }
    return first;
}

std::vector<Headline> GridScene::headlines() const {
    const Occupancy& all = occupancy.back();
    const auto count = [](std::uint64_t number) { return toQt(withCommas(number)); };
    const auto fullest = std::ranges::find(occupancy, all.fullestCell, &Occupancy::fullestCell) - occupancy.begin();
    const double mean = static_cast<double>(all.hits) / std::max<std::uint64_t>(all.occupiedCells, 1);
    return {{"Hits", count(metrics["hits"].count()), "in " + toQt(counted(plan->layers.size(), "layer")),
             "The hits of this event that are in the grid."},
            {"Cells", count(all.cells), count(plan->bins) + " × " + count(plan->phi.count) + " a layer"},
            {"Occupied", toQt(percentText({all.occupiedCells, all.cells})), toQt(counted(all.occupiedCells, "cell")),
             "The share of all cells that hold a hit."},
            {"Mean hits", all.hits ? QString::number(mean, 'f', 2) : "–", "per occupied cell"},
            {"Fullest cell", count(all.fullestCell), all.hits ? "hits, in layer " + count(fullest) : "hits"},
            {"Outside the range", count(metrics["below"].count() + metrics["above"].count()),
             count(metrics["below"].count()) + " below, " + count(metrics["above"].count()) + " above",
             plan->outside == Outside::Drop ? "They are left out." : "They go to the edge bins."}};
}

PlotContent GridScene::histogram() const {
    const Occupancy& own = occupancy[layer];
    const auto bar = [](std::uint32_t hitCount, std::uint64_t cellCount) {
        return Datum{.x = {hitCount - 0.5, hitCount + 0.5},
                     .y = static_cast<double>(cellCount),
                     .hover = toQt(counted(cellCount, "cell") + " with " + counted(hitCount, "hit")),
                     .source = BinSum()};
    };
    Series occupied{"occupied"};
    for (const auto& [hitCount, cellCount] : own.cellsByHits)
        occupied.data.push_back(bar(hitCount, cellCount));
    return {
        .x = {.title = "hits in cell", .range = Interval{-0.5, 1.02 * own.fullestCell + 1.5}, .whole = true},
        .y = {.title = "cells", .whole = true},
        .series = {occupied, {.name = "empty", .ink = Ink::Muted, .data = {bar(0, own.cells - own.occupiedCells)}}}};
}

TitledPlot GridScene::thumbnailSheet() const {
    TitledPlot sheet{"Layers", "each with its axis across and φ up"};
    if (!hasLayers())
        return sheet;
    const auto count = static_cast<int>(plan->layers.size());
    const int columns = std::min(count, 10);
    const int rows = (count + columns - 1) / columns;
    const int height = thumbnails.height() / count;
    const ColourScale scale = scaleFor(occupancy.back(), true);
    PlotContent& content = sheet.content;
    content = {.x = {.title = "+ layer", .range = Interval{-0.5, columns - 0.5}},
               .y = {.title = "layer", .range = Interval{-0.5, rows - 0.5}},
               .colourBar = colourBarFor(scale)};
    for (int column = 0; column < columns; ++column)
        content.x.names.push_back(QString::number(column));
    for (int row = 0; row < rows; ++row)
        content.y.names.push_front(QString::number(row * columns));
    for (int i = 0; i < count; ++i) {
        constexpr float reach = 0.46F;
        const int row = rows - 1 - i / columns;
        const auto x = static_cast<float>(i % columns), y = static_cast<float>(row);
        content.images.push_back(
            {thumbnails.copy(0, i * height, thumbnails.width(), height), {x - reach, x + reach, y - reach, y + reach}});
    }
    return sheet;
}

Histogram GridScene::hitsByCell() const {
    const Layer& own = plan->layers[layer];
    const std::string along = nameOf(own.axis);
    Histogram counts{"hits",
                     {{along, along + " [mm]", EvenBins{plan->bins, own.min, own.max}},
                      {"phi", "φ [rad]", EvenBins{plan->phi.count, -std::numbers::pi, std::numbers::pi}}}};
    counts.values.resize(binCount(counts.axes));
    const Table occupied = rowsIn(cells, layer, std::nullopt);
    for (std::size_t row = 0; row < occupied.rowCount(); ++row)
        counts.values[occupied["cell"].integer(row)] = occupied["count"].number(row);
    return counts;
}

Histogram GridScene::cellsByHits() const {
    const Occupancy& own = occupancy[layer];
    Histogram counts{"cells", {{"hits", "hits in cell", EvenBins{own.fullestCell + 1, -0.5, own.fullestCell + 0.5}}}};
    counts.values.resize(binCount(counts.axes));
    counts.values[0] = static_cast<double>(own.cells - own.occupiedCells);
    for (const auto& [hitCount, cellCount] : own.cellsByHits)
        counts.values[hitCount] = static_cast<double>(cellCount);
    return counts;
}

QString GridScene::describeCell(std::uint32_t someCell) const {
    const QRectF bounds = boundsOf(someCell);
    const Table own = rowsIn(cells, layer, someCell);
    return QString("Cell %1: %2\n%3 from %4 to %5 mm\nφ from %6 to %7 rad")
        .arg(someCell)
        .arg(toQt(counted(own.rowCount() ? own["count"].integer(0) : 0, "hit")), nameOf(plan->layers[layer].axis))
        .arg(std::round(bounds.left() * 1000) / 1000, 0, 'g', 9)
        .arg(std::round(bounds.right() * 1000) / 1000, 0, 'g', 9)
        .arg(bounds.top(), 0, 'f', 4)
        .arg(bounds.bottom(), 0, 'f', 4);
}

QString GridScene::describeLayer(std::uint32_t someLayer) const {
    const Layer& ids = plan->layers[someLayer];
    return QString("volume_id %1, layer_id %2 · %3")
               .arg(ids.volumeId)
               .arg(ids.layerId)
               .arg(toQt(counted(occupancy[someLayer].hits, "hit"))) +
           (efficiencies[someLayer] < 1 ? QString(" · %1% efficient").arg(100 * efficiencies[someLayer], 0, 'g', 4)
                                        : QString());
}

} // namespace seedbed::ui
