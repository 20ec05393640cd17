#include "ui/shell/result_tab.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/views/table_view.h"

#include <QFontDatabase>
#include <QRegularExpression>

namespace seedbed::ui {
namespace {

/// The summary is in two columns. A long line wraps within the second.
void showAligned(QTextEdit& view, const QString& text) {
    view.setPlainText(text);
    const qsizetype letters = QRegularExpression(" {2,}").match(text).capturedEnd();
    const double indent = QFontMetricsF(view.font()).horizontalAdvance(QString(std::max<qsizetype>(letters, 0), ' '));
    QTextBlockFormat hanging;
    hanging.setLeftMargin(indent);
    hanging.setTextIndent(-indent);
    hanging.setBottomMargin(3);
    QTextCursor all(view.document());
    all.select(QTextCursor::Document);
    all.mergeBlockFormat(hanging);
}

} // namespace

ResultTab::ResultTab(Workbench& bench) : m_bench(bench) {
    setObjectName("result");
    setChildrenCollapsible(false);
    m_summary->setReadOnly(true);
    m_summary->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_save->setToolTip("Write the tables, summary.json and study.toml into a new folder.");
    m_tables->setDocumentMode(true);
    auto* side = new QWidget;
    columnIn(side, {m_heading, {m_summary, 1}, m_changed, m_saved, m_save});
    setInk(*m_changed, Ink::Caution);
    setInk(*m_saved, Ink::Good);
    addWidget(side);
    addWidget(m_tables);
    setSizes({3800, 6200});

    Runner& runner = bench.runner();
    connect(m_save, &QPushButton::clicked, this, [this] { save(); });
    connect(&bench, &Workbench::changed, this, &ResultTab::followStudy);
    connect(&runner, &Runner::finished, this, &ResultTab::present);
    connect(&runner, &Runner::busyChanged, this, [this, &runner] { m_save->setEnabled(!runner.isSaving()); });
    connect(&runner, &Runner::saved, this, &ResultTab::noteSaved);
    connect(&runner, &Runner::failed, this, [this] { m_afterSaving = {}; });
}

void ResultTab::present() {
    const Result& result = *m_bench.runner().result();
    m_heading->setText(capitalised(result.summary.job.name) + " of " + toQt(counted(result.summary.events, "event")));
    showAligned(*m_summary, toQt(toText(result.summary)));
    m_saved->hide();
    while (m_tables->count() > 0)
        delete m_tables->widget(0);
    for (const TableId id : result.summary.job.tables()) {
        if (!result.tables.contains(id.name) && !result.stored.contains(id.name))
            continue;
        TableView* view = named("table:" + toQt(id.name), new TableView(toQt(id.name)));
        if (result.stored.contains(id.name))
            view->setStored(result.stored.at(std::string(id.name)));
        else
            view->setTable(result.tables.at(std::string(id.name)));
        m_tables->addTab(view, toQt(id.name));
    }
    followStudy();
}

void ResultTab::followStudy() {
    if (m_bench.runner().result()) {
        const std::vector<std::string> keys = differingKeys(m_bench.runner().result()->study, m_bench.study());
        m_changed->setText("Changed since this result: " + toQt(joined(keys)));
        m_changed->setVisible(!keys.empty());
    }
}

void ResultTab::save(const std::function<void()>& then) {
    Runner& runner = m_bench.runner();
    if (runner.isSaving())
        return;
    askForPaths(*window(), "Name a new folder for the result", PathKind::NewFolder,
                toQt(runner.result()->summary.job.name) + "-result", [this, &runner, then](const QStringList& chosen) {
                    m_beingSaved = runner.result();
                    m_afterSaving = then;
                    runner.save(chosen.front().toStdString());
                });
}

void ResultTab::noteSaved(const QString& folder) {
    m_lastSaved = m_beingSaved;
    m_saved->setText("Saved in " + folder);
    m_saved->setVisible(!isUnsaved()); // another Go may have ended meanwhile
    if (const std::function<void()> then = std::exchange(m_afterSaving, {}))
        afterAsking(then);
}

bool ResultTab::isUnsaved() const {
    return m_bench.runner().result() != m_lastSaved.lock();
}

void ResultTab::afterAsking(const std::function<void()>& then) {
    if (!isUnsaved())
        then();
    else if (m_bench.runner().isSaving())
        m_afterSaving = then;
    else
        askUser(*window(), "Unsaved result", "Save the result of the last Go, “" + m_heading->text() + "”?",
                {{"&Save…", QMessageBox::AcceptRole, [this, then] { save(then); }},
                 {"&Discard", QMessageBox::DestructiveRole, then},
                 {"Cancel", QMessageBox::RejectRole}});
}

} // namespace seedbed::ui
