#pragma once

#include "ui/kit/basics/worker.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QPushButton;
class QTabWidget;

namespace seedbed {
struct StoredResult;
}

namespace seedbed::ui {

class HeadlineRow;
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
    QLabel* m_notes;
    QPushButton* m_useStudy;
    HeadlineRow* m_headlines;
    QGridLayout* m_plots;
    QLabel* m_noPlots;
    QTabWidget* m_tables;
    Worker m_worker;
};

/// Shows the folder in a tab of its own.
StoredResultView& showResultFolder(QTabWidget& tabs, const QString& folder,
                                   const std::function<void(const QString& file)>& openStudy);

} // namespace seedbed::ui
