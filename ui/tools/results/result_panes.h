#pragma once

#include "ui/kit/basics/worker.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/headlines.h"
#include "ui/tools/results/result_plots.h"

#include <QLabel>
#include <QTabWidget>

namespace seedbed::ui {

/// A result's headline figures, above a tab of its plots and one for each table. A table's view is named "table:" and
/// its name.
class ResultPanes : public QWidget {
public:
    ResultPanes();

    /// It begins on the plots, which follow once the tables are read.
    void present(const ResultContents& result);
    /// These stay until the next result.
    void addTab(const QString& name, QWidget* view);
    void addTable(const QString& name, const QString& title, Table table);
    bool isBusy() const { return m_reader.isBusy(); }

private:
    void presentPlots(const std::vector<TitledPlot>& plots);

    HeadlineRow* m_headlines = new HeadlineRow;
    QLabel* m_judging;
    QLabel* m_warnings;
    QTabWidget* m_tabs = new QTabWidget;
    Panes* m_rowsOfPlots = new Panes(Qt::Vertical);
    QLabel* m_noPlots;
    Worker m_reader;
};

} // namespace seedbed::ui
