#pragma once

#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/page.h"
#include "ui/pages/common/thumbnails.h"
#include "ui/pages/grid/grid_scene.h"
#include "ui/pages/grid/sensor_bar.h"

#include <QCheckBox>

namespace seedbed::ui {

/// Shows how the hits of one event fall into layers and cells. Picking in any view shows in all the others.
class GridPage : public Page {
public:
    explicit GridPage(Workbench& bench);

    const GridScene& scene() const { return m_scene; }
    /// On the map. It chooses a cell, and a module in that.
    const std::optional<QPointF>& pickedPoint() const { return m_point; }

protected:
    PreviewTask previewTask() override;

private:
    void linkViews();
    void present(const GridScene& scene);
    void presentHistogram();
    bool showsRequestedDetector() const;
    void pick(std::uint32_t layer, std::optional<QPointF> point);
    void clickMap(QPointF point);
    void presentMap();

    HeadlineRow* m_headlines = new HeadlineRow;
    Thumbnails* m_thumbnails = new Thumbnails;
    Plot* m_map = named("map", new Plot("Layer"));
    QCheckBox* m_outlines = named("mapModules", new QCheckBox("Modules"));
    QCheckBox* m_logColour = named("logColour", new QCheckBox("Log colour"));
    SensorBar* m_sensors = new SensorBar(bench().document());
    Plot* m_histogram = named("histogram", new Plot("Hits per cell"));

    EventDisplay* m_display = new EventDisplay;
    TableView* m_hits = new TableView("Hits");

    std::optional<std::uint32_t> m_layer; ///< that the user picked
    std::optional<QPointF> m_point;
    Layout m_layout;                  ///< that the pick belongs to
    std::optional<std::size_t> m_row; ///< of the table
    GridScene m_scene;
};

} // namespace seedbed::ui
