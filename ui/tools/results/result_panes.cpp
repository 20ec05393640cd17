#include "ui/tools/results/result_panes.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"

#include <QScrollArea>
#include <QTabBar>

namespace seedbed::ui {

ResultPanes::ResultPanes() : m_warnings(noteLabel("resultWarnings")), m_noPlots(noteLabel("noPlots")) {
    m_warnings->hide();
    m_warnings->setIndent(10);
    m_noPlots->setAlignment(Qt::AlignCenter);
    m_plots->setContentsMargins({});
    auto* scroller = new QScrollArea;
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(new QWidget);
    tightColumnIn(scroller->widget(), {m_noPlots})->addLayout(m_plots);
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Plots and tables of the result");
    m_tabs->addTab(scroller, "Plots");
    tightColumnIn(this, {m_headlines, m_warnings, {m_tabs, 1}});
    connect(&m_reader, &Worker::failed, this, [this](const QString& why) { say(*m_noPlots, why, Ink::Bad); });
}

void ResultPanes::present(const ResultContents& result) {
    m_headlines->setHeadlines(resultHeadlines(result));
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
    qDeleteAll(m_noPlots->parentWidget()->findChildren<Plot*>(Qt::FindDirectChildrenOnly));
    m_noPlots->setText("The tables of this result give no plot.");
    m_noPlots->setVisible(plots.empty());
    const int columns = plots.size() == 3 || plots.size() > 4 ? 3 : 2;
    for (int i = 0; i < std::ssize(plots); ++i) {
        auto* plot = new Plot;
        plot->setTitle(plots[i].title, plots[i].note);
        plot->setContent(plots[i].content);
        plot->setMinimumHeight(12 * fontMetrics().height());
        plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // so that all get the same room
        m_plots->addWidget(plot, i / columns, i % columns);
    }
}

} // namespace seedbed::ui
