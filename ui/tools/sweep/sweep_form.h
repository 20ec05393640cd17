#pragma once

#include "compute/analysis/sweep/sweep.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QSpinBox;
class QVBoxLayout;

namespace seedbed::ui {

class AxisRow;
class Workbench;

/// What to vary, and on which events.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(Workbench& bench);

    /// Nothing while the form shows a problem.
    const std::optional<SweepRequest>& request() const { return m_request; }

signals:
    void changed();

private:
    void addRow(std::string_view key);
    void addUnusedSetting();
    void followData();
    void check();
    /// Throws InputError.
    SweepRequest makeRequest(std::span<const SweepAxis> axes) const;

    Workbench& m_bench;
    QVBoxLayout* m_rowColumn;
    std::vector<AxisRow*> m_rows;
    QCheckBox* m_random;
    QSpinBox* m_draws;
    QSpinBox* m_seed;
    QSpinBox* m_events;
    QSpinBox* m_heldOut;
    QLabel* m_verdict;
    std::size_t m_eventCount = 0;
    std::optional<SweepRequest> m_request;
};

} // namespace seedbed::ui
