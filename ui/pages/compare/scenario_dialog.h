#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"

#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace seedbed::ui {

class Workbench;

/// Names, orders and removes the study's scenarios. Each change applies at once. It deletes itself when closed.
class ScenarioDialog : public QDialog {
public:
    ScenarioDialog(Workbench& bench, QWidget* parent);

private:
    void present();
    void presentChosen();
    void restoreChosen();
    void offerToUpdate();
    void addStudies(const QStringList& files);

    Workbench& m_bench;
    QListWidget* m_list = named("scenarioList", "Scenarios", new QListWidget);
    QLabel* m_details = noteLabel("scenarioDetails");
    QPushButton* m_rename = named("renameScenario", new QPushButton("Re&name"));
    QPushButton* m_promote = named("makeReference", new QPushButton("Make it the re&ference"));
    QPushButton* m_restore = named("restoreScenario", new QPushButton("&Use its settings"));
    QPushButton* m_update = named("updateScenarios", new QPushButton("U&pdate all…"));
    QPushButton* m_remove = named("unpin", new QPushButton("&Remove"));
};

} // namespace seedbed::ui
