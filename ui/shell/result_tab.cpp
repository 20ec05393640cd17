#include "ui/shell/result_tab.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/theme.h"
#include "ui/state/setting_words.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QTextEdit>

namespace seedbed::ui {
namespace {

/// The summary is in two columns. A long line wraps within the second.
QWidget* makeSummaryView(const QString& text) {
    QTextEdit* view = named("summary", "Summary", new QTextEdit);
    view->setReadOnly(true);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    view->setPlainText(text);
    const qsizetype letters = QRegularExpression(" {2,}").match(text).capturedEnd();
    const double indent = QFontMetricsF(view->font()).horizontalAdvance(QString(std::max<qsizetype>(letters, 0), ' '));
    QTextBlockFormat hanging;
    hanging.setLeftMargin(indent);
    hanging.setTextIndent(-indent);
    hanging.setBottomMargin(3);
    QTextCursor all(view->document());
    all.select(QTextCursor::Document);
    all.mergeBlockFormat(hanging);
    return view;
}

} // namespace

ResultTab::ResultTab(Workbench& bench) : m_bench(bench) {
    setObjectName("result");
    m_save->setToolTip("Write the tables, summary.json and study.toml into a new folder.");
    setInk(*m_changed, Ink::Caution);
    setInk(*m_saved, Ink::Good);
    columnIn(this, {m_changed, m_saved, {m_panes, 1}})->insertLayout(0, rowIn(nullptr, {{m_heading, 1}, m_save}));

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
    m_saved->hide();
    m_panes->present(ResultContents(result));
    m_panes->addTab("summary", makeSummaryView(toQt(toText(result.summary))));
    followStudy();
}

void ResultTab::followStudy() {
    if (m_bench.runner().result()) {
        const std::vector<std::string> keys = editedKeys(m_bench.runner().result()->study, m_bench.study());
        m_changed->setText("Changed since this result: " + labelsOfFields(keys));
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
