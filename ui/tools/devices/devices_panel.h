#pragma once

#include "compute/engine/scheduling/run_totals.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/workbench.h"

#include <QDockWidget>
#include <QGridLayout>
#include <QLabel>

#include <vector>

namespace seedbed::ui {

class Timeline;

/// A row for each device of the running Go, or of the last: its state, its share of the events, and its timeline.
class DevicesPanel : public QDockWidget {
public:
    /// It shows itself when a Go first runs on several devices.
    explicit DevicesPanel(Workbench& bench);

private:
    struct Row {
        QLabel* name;
        QLabel* state;
        QLabel* share;
        QLabel* busy;
        Timeline* timeline;
    };

    void followGo();
    std::vector<DeviceWork> shownWork() const;
    void setRowCount(std::size_t count);
    void present();

    Workbench& m_bench;
    QGridLayout* m_grid = new QGridLayout;
    QLabel* m_span = plainLabel();
    std::vector<Row> m_rows;
    bool m_offered = false;
};

} // namespace seedbed::ui
