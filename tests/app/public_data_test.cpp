#include "compute/input/archives/extras.h"
#include "tests/app/program.h"

using namespace seedbed;
using namespace seedbed::test;

class PublicDataTest : public QObject {
    Q_OBJECT
private slots:
    void opensAndVerifiesEverySet_data() {
        QTest::addColumn<int>("events");
        QTest::addColumn<int>("hits");
        QTest::addColumn<QByteArray>("reader");
        QTest::newRow("trackml") << 2 << 93680 + 104451 << QByteArray();
        QTest::newRow("trackml-truth") << 1 << 125576 << QByteArray();
        QTest::newRow("trackml-small") << 1 << 5527 << QByteArray();
        QTest::newRow("acts-ttbar") << 2 << 5530 << QByteArray();
        QTest::newRow("acts-2023") << 2 << 26 << QByteArray();
        QTest::newRow("acts-spacepoints") << 2 << 1151 + 6 << QByteArray();
        QTest::newRow("traccc-telescope") << 2 << 18 << QByteArray();
        QTest::newRow("velo") << 4 << 996 + 2422 + 135 + 3172 << QByteArray();
        QTest::newRow("acts-root") << 3 << 7982 << QByteArray("seedbed-read-root");
        QTest::newRow("colliderml") << 10 << 34950 << QByteArray("seedbed-read-parquet");
    }

    /// A side file that was taken for hits would change the counts.
    void opensAndVerifiesEverySet() {
        QFETCH(QByteArray, reader);
        SKIP_WITHOUT_DATA(QTest::currentDataTag());
        SKIP_WITHOUT_DEVICE();
        if (!reader.isEmpty() && findExtraProgram(reader.toStdString()).empty())
            QSKIP("the readers are not installed; run ./dev extras");
        const std::string folder = publicData(QTest::currentDataTag());
        Program info({"info", folder, "--json"}), grid({"grid", folder, "--verify", "--json"});
        for (Program* program : {&info, &grid}) {
            QVERIFY2(program->status() == 0, program->errors().c_str());
            QTEST(program->json()["events"].toInt(), "events");
            QTEST(program->json()["hits"].toInt(), "hits");
        }
        QVERIFY(grid.json()["verified"].toBool());
    }
};

SEEDBED_TEST(PublicDataTest)
#include "public_data_test.moc"
