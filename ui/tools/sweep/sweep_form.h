#pragma once

#include "compute/analysis/sweep/sweep.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"
#include "ui/tools/sweep/axis_row.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QWidget>

namespace seedbed::ui {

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
    void addUnusedSetting();
    void followData();
    void check();
    /// Throws InputError.
    SweepRequest makeRequest(std::span<const SweepAxis> axes) const;

    Workbench& m_bench;
    QVBoxLayout* m_rowColumn = new QVBoxLayout;
    std::vector<AxisRow*> m_rows;
    QComboBox* m_of = named("of", new QComboBox);
    QCheckBox* m_random = named("random", new QCheckBox("&Random points"));
    QSpinBox* m_draws;
    QSpinBox* m_seed;
    QSpinBox* m_events;
    QSpinBox* m_heldOut;
    QLabel* m_verdict = named("verdict", plainLabel());
    std::size_t m_eventCount = 0;
    std::optional<SweepRequest> m_request;
};

} // namespace seedbed::ui
