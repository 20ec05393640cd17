#include "ui/tools/sweep/goal_form.h"

#include "compute/analysis/tune/tune.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"

#include <QFormLayout>

namespace seedbed::ui {

GoalForm::GoalForm(int mostTrials) {
    m_ready->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_sense->addItems({"Maximize", "Minimize"});
    m_objective->setToolTip(plainTip("An expression over the summary's fields, such as efficiency - 0.2 * fake_rate."));
    m_required->setPlaceholderText("efficiency >= 0.98");
    m_required->setToolTip(
        plainTip("What must hold. Join several with `and`. start_seeds is the seeds that there are now."));
    m_trials->setRange(1, mostTrials);
    m_trials->setValue(usualTrials);
    m_ownRanges->setChecked(true);
    m_ownRanges->setToolTip(
        plainTip("In ranges that widen as needed. Otherwise you name the settings and their ranges."));
    auto* details = new QFormLayout(m_details);
    details->setContentsMargins({});
    details->addRow(m_sense, m_objective);
    details->addRow("Re&quire", m_required);
    details->addRow("Tr&ials", m_trials);
    details->addRow(m_ownRanges);
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(m_ready);
    form->addRow(m_details);
    setProduct(products::seeds);

    connect(m_ready, &QComboBox::currentIndexChanged, this, &GoalForm::fillIn);
    const auto makeOwn = [this] { m_ready->setCurrentIndex(m_ready->count() - 1), emit edited(); };
    connect(m_sense, &QComboBox::activated, this, makeOwn);
    for (const QLineEdit* line : {m_objective, m_required})
        connect(line, &QLineEdit::textEdited, this, makeOwn);
    connect(m_trials, &QSpinBox::valueChanged, this, &GoalForm::edited);
    connect(m_ownRanges, &QCheckBox::toggled, this, &GoalForm::edited);
}

void GoalForm::setProduct(const Product& of) {
    if (std::exchange(m_of, &of) == &of)
        return;
    const QSignalBlocker quietList(m_ready), quietForm(this);
    const QVariant chosen = m_ready->currentData();
    m_ready->clear();
    m_ready->addItem("None: sweep over values", "none");
    for (const ReadyGoal& ready : readyGoals(of))
        m_ready->addItem(toQt(ready.help), toQt(ready.name));
    m_ready->addItem("Your own", "own");
    m_ready->setCurrentIndex(std::max(0, m_ready->findData(chosen)));
    fillIn();
}

void GoalForm::fillIn() {
    m_details->setVisible(m_ready->currentIndex() > 0);
    for (const ReadyGoal& ready : readyGoals(*m_of)) {
        if (toQt(ready.name) != m_ready->currentData().toString())
            continue;
        m_sense->setCurrentIndex(ready.goal.maximizes ? 0 : 1);
        m_objective->setText(toQt(ready.goal.objective));
        m_required->setText(toQt(joined(ready.goal.requirements, " and ")));
        for (QLineEdit* line : {m_objective, m_required})
            line->setCursorPosition(0);
    }
    emit edited();
}

std::optional<Goal> GoalForm::goal() const {
    if (m_ready->currentIndex() == 0)
        return std::nullopt;
    Goal goal{m_objective->text().toStdString(), m_sense->currentIndex() == 0};
    if (const QString required = m_required->text().trimmed(); !required.isEmpty())
        goal.requirements = {required.toStdString()};
    return goal;
}

} // namespace seedbed::ui
