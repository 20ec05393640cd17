#pragma once

#include "compute/engine/results/stored_result.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/basics/worker.h"
#include "ui/kit/views/headlines.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabWidget>
#include <QWidget>

namespace seedbed::ui {

struct TitledPlot;

/// A result folder: its figures, plots and tables. It stands apart from the window's study and data.
class StoredResultView : public QWidget {
    Q_OBJECT

public:
    explicit StoredResultView(QString folder);

    const QString& folder() const { return m_folder; }
    bool isBusy() const { return m_worker.isBusy(); }

signals:
    void studyWanted(const QString& file);

private:
    void present(const std::shared_ptr<const StoredResult>& result);
    void presentPlots(const std::vector<TitledPlot>& plots);

    QString m_folder;
    QLabel* m_heading;
    QLabel* m_notes = noteLabel("notes");
    QPushButton* m_useStudy = named("useStudy", new QPushButton("Use its settings"));
    HeadlineRow* m_headlines = new HeadlineRow;
    QGridLayout* m_plots = new QGridLayout;
    QLabel* m_noPlots = plainLabel("Reading the tables…");
    QTabWidget* m_tables = new QTabWidget;
    Worker m_worker;
};

/// Shows the folder in a tab of its own.
StoredResultView& showResultFolder(QTabWidget& tabs, const QString& folder,
                                   const std::function<void(const QString& file)>& openStudy);

} // namespace seedbed::ui
