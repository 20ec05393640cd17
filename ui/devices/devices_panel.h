#pragma once

#include <QDockWidget>

#include <vector>

class QGridLayout;
class QLabel;
class QMainWindow;

namespace seedbed {
struct DeviceWork;
}

namespace seedbed::ui {

class Timeline;
class Workbench;

/// A row for each device of the running Go, or of the last: its state, its share of the events, and its timeline.
class DevicesPanel : public QDockWidget {
public:
    /// Docks one, hidden until it is asked for or a Go first runs on several devices.
    static void addTo(QMainWindow& window, Workbench& bench);
    static DevicesPanel& of(const QMainWindow& window);

private:
    struct Row {
        QLabel* name;
        QLabel* state;
        QLabel* share;
        QLabel* busy;
        Timeline* timeline;
    };

    explicit DevicesPanel(Workbench& bench);

    void followGo();
    std::vector<DeviceWork> shownWork() const;
    void setRowCount(std::size_t count);
    void present();

    Workbench& m_bench;
    QGridLayout* m_grid;
    QLabel* m_span;
    std::vector<Row> m_rows;
    bool m_offered = false;
};

} // namespace seedbed::ui
