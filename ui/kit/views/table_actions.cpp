#include "ui/kit/views/table_actions.h"

#include "compute/base/core/text.h"
#include "compute/input/tables/csv_writer.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/worker.h"
#include "ui/kit/views/table_view.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QProgressDialog>
#include <QTableView>

namespace seedbed::ui {
namespace {

constexpr const char* exportDialogName = "tableExport";
/// No more than this is held in memory, however long the table.
constexpr std::size_t rowsExportedAtOnce = 1 << 18;
/// A spreadsheet has 2^20 rows, and the header takes one.
constexpr std::size_t mostCopiedRows = (1 << 20) - 1;

void printShownRows(const ShownRows& rows, char separator, const ByteSink& write, const Progress& progress) {
    printCsvHeader(rows.read(0, 0), write, separator);
    for (std::size_t first = 0; first < rows.count; first += rowsExportedAtOnce) {
        progress.report(first, rows.count);
        printCsvRows(rows.read(first, std::min(rowsExportedAtOnce, rows.count - first)), write, separator);
    }
    throwIfStopped(progress.stop);
}

/// Runs the task on a worker. If it lasts, a dialog shows its progress and offers Cancel.
void runExport(QWidget& owner, const QString& label, const Worker::Task& task) {
    QWidget* window = owner.window();
    auto* dialog = new QProgressDialog(label, "Cancel", 0, 1000, window);
    dialog->setObjectName(exportDialogName);
    dialog->setMinimumDuration(400);
    dialog->setValue(0);
    auto* worker = new Worker;
    worker->setParent(dialog);
    QObject::connect(dialog, &QProgressDialog::canceled, worker, &Worker::cancel);
    QObject::connect(worker, &Worker::progressed, dialog, [dialog](std::size_t done, std::size_t total) {
        dialog->setValue(static_cast<int>(1000 * done / total));
    });
    QObject::connect(worker, &Worker::failed, window,
                     [window](const QString& message) { showExportFailure(*window, message); });
    worker->submit(task);
    QObject::connect(worker, &Worker::busyChanged, dialog, &QObject::deleteLater);
}

/// With tabs between the cells, which is what spreadsheets paste into columns.
void copyRows(TableView& table, const ShownRows& rows) {
    if (rows.count > mostCopiedRows)
        return showExportFailure(table,
                                 toQt(counted(rows.count, "row") + " are more than the " + withCommas(mostCopiedRows) +
                                      " that a spreadsheet takes. Select fewer, or save them as CSV."));
    runExport(table, "Copying " + toQt(counted(rows.count, "row")), [rows](const Progress& progress) -> Delivery {
        std::string text;
        printShownRows(rows, '\t', [&](std::string_view piece) { text += piece; }, progress);
        return [copied = toQt(text)] { QGuiApplication::clipboard()->setText(copied); };
    });
}

void saveRows(TableView& table, const ShownRows& rows) {
    const auto file = askWhereToSave(table, "Save the table", table.title(), {{"CSV", "csv", OutputKind::Table}});
    if (!file)
        return;
    runExport(table, "Saving " + toQt(counted(rows.count, "row")), [rows, file](const Progress& progress) -> Delivery {
        file->write([&](const ByteSink& write) { printShownRows(rows, ',', write, progress); });
        return {};
    });
}

ShownRows selectedOrAll(const TableView& table) {
    const ShownRows selected = table.selectedRows();
    return selected.count > 0 ? selected : table.allRows();
}

} // namespace

void addTableActions(TableView& table) {
    QTableView& view = *table.view();
    view.setContextMenuPolicy(Qt::ActionsContextMenu);
    view.addAction("&Copy selected rows", QKeySequence::Copy, &table,
                   [&table] { copyRows(table, selectedOrAll(table)); })
        ->setShortcutContext(Qt::WidgetShortcut);
    view.addAction("Copy &all rows", &table, [&table] { copyRows(table, table.allRows()); });
    view.addAction("Save selected &rows as CSV…", &table, [&table] { saveRows(table, selectedOrAll(table)); });
    view.addAction("&Save all rows as CSV…\tCtrl+E", &table, [&table] { exportTable(table); });
}

void exportTable(TableView& table) {
    saveRows(table, table.allRows());
}

bool isExportingTable(const QWidget& window) {
    return std::ranges::any_of(window.findChildren<QProgressDialog*>(exportDialogName),
                               [](const QProgressDialog* dialog) { return dialog->findChild<Worker*>()->isBusy(); });
}

} // namespace seedbed::ui
