#include "ui/import/import_entry.h"

#include "ui/import/import_dialog.h"
#include "ui/main_window.h"
#include "ui/studies/dialogs.h"

#include <QMenu>

namespace seedbed::ui {
namespace {

void askAboutColumns(MainWindow& window, const QString& file, const std::function<void()>& then) {
    auto* dialog = new ImportDialog(file, window.bench().study(), &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog, then] {
        window.bench().document().replace(dialog->study());
        then();
    });
    dialog->open();
}

} // namespace

void addImportEntry(QMenu& menu, MainWindow& window) {
    menu.addAction("&Import table…", &window, [&window] {
        askForPaths(window, "Import a table of hits", PathKind::File, window.keeper().nearbyFolder(),
                    [&window](const QStringList& paths) {
                        askAboutColumns(window, paths.front(), [&window, paths] { window.keeper().open(paths); });
                    });
    });
    QObject::connect(&window.bench().source(), &DataSource::columnsUnknown, &window, [&window](const QString& file) {
        askAboutColumns(window, file, [&window] { window.bench().source().restart(); });
    });
}

} // namespace seedbed::ui
