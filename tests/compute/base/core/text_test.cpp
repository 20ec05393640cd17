#include "compute/base/core/text.h"
#include "tests/support/test.h"

using namespace seedbed;

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void groupsDigits() {
        QCOMPARE(withCommas(999), "999");
        QCOMPARE(withCommas(1002003), "1,002,003");
        QCOMPARE(counted(1, "hit"), "1 hit");
        QCOMPARE(counted(2048, "hit"), "2,048 hits");
    }

    void readsAndWritesSizes() {
        QCOMPARE(parseBytes("2 GiB"), 2ULL << 30);
        QCOMPARE(parseBytes("1.5kb"), 1500U);
        for (const char* bad : {"", "2", "GiB", "-1 GiB", "nan GiB", "1e30 GiB", "2 apples"})
            QVERIFY2(!parseBytes(bad), bad);
        QCOMPARE(bytesText(49152), "48 KiB");
        QCOMPARE(bytesText(1000), "1000 bytes");
    }

    void findsTheNearestWord() {
        const std::vector<std::string> words{"grid.bins", "grid.phi_bins", "grid.axis"};
        QCOMPARE(nearest("GRID.phibins", words), "grid.phi_bins");
        QCOMPARE(nearest("x", {}), "");
        const std::vector<std::string> columns{"z", "pt", "eta", "layer", "booklet.min_pt"};
        QCOMPARE(nearest("tea", columns), "eta");
        QCOMPARE(nearest("min_pt", columns), "booklet.min_pt");
        for (const char* far : {"q", "px", "energy", "true_pt"})
            QCOMPARE(nearest(far, columns), "");
    }
};

SEEDBED_TEST(TextTest)
#include "text_test.moc"
