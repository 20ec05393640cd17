#pragma once

#include <QToolBar>

class QCheckBox;
class QComboBox;
class QLabel;

namespace seedbed::ui {

class Workbench;

/// The row under the menus: what is open, the event stepper, the device and Verify.
class DataBar : public QToolBar {
public:
    /// The actions that show the panels get buttons in the middle.
    DataBar(Workbench& bench, const QList<QAction*>& panels);

    /// Previous and next event, for a menu.
    QList<QAction*> stepActions() const { return {m_previous, m_next}; }

private:
    void addStepper();
    void addDeviceControls();
    void followData();
    void followDevices();

    Workbench& m_bench;
    QLabel* m_name;
    QAction* m_previous = nullptr;
    QComboBox* m_event;
    QAction* m_next = nullptr;
    QLabel* m_position;
    QComboBox* m_device;
    QCheckBox* m_verify;
    std::vector<std::uint64_t> m_eventNumbers;
};

} // namespace seedbed::ui
