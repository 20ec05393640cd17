#pragma once

#include "ui/pages/common/page.h"
#include "ui/pages/grid/grid_scene.h"

class QCheckBox;

namespace seedbed::ui {

class TableView;
class Thumbnails;

/// Shows how the hits of one event fall into layers and cells. Picking in any view shows in all the others.
class GridPage : public Page {
public:
    explicit GridPage(Workbench& bench);

    const GridScene& scene() const { return m_scene; }

protected:
    PreviewTask previewTask() override;

private:
    QWidget* arrangeViews();
    void linkViews();
    void present(const GridScene& scene);
    void presentHistogram();
    bool showsRequestedDetector() const;
    void pick(std::uint32_t layer, std::optional<QPointF> point);
    void presentMap();

    HeadlineRow* m_headlines;
    Thumbnails* m_thumbnails;
    Plot* m_map;
    QCheckBox* m_outlines;
    QCheckBox* m_logColour;
    Plot* m_histogram;
    QCheckBox* m_logCells;
    EventDisplay* m_display;
    TableView* m_hits;

    std::optional<std::uint32_t> m_layer; ///< that the user picked
    std::optional<QPointF> m_point;
    Layout m_layout;                  ///< that the pick belongs to
    std::optional<std::size_t> m_row; ///< of the table
    GridScene m_scene;
};

} // namespace seedbed::ui
