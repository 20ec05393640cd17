#include "tests/ui/window_driver.h"

#include <QApplication>
#include <QComboBox>

namespace seedbed::test {

/// Drivers are looked for once in a process, so this has one to itself.
class NoOpenClWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowWorksOnTheReferenceAndSaysWhatToInstall() {
        const Folder noVendors;
        qputenv("OCL_ICD_VENDORS", noVendors.path().c_str());
        qunsetenv("OCL_ICD_FILENAMES");
        Driver window;
        QCOMPARE(window.find<QComboBox>("device").count(), 1);
        VERIFY_CONTAINS(window.textOf("deviceAdvice"), "pocl");
        VERIFY_CONTAINS(window.textOf("report"), "in plain C++");
        window.goAndWait();
        QCOMPARE(window.bench().runner().result()->summary.events, 3u);
    }
};

SEEDBED_TEST_IN(NoOpenClWindowTest, QApplication)

} // namespace seedbed::test

#include "no_opencl_test.moc"
