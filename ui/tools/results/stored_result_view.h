#pragma once

#include "compute/engine/results/stored_result.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/basics/worker.h"
#include "ui/tools/results/result_panes.h"

#include <QLabel>
#include <QPushButton>
#include <QTabWidget>
#include <QWidget>

namespace seedbed::ui {

/// A result folder: its figures, plots and tables. It stands apart from the window's study and data.
class StoredResultView : public QWidget {
    Q_OBJECT

public:
    explicit StoredResultView(QString folder);

    const QString& folder() const { return m_folder; }
    bool isBusy() const { return m_worker.isBusy() || m_panes->isBusy(); }

signals:
    void studyWanted(const QString& file);

private:
    void present(const StoredResult& result);

    QString m_folder;
    QLabel* m_heading;
    QLabel* m_notes = noteLabel("notes");
    QPushButton* m_useStudy = named("useStudy", new QPushButton("Use its settings"));
    ResultPanes* m_panes = new ResultPanes;
    Worker m_worker;
};

/// Shows the folder in a tab of its own.
StoredResultView& showResultFolder(QTabWidget& tabs, const QString& folder,
                                   const std::function<void(const QString& file)>& openStudy);

} // namespace seedbed::ui
