#include "compute/base/settings/input_settings.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/tools/import/import_dialog.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include <fmt/core.h>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// Three barrels at 3, 7 and 11 cm, under unfamiliar names.
std::string unfamiliarHits() {
    std::string text = "px;py;pz;PosX;PosY;PosZ\n";
    for (int i = 0; i < 600; ++i) {
        const double r = 3 + 4 * (i % 3);
        text += fmt::format("0.5;0.25;1.5;{};{};{}\n", r * std::cos(i), r * std::sin(i), 0.1 * i - 30);
    }
    return text;
}

ui::ImportDialog* importDialogOf(const QWidget& window) {
    for (QDialog* dialog : window.findChildren<QDialog*>())
        if (auto* found = dynamic_cast<ui::ImportDialog*>(dialog); found && found->isVisible())
            return found;
    return nullptr;
}

ui::ImportDialog& settledImportDialog(const QWidget& window) {
    waitUntil([&] { return importDialogOf(window) && !importDialogOf(window)->isBusy(); });
    return *importDialogOf(window);
}

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT
private slots:
    void asksAboutUnfamiliarColumnsAndOpensTheFile() {
        SKIP_WITHOUT_DEVICE();
        const Folder folder;
        Driver window;
        window.drop(folder.write("run.csv", unfamiliarHits()));
        ui::ImportDialog& dialog = settledImportDialog(window);
        const auto& picture = window.find<ui::Plot>("importPicture");
        auto& x = window.find<QComboBox>("import:input.columns.x");
        QCOMPARE(window.find<ui::TableView>("importRows").table().rowCount(), 600U);
        QCOMPARE(x.currentText(), "posx");
        QCOMPARE_LT(std::abs(picture.content().y.range->high - 1.05 * 110), 0.1);

        window.find<QComboBox>("import:input.unit").setCurrentText("m");
        settledImportDialog(window);
        QCOMPARE_LT(std::abs(picture.content().y.range->high - 1.05 * 11'000), 0.1);
        window.find<QComboBox>("import:input.unit").setCurrentText("cm");

        x.setEditText("posx +");
        settledImportDialog(window);
        VERIFY_CONTAINS(window.find<QLabel>("importMessage").text().toStdString(), "input.columns.x");
        QVERIFY(!window.find<QPushButton>("importOpen").isEnabled() && picture.content().images.empty());
        x.setEditText("-posx");
        settledImportDialog(window);
        QVERIFY(!dialog.study()[settings::inputColumnLayer]);
        window.click("importOpen");
        window.settle();
        QCOMPARE(window.bench().study()[settings::inputColumnX], "-posx");
        QCOMPARE(window.bench().source().data()->layout.size(), 3U);

        // Those choices would misread an ordinary file, so they stay behind.
        window.drop(folder.write("plain.csv", "x,y,z,layer\n30,0,1,1\n"));
        window.settle();
        QCOMPARE(window.bench().source().data()->fullest->hits["x"].number(0), 30);

        window.drop(folder.path() / "run.csv");
        settledImportDialog(window).reject();
        VERIFY_CONTAINS(window.textOf("readFailure"), "Import table");
        QCOMPARE(window.bench().source().data()->fullest->hits["x"].number(0), 30);

        // Typing in a field never brings it up.
        window.bench().document().setText("input.columns.x", "nothing");
        window.settle();
        QVERIFY(!importDialogOf(window));
    }

    void opensAnyTableFromTheFileMenu() {
        SKIP_WITHOUT_DEVICE();
        const Folder folder;
        Driver window;
        window.trigger("Import table…");
        window.choosePath(folder.write("plain.csv", "x,y,z,layer\n30,0,1,1\n"));
        settledImportDialog(window);
        window.find<QComboBox>("import:input.unit").setCurrentText("cm");
        window.click("importOpen");
        window.settle();
        QCOMPARE(window.bench().source().data()->event(0)->hits["x"].number(0), 300.0);
    }
};

SEEDBED_TEST_IN(ImportDialogTest, QApplication)
#include "import_dialog_test.moc"
