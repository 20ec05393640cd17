#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QToolBar>

namespace seedbed::ui {

/// The row under the menus: what is open, the event stepper, the device and Verify.
class DataBar : public QToolBar {
public:
    /// The actions that show the panels get buttons at its end.
    DataBar(Workbench& bench, const QList<QAction*>& panels);

    /// Previous and next event, for a menu.
    QList<QAction*> stepActions() const { return {m_previous, m_next}; }

private:
    void addStepper();
    void addDeviceControls();
    void followData();
    void followDevices();

    Workbench& m_bench;
    QLabel* m_name = named("inputName", headingLabel());
    QAction* m_previous = nullptr;
    QComboBox* m_event = named("event", "Event", new QComboBox);
    QAction* m_next = nullptr;
    QLabel* m_position = plainLabel();
    QComboBox* m_device = named("device", "Device", new QComboBox);
    QCheckBox* m_verify = named("verify", new QCheckBox("Verif&y"));
    std::vector<std::uint64_t> m_eventNumbers;
};

} // namespace seedbed::ui
