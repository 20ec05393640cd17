#include "ui/tools/results/stored_result_view.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

#include <QBoxLayout>
#include <QDir>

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
    auto* close = new QPushButton("Close");
    QBoxLayout* column = columnIn(this, {m_notes, {m_panes, 1}});
    column->insertLayout(0, rowIn(nullptr, {{m_heading, 1}, m_useStudy, close}));

    connect(close, &QPushButton::clicked, this, &QObject::deleteLater);
    connect(m_useStudy, &QPushButton::clicked, this, [this] { emit studyWanted(m_folder + "/study.toml"); });
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        m_heading->setText(m_folder);
        say(*m_notes, message, Ink::Bad);
        m_notes->show();
    });
    m_worker.submit([this, path = m_folder.toStdString()](const Progress& progress) -> Delivery {
        return [this, result = std::make_shared<const StoredResult>(openResultFolder(path, progress))] {
            present(*result);
        };
    });
}

void StoredResultView::present(const StoredResult& result) {
    m_heading->setText(capitalised(result.command) + " result in " + m_folder);
    m_useStudy->setEnabled(true);
    m_panes->present(ResultContents(result));
    if (result.reasons.rowCount() > 0)
        m_panes->addTable("reasons", "why targets were lost", result.reasons);
    m_panes->addTable("summary", "summary", result.summary);
    m_panes->addTable("settings", "settings that are not the default", changedSettingsTable(result.study));
    m_panes->addTable("inputs", "inputs", result.inputs);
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
