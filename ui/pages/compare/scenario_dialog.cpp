#include "ui/pages/compare/scenario_dialog.h"

#include "compute/base/core/mapped.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/study_file.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/pages/compare/lineup.h"
#include "ui/pages/compare/pin_name.h"
#include "ui/state/workbench.h"

#include <QFileInfo>
#include <QGridLayout>

namespace seedbed::ui {
namespace {

QString describeDifferences(const Study& reference, const Study& study) {
    constexpr qsizetype mostLetters = 300;
    QStringList changes;
    for (const SettingDifference& row : settingDifferences(std::array{reference, study}, allStages()))
        changes << toQt(row.label + ": " + row.values.back());
    return changes.isEmpty() ? "It has the reference's settings." : abridged(changes.join("; "), mostLetters);
}

/// The one that differs from the present study in the fewest settings.
Study nearestScenario(Workbench& bench) {
    const std::vector<Study> studies =
        mapped(bench.scenarios().pins(), [&](const Pin& pin) { return bench.document().suited(pin.input.study); });
    return std::ranges::min(studies, {}, [&](const Study& one) { return differingKeys(one, bench.study()).size(); });
}

/// A result's study is named after its folder.
QString nameOfStudyFile(const QFileInfo& file) {
    return file.fileName() == "study.toml" ? QFileInfo(file.absolutePath()).fileName() : file.completeBaseName();
}

} // namespace

ScenarioDialog::ScenarioDialog(Workbench& bench, QWidget* parent) : QDialog(parent), m_bench(bench) {
    setObjectName("scenarioDialog");
    setWindowTitle("Scenarios");
    setAttribute(Qt::WA_DeleteOnClose);
    m_list->setEditTriggers(QListWidget::DoubleClicked | QListWidget::EditKeyPressed | QListWidget::AnyKeyPressed);
    m_details->setMinimumHeight(3 * fontMetrics().height());
    m_details->setAlignment(Qt::AlignTop);
    m_remove->setToolTip("Edit ▸ Undo brings it back.");
    m_update->setToolTip("Give every scenario what you have changed since you pinned them.");
    QPushButton* add = named("addStudy", new QPushButton("&Add a study…"));
    auto* others = new QPushButton("Add a pro&gram's results…");
    auto* closer = new QPushButton("Close");
    for (QPushButton* button : {m_rename, m_promote, m_restore, m_remove, m_update, add, others, closer})
        button->setAutoDefault(false); // Return ends a name, and must do no more
    QBoxLayout* buttons = columnIn(nullptr, {m_rename, m_promote, m_restore, m_remove, m_update, add, others, closer});
    buttons->insertStretch(buttons->count() - 1);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_list, 0, 0);
    grid->addWidget(m_details, 1, 0);
    grid->addLayout(buttons, 0, 1, 2, 1);
    resize(34 * fontMetrics().height(), 19 * fontMetrics().height());

    ScenarioList& scenarios = bench.scenarios();
    connect(&scenarios, &ScenarioList::changed, this, &ScenarioDialog::present);
    connect(&bench.document(), &Document::changed, this, &ScenarioDialog::presentChosen);
    connect(m_list, &QListWidget::currentRowChanged, this, &ScenarioDialog::presentChosen);
    connect(m_list, &QListWidget::itemChanged, this, [this, &scenarios](const QListWidgetItem* item) {
        scenarios.rename(m_list->row(item), item->text().toStdString());
    });
    connect(m_rename, &QPushButton::clicked, this, [this] { m_list->editItem(m_list->currentItem()); });
    connect(m_remove, &QPushButton::clicked, this, [this, &scenarios] { scenarios.remove(m_list->currentRow()); });
    connect(m_promote, &QPushButton::clicked, this, [this, &scenarios] {
        scenarios.makeReference(m_list->currentRow());
        m_list->setCurrentRow(0);
    });
    connect(m_restore, &QPushButton::clicked, this, &ScenarioDialog::restoreChosen);
    connect(m_update, &QPushButton::clicked, this, &ScenarioDialog::offerToUpdate);
    connect(add, &QPushButton::clicked, this, [this] {
        askForPaths(*this, "Add studies as scenarios", PathKind::Files, {},
                    [this](const QStringList& files) { addStudies(files); });
    });
    connect(others, &QPushButton::clicked, this, &ScenarioDialog::accept);
    connect(others, &QPushButton::clicked, &bench, &Workbench::outsideResultsWanted);
    connect(closer, &QPushButton::clicked, this, &ScenarioDialog::accept);
    present();
}

/// The items stay, since one may be in the middle of an edit.
void ScenarioDialog::present() {
    const std::vector<Pin>& pins = m_bench.scenarios().pins();
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > std::ssize(pins))
        delete m_list->item(m_list->count() - 1);
    for (int i = 0; i < std::ssize(pins); ++i) {
        QListWidgetItem* item = i < m_list->count() ? m_list->item(i) : new QListWidgetItem(m_list);
        item->setText(toQt(pins[i].name));
        item->setData(Qt::DecorationRole, colourOf(scenarioInk(i)));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    if (!m_list->currentItem())
        m_list->setCurrentRow(0);
    presentChosen();
}

void ScenarioDialog::presentChosen() {
    const std::vector<Pin>& pins = m_bench.scenarios().pins();
    const int row = m_list->currentRow();
    for (QPushButton* button : {m_rename, m_restore, m_remove})
        button->setEnabled(row >= 0);
    m_restore->setText(row >= 0 && hasOutsideResults(pins.at(row).input.study) ? "&Show its results"
                                                                               : "&Use its settings");
    m_promote->setEnabled(row > 0);
    m_update->setEnabled(!pins.empty() && nearestScenario(m_bench) != m_bench.study());
    say(*m_details,
        row < 0    ? "There is none yet. Pin keeps the result on show as one."
        : row == 0 ? "The first is the reference. Type to rename the chosen one."
                   : describeDifferences(pins.front().input.study, pins.at(row).input.study),
        Ink::Muted);
}

void ScenarioDialog::restoreChosen() {
    ScenarioList& scenarios = m_bench.scenarios();
    const Study study = scenarios.pins().at(m_list->currentRow()).input.study;
    // So that there is a way back from another program's results, and something to set them against.
    if (const PreviewInput own = m_bench.input(); hasOutsideResults(study) && !hasOutsideResults(own.study)) {
        const Job& job = hasOutsideTracks(study) ? jobs::tracks : jobs::booklet;
        scenarios.add({suggestedPinName(own, scenarios.pins(), job), own});
    }
    m_bench.document().replace(study);
}

void ScenarioDialog::offerToUpdate() {
    const Study before = nearestScenario(m_bench);
    const auto update = [this, before, after = m_bench.study()] { m_bench.scenarios().carryOver(before, after); };
    askUser(*this, "Update all scenarios",
            "Give each scenario these settings, unless it has a value of its own?\n\n" +
                describeDifferences(before, m_bench.study()),
            {{"Update", QMessageBox::AcceptRole, update}, {"Cancel", QMessageBox::RejectRole}});
}

void ScenarioDialog::addStudies(const QStringList& files) try {
    for (const QString& file : files) {
        Study study;
        applyStudyFile(study, file.toStdString());
        if (study[settings::inputPaths].empty()) // settings alone are laid over the present ones
            applyStudyFile(study = m_bench.study(), file.toStdString());
        m_bench.scenarios().add({nameOfStudyFile(QFileInfo(file)).toStdString(), {study}});
    }
} catch (const std::runtime_error& error) {
    say(*m_details, error.what(), Ink::Bad);
}

} // namespace seedbed::ui
