#include "ui/tools/results/stored_result_view.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/studies/study_words.h"
#include "ui/tools/results/stored_plots.h"

#include <QBoxLayout>
#include <QDir>
#include <QScrollArea>

namespace seedbed::ui {
namespace {

Table changedSettingsTable(const Study& study) {
    std::vector<std::string> keys, values;
    for (const auto& [key, value] : study.changes()) {
        keys.push_back(key);
        values.push_back(toText(value));
    }
    return {{"setting", Column::text(keys)}, {"value", Column::text(values)}};
}

} // namespace

StoredResultView::StoredResultView(QString folder)
    : m_folder(std::move(folder)), m_heading(headingLabel("Opening " + m_folder + "…")) {
    setObjectName("storedResult");
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_notes->hide();
    m_useStudy->setToolTip("Start a study with the settings and the input that gave this result.");
    m_useStudy->setEnabled(false);
    m_noPlots->setAlignment(Qt::AlignCenter);
    m_plots->addWidget(m_noPlots, 0, 0);
    m_plots->setContentsMargins({});
    m_tables->setDocumentMode(true);
    m_tables->setAccessibleName("Tables of the result");
    auto* close = new QPushButton("Close");
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName("Plots of the result");
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(new QWidget);
    scroller->widget()->setLayout(m_plots);

    QBoxLayout* column = columnIn(this, {});
    column->addLayout(rowIn(nullptr, {{m_heading, 1}, m_useStudy, close}));
    column->addWidget(m_notes);
    column->addWidget(m_headlines);
    column->addWidget(stacked({{scroller, 55}, {m_tables, 45}}), 1);

    connect(close, &QPushButton::clicked, this, &QObject::deleteLater);
    connect(m_useStudy, &QPushButton::clicked, this, [this] { emit studyWanted(m_folder + "/study.toml"); });
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        m_heading->setText(m_folder);
        m_noPlots->setText({});
        say(*m_notes, message, Ink::Bad);
        m_notes->show();
    });
    m_worker.submit([this, path = m_folder.toStdString()](const Progress& progress) -> Delivery {
        return [this, result = std::make_shared<const StoredResult>(openResultFolder(path, progress))] {
            present(result);
        };
    });
}

void StoredResultView::present(const std::shared_ptr<const StoredResult>& result) {
    m_heading->setText(capitalised(result->command) + " result in " + m_folder);
    m_useStudy->setEnabled(true);
    m_headlines->setHeadlines(storedHeadlines(*result));
    if (const std::size_t count = result->warnings.size(); count > 0) {
        const std::string more = count > 1 ? " The summary lists " + counted(count - 1, "more warning") + "." : "";
        say(*m_notes, toQt(result->warnings.front() + more), Ink::Caution);
        m_notes->show();
    }
    const auto addTable = [this](const QString& name, const QString& title) {
        TableView* view = named("stored:" + name, new TableView(title));
        m_tables->addTab(view, name);
        return view;
    };
    for (const auto& [name, table] : result->tables)
        addTable(toQt(name), toQt(name))->setStored(table);
    if (result->reasons.rowCount() > 0)
        addTable("reasons", "why targets were lost")->setTable(result->reasons);
    addTable("summary", "summary")->setTable(result->summary);
    addTable("settings", "settings that are not the default")->setTable(changedSettingsTable(result->study));
    addTable("inputs", "inputs")->setTable(result->inputs);
    m_worker.submit([this, result](const Progress& progress) -> Delivery {
        std::vector<TitledPlot> plots = storedPlots(*result, progress.stop);
        for (TitledPlot& plot : plots)
            plot.content.sample =
                toQt(sampleLine(result->study, "the result in " + m_folder.section('/', -1).toStdString()));
        return [this, plots] { presentPlots(plots); };
    });
}

void StoredResultView::presentPlots(const std::vector<TitledPlot>& plots) {
    m_noPlots->setText("The tables of this result give no plot.");
    m_noPlots->setVisible(plots.empty());
    const int columns = plots.size() > 4 ? 3 : 4;
    for (int i = 0; i < std::ssize(plots); ++i) {
        auto* plot = new Plot;
        plot->setTitle(plots[i].title, plots[i].note);
        plot->setContent(plots[i].content);
        plot->setMinimumHeight(12 * fontMetrics().height());
        m_plots->addWidget(plot, i / columns, i % columns);
        m_plots->setColumnStretch(i % columns, 1);
    }
}

StoredResultView& showResultFolder(QTabWidget& tabs, const QString& folder,
                                   const std::function<void(const QString& file)>& openStudy) {
    const QString path = QDir(folder).canonicalPath();
    // The folder may hold another result by now.
    for (StoredResultView* old : tabs.findChildren<StoredResultView*>())
        if (old->folder() == path)
            delete old;
    auto* view = new StoredResultView(path);
    QObject::connect(view, &StoredResultView::studyWanted, view, openStudy);
    tabs.setCurrentIndex(tabs.addTab(view, "Result: " + asMenuText(QDir(path).dirName())));
    return *view;
}

} // namespace seedbed::ui
