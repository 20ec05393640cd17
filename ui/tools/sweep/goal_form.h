#pragma once

#include "compute/analysis/tune/goal.h"
#include "ui/kit/basics/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QWidget>

namespace seedbed::ui {

/// With a goal the window tunes, and without one it sweeps.
class GoalForm : public QWidget {
    Q_OBJECT

public:
    explicit GoalForm(int mostTrials);

    /// Offers this product's ready goals.
    void setProduct(const Product& of);

    /// Nothing for a sweep.
    std::optional<Goal> goal() const;
    std::size_t trials() const { return m_trials->value(); }
    bool choosesRanges() const { return goal() && m_ownRanges->isChecked(); }

signals:
    void edited();

private:
    void fillIn();

    const Product* m_of = nullptr;
    QComboBox* m_ready = named("goal", "Goal", new QComboBox);
    QWidget* m_details = new QWidget;
    QComboBox* m_sense = named("sense", "Maximize or minimize", new QComboBox);
    QLineEdit* m_objective = named("objective", "Objective", new QLineEdit);
    QLineEdit* m_required = named("required", new QLineEdit);
    QSpinBox* m_trials = named("trials", new QSpinBox);
    QCheckBox* m_ownRanges = named("ownRanges", new QCheckBox("Vary a&ll the cuts"));
};

} // namespace seedbed::ui
