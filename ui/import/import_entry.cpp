#include "ui/import/import_entry.h"

#include "compute/dataset/settings.h"
#include "compute/detector/settings.h"
#include "ui/import/import_dialog.h"
#include "ui/main_window.h"
#include "ui/studies/dialogs.h"

#include <QMenu>

namespace seedbed::ui {
namespace {

void askAboutColumns(MainWindow& window, const QString& file, const std::function<void(Study)>& then) {
    auto* dialog = new ImportDialog(file, window.bench().study(), &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, then] { then(dialog->study()); });
    dialog->open();
}

void importTable(MainWindow& window, const QString& file) {
    askAboutColumns(window, file, [&window, file](Study study) {
        study.set(settings::inputPaths, {file.toStdString()});
        study.set(settings::inputLayout, std::nullopt).set(settings::inputDetector, std::nullopt);
        window.bench().document().replace(study);
        window.keeper().open({file});
    });
}

} // namespace

void addImportEntry(QMenu& menu, MainWindow& window) {
    menu.addAction("&Import table…", &window, [&window] {
        askForPaths(window, "Import a table of hits", PathKind::File, window.keeper().nearbyFolder(),
                    [&window](const QStringList& paths) { importTable(window, paths.front()); });
    });
    QObject::connect(&window.bench().source(), &DataSource::columnsUnknown, &window, [&window](const QString& file) {
        askAboutColumns(window, file, [&window](const Study& study) {
            window.bench().document().replace(study);
            window.bench().source().restart();
        });
    });
}

} // namespace seedbed::ui
