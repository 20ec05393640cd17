#include "ui/tools/results/result_panes.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/metric_headlines.h"

#include <QScrollArea>
#include <QTabBar>

namespace seedbed::ui {

ResultPanes::ResultPanes()
    : m_judging(noteLabel("resultJudging")), m_warnings(noteLabel("resultWarnings")), m_noPlots(noteLabel("noPlots")) {
    for (QLabel* note : {m_judging, m_warnings}) {
        note->hide();
        note->setIndent(10);
    }
    m_noPlots->setAlignment(Qt::AlignCenter);
    auto* scroller = new QScrollArea;
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(new QWidget);
    tightColumnIn(scroller->widget(), {{m_noPlots, 1}, {m_rowsOfPlots, 1}});
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Plots and tables of the result");
    m_tabs->addTab(scroller, "Plots");
    tightColumnIn(this, {m_headlines, m_judging, m_warnings, {m_tabs, 1}});
    connect(&m_reader, &Worker::failed, this, [this](const QString& why) { say(*m_noPlots, why, Ink::Bad); });
}

void ResultPanes::present(const ResultContents& result) {
    m_headlines->setHeadlines(resultHeadlines(result));
    say(*m_judging, describeTruth(result.truthCuts, result.truthCoverage), Ink::Muted);
    m_judging->setVisible(!result.truthCuts.empty());
    const std::size_t warnings = result.warnings.size();
    const std::string more = warnings > 1 ? " The summary lists " + counted(warnings - 1, "more warning") + "." : "";
    say(*m_warnings, warnings > 0 ? toQt("⚠ " + result.warnings.front() + more) : "", Ink::Caution);
    m_warnings->setVisible(warnings > 0);
    m_tabs->setCurrentIndex(0);
    while (m_tabs->count() > 1)
        delete m_tabs->widget(1);
    for (const auto& [name, table] : result.tables) {
        TableView* view = named("table:" + toQt(name), new TableView(toQt(name)));
        if (const auto* held = std::get_if<Table>(&table))
            view->setTable(*held);
        else
            view->setStored(std::get<std::shared_ptr<const StoredTable>>(table));
        addTab(toQt(name), view);
    }
    presentPlots({});
    say(*m_noPlots, "Reading the tables…", Ink::Muted);
    m_reader.submit([this, result](const Progress& progress) -> Delivery {
        return [this, plots = resultPlots(result, progress.stop)] { presentPlots(plots); };
    });
}

void ResultPanes::addTab(const QString& name, QWidget* view) {
    m_tabs->addTab(view, name);
}

void ResultPanes::addTable(const QString& name, const QString& title, Table table) {
    TableView* view = named("table:" + name, new TableView(title));
    view->setTable(std::move(table));
    addTab(name, view);
}

void ResultPanes::presentPlots(const std::vector<TitledPlot>& plots) {
    while (m_rowsOfPlots->count() > 0)
        delete m_rowsOfPlots->widget(0);
    m_noPlots->setText("The tables of this result give no plot.");
    m_noPlots->setVisible(plots.empty());
    constexpr int evenShare = 10'000; // sizes beyond the room are scaled down in proportion
    Panes* row = nullptr;
    for (const TitledPlot& drawn : plots) {
        if (!row || row->count() == 2)
            m_rowsOfPlots->addWidget(row = new Panes(Qt::Horizontal));
        Plot* plot = named("plot:" + drawn.title, new Plot);
        plot->setTitle(drawn.title, drawn.note);
        plot->setContent(drawn.content);
        plot->setMinimumHeight(12 * fontMetrics().height());
        row->addWidget(plot);
        row->setSizes(QList<int>(row->count(), evenShare));
    }
    m_rowsOfPlots->setSizes(QList<int>(m_rowsOfPlots->count(), evenShare));
}

} // namespace seedbed::ui
