#include "tests/support/pdf_text.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/basics/theme.h"
#include "ui/tools/report/report_dialog.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTabWidget>
#include <QtTest/qtestkeyboard.h>

namespace seedbed::test {

class ReportDialogTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;
    ui::ReportDialog* m_dialog = nullptr;

    void openDialog() {
        QTest::keyClick(&*m_window, Qt::Key_P, Qt::ControlModifier);
        m_dialog = static_cast<ui::ReportDialog*>(&m_window->find<QDialog>("reportDialog"));
    }
    void finishWork() const {
        waitUntil([this] { return !m_dialog->isBusy(); });
    }
    QTabWidget& tabs() const { return *m_dialog->findChild<QTabWidget*>(); }
    template <class T>
    T& field(const QString& name) const {
        return *tabs().currentWidget()->findChild<T*>(name);
    }
    int openButtons() const {
        return field<QWidget>("previewSheets").isEnabled() + field<QWidget>("writeReport").isEnabled();
    }
    std::string verdict() const { return field<QLabel>("verdict").text().toStdString(); }
    QListWidget& sheets() const { return m_window->find<QListWidget>("sheets"); }

    void pressGo(const std::filesystem::path& path) {
        QTimer::singleShot(0, [&] { m_window->choosePath(path); });
        field<QPushButton>("writeReport").click();
    }

private slots:
    void init() {
        const std::string hits = m_folder.write("hits.csv", "hit_id,x,y,z,volume_id,layer_id,particle_id\n"
                                                            "1,30,0,30,1,1,7\n2,70,0,70,1,2,7\n3,120,0,120,1,3,7\n");
        m_window.emplace(ui::WindowOptions{Study().setText("input.paths", hits), "reference"});
    }
    void cleanup() {
        m_window.reset();
        ui::applyTheme(ui::Theme::System);
    }

    void eachTabGatesItsOwnButtons() {
        openDialog();
        finishWork();
        QCOMPARE(openButtons(), 2);
        field<QLineEdit>("pageList").setText("1,99");
        QCOMPARE(openButtons(), 0);
        VERIFY_CONTAINS(verdict(), "There is no page 99");
        QVERIFY(!sheets().isEnabled());

        tabs().setCurrentIndex(2);
        QCOMPARE(openButtons(), 2);
        field<QComboBox>("pageSize").setCurrentText("A4");
        QCOMPARE(openButtons(), 0);
        VERIFY_CONTAINS(verdict(), "do not fit");
        field<QComboBox>("paper").setCurrentText("460x320");
        QCOMPARE(openButtons(), 2);
        tabs().setCurrentIndex(0);
        QCOMPARE(openButtons(), 0);
    }

    void itPreviewsTheSheetsThatItWritesInTheLightPalette() {
        ui::applyTheme(ui::Theme::Dark);
        openDialog();
        tabs().setCurrentIndex(2);
        field<QLineEdit>("pageList").setText("1-3");
        field<QPushButton>("previewSheets").click();
        finishWork();
        QCOMPARE(sheets().count(), 2);
        QCOMPARE(sheets().item(1)->text(), "Sheet 1, back: 2 | 3");
        const QImage inDark = sheets().item(1)->icon().pixmap(400).toImage();
        ui::applyTheme(ui::Theme::Light);
        m_dialog->close();
        m_window->activateWindow();
        waitUntil([this] { return !m_window->findChild<QListWidget*>("sheets") && m_window->isActiveWindow(); });
        openDialog();
        tabs().setCurrentIndex(2);
        field<QLineEdit>("pageList").setText("1-3");
        finishWork();
        QCOMPARE(sheets().item(1)->icon().pixmap(400).toImage(), inDark);

        pressGo(m_folder.path() / "made.pdf");
        QCOMPARE(openButtons(), 0);
        finishWork();
        VERIFY_CONTAINS(m_window->textOf("reportStatus"), "Saved as");
        SKIP_WITHOUT_PDFTOTEXT();
        const QString back = pdfText(m_folder.path() / "made.pdf").section('\f', 1);
        QVERIFY(back.contains("Page 2 of") && back.indexOf("Page 2 of") < back.indexOf("Page 3 of"));
    }

    void cancelStopsTheRunAndGoStartsItAgain() {
        openDialog();
        m_window->find<QPushButton>("cancelReport").click();
        finishWork();
        QCOMPARE(m_window->textOf("reportStatus"), "Cancelled.");
        QCOMPARE(sheets().count(), 0);
        pressGo(m_folder.path() / "later.pdf");
        finishWork();
        QVERIFY(exists(m_folder.path() / "later.pdf"));
    }

    void aBlockedStudyHasNoReport() {
        m_window->bench().document().setText("fold.by", "nothing");
        openDialog();
        QVERIFY(!m_dialog->isBusy());
        QCOMPARE(openButtons(), 0);
        VERIFY_CONTAINS(m_window->textOf("reportStatus"), "fold.by");
    }
};

SEEDBED_TEST_IN(ReportDialogTest, QApplication)

} // namespace seedbed::test

#include "report_dialog_test.moc"
