#include "tests/app/sharding.h"

#include <QFile>

namespace seedbed::test {

/// Runs a copy of the program whose kernels, but not its reference, work out φ wrongly.
class WrongDeviceTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    QString m_faulty = QString::fromStdString(m_folder.path() / "seedbed");

private slots:
    void initTestCase() {
        SKIP_WITHOUT_DEVICE();
        QFile built(Program::builtFile());
        QVERIFY(built.open(QIODevice::ReadOnly));
        QByteArray bytes = built.readAll();
        QCOMPARE(bytes.count("-0.333332986f"), 1);
        QFile copy(m_faulty);
        QVERIFY(copy.open(QIODevice::WriteOnly) && copy.setPermissions(built.permissions()));
        QCOMPARE(copy.write(bytes.replace("-0.333332986f", "-0.033332986f")), bytes.size());
    }

    void verifyFailsAndNamesTheDifference() {
        const Words input{"example:tpc",      "--set", "example.particles=20", "--set",
                          "example.events=1", "--set", "booklet.method=links", "--verify"};
        const std::string pdf = m_folder.path() / "report.pdf";
        for (const Words& command :
             {Words{"grid"}, {"sweep", "--vary", "booklet.link_phi=0.05,0.1"}, {"report", "--out", pdf}}) {
            Program program(command + input, {}, m_faulty);
            VERIFY_CONTAINS(program.errors(), "from the reference");
            QCOMPARE(program.status(), static_cast<int>(Failure::Verification));
        }
        QVERIFY(!std::filesystem::exists(pdf));
    }
};

SEEDBED_TEST(WrongDeviceTest)

} // namespace seedbed::test

#include "wrong_device_test.moc"
