#pragma once

#include "compute/analysis/tune/tune.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"
#include "ui/tools/sweep/axis_row.h"
#include "ui/tools/sweep/goal_form.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QWidget>

namespace seedbed::ui {

/// Each point is a mark in five plots, which the GUI thread paints.
constexpr int mostPlottedPoints = 5000;

/// The goal if there is one, what to vary, and on which events.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(Workbench& bench);

    void offerOnly(std::string_view key);
    void judgeBy(const Product& of);
    const Product& judgedBy() const { return m_of->currentIndex() == 0 ? products::seeds : products::tracks; }
    bool isTuning() const { return m_goal->goal().has_value(); }
    std::size_t trials() const { return m_goal->trials(); }
    // At most one of these has a value, and neither while the form shows a problem.
    const std::optional<TuneRequest>& tuneRequest() const { return m_tuneRequest; }
    const std::optional<SweepRequest>& request() const { return m_request; }

signals:
    void changed();

protected:
    void showEvent(QShowEvent* /*event*/) override { followData(); }

private:
    void addUnusedSetting();
    void addSetting(std::string_view key);
    void followData();
    void check();
    // These throw Error.
    SweepRequest makeSample() const;
    TuneRequest makeTuneRequest(std::span<const SweepAxis> axes) const;
    SweepRequest makeRequest(std::span<const SweepAxis> axes) const;

    Workbench& m_bench;
    GoalForm* m_goal = new GoalForm(mostPlottedPoints);
    QWidget* m_varied = new QWidget;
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
    std::optional<TuneRequest> m_tuneRequest;
};

} // namespace seedbed::ui
