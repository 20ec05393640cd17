#include "ui/tools/import/import_entry.h"

#include "compute/base/settings/input_settings.h"
#include "compute/stages/misalign/settings.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/state/workbench.h"
#include "ui/studies/study_keeper.h"
#include "ui/tools/import/import_dialog.h"

#include <QMenu>

namespace seedbed::ui {
namespace {

QDialog& askAboutColumns(QWidget& window, const QString& file, const Study& study,
                         const std::function<void(Study)>& then) {
    auto* dialog = new ImportDialog(file, study, &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, then] { then(dialog->study()); });
    dialog->open();
    return *dialog;
}

void importTable(QWidget& window, Document& document, StudyKeeper& keeper, const QString& file) {
    askAboutColumns(window, file, document.study(), [&document, &keeper, file](Study study) {
        study.set(settings::inputPaths, {file.toStdString()});
        study.set(settings::inputLayout, std::nullopt).set(settings::inputDetector, std::nullopt);
        document.replace(study);
        keeper.open({file});
    });
}

} // namespace

void addImportEntry(QMenu& menu, QWidget& window, Workbench& bench, StudyKeeper& keeper) {
    menu.addAction("&Import table…", &window, [&] {
        askForPaths(window, "Import a table of hits", PathKind::File, keeper.nearbyFolder(),
                    [&](const QStringList& paths) { importTable(window, bench.document(), keeper, paths.front()); });
    });
    QObject::connect(&bench.source(), &DataSource::columnsUnknown, &window, [&](const QString& file) {
        const QDialog& dialog = askAboutColumns(window, file, bench.study(), [&bench](const Study& study) {
            bench.document().replace(study);
            bench.source().restart();
        });
        QObject::connect(&dialog, &QDialog::rejected, &bench.source(), &DataSource::giveUp);
    });
}

} // namespace seedbed::ui
