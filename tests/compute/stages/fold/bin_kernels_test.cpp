#include "tests/compute/stages/fold/folding.h"

#include <cmath>

using namespace seedbed;

class BinKernelsTest : public QObject {
    Q_OBJECT

    static std::string binsOf(const Column& values, const std::string& key) {
        return test::cellsOf(test::foldEverywhere(test::foldStudy({key}), {{"v", values}}), key);
    }

private slots:
    void binsReals() { QCOMPARE(binsOf(std::vector<float>{-1, 0, 0.75, 1, NAN}, "bin(v, 2, 0, 1)"), "-1|0|1|2|"); }

    void binsIntegersThatNoFloatHolds() {
        QCOMPARE(binsOf(std::vector<std::uint32_t>{(1U << 30) - 1}, "bin(v, 2, 0, 2147483648)"), "0");
        QCOMPARE(binsOf(std::vector<std::int64_t>{-(1LL << 40) - 1}, "bin(v, 2, -1099511627776, 0)"), "-1");
        QCOMPARE(binsOf(std::vector<std::uint64_t>{UINT64_MAX}, "bin(v, 2, 0, 18446744073709551616.0)"), "1");
    }

    void binsDoublesBetweenExactEdges() {
        const Column times = std::vector<double>{1699999999.9, 1700000000, 1700000000.5, 1700000001, NAN};
        QCOMPARE(binsOf(times, "bin(v, 2, 1700000000, 1700000001)"), "-1|0|1|2|");
        QCOMPARE(binsOf(std::vector<double>{-0.0, -HUGE_VAL}, "bin(v, 2, -1, 1)"), "-1|1");
    }

    void binsLongIntegersBetweenExactEdges() {
        const auto longs = [](const auto& values) { return Column(values).withLong(true); };
        QCOMPARE(binsOf(longs(std::vector{1700000001U, 1700000002U}), "bin(v, 2, 1700000000, 1700000003)"), "0|1");
        QCOMPARE(binsOf(longs(std::vector<std::int64_t>{INT64_MIN, -1, INT64_MAX}), "bin(v, 4, -2e19, 2e19)"), "1|2");
        QCOMPARE(binsOf(longs(std::vector<std::uint64_t>{0, UINT64_MAX}), "bin(v, 4, -2e19, 2e19)"), "2|3");
    }

    void keepsMissingValuesOutOfTheBins() {
        QCOMPARE(binsOf(Column(std::vector<std::int32_t>{0, -3}).withMissing({1, 0}), "bin(v, 2, -4, 4)"), "0|");
    }
};

SEEDBED_TEST(BinKernelsTest)
#include "bin_kernels_test.moc"
