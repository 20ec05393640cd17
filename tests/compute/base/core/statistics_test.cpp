#include "compute/base/core/statistics.h"
#include "tests/support/test.h"

#include <cmath>

using namespace seedbed;

class StatisticsTest : public QObject {
    Q_OBJECT
private slots:
    void matchesTheClosedFormsAtTheEnds() {
        const Interval none = clopperPearson(0, 10, 0.95);
        QCOMPARE(none.low, 0.0);
        QCOMPARE(none.high, 1 - std::pow(0.025, 0.1));
        const Interval all = clopperPearson(10, 10, 0.95);
        QCOMPARE(all.low, std::pow(0.025, 0.1));
        QCOMPARE(all.high, 1.0);
        QVERIFY(clopperPearson(0, 0) == (Interval{0, 1}));
    }

    void matchesTheTables() {
        const Interval interval = clopperPearson(5, 20, 0.95);
        QVERIFY(std::abs(interval.low - 0.0865715) < 1e-7);
        QVERIFY(std::abs(interval.high - 0.4910459) < 1e-7);
    }

    void nearsOneSigmaForLargeCounts() {
        const Interval interval = clopperPearson(3'000'000'000, 6'000'000'000);
        const double sigma = 0.5 / std::sqrt(6e9);
        QVERIFY(std::abs((0.5 - interval.low) / sigma - 1) < 1e-4);
        QVERIFY(std::abs((interval.high - 0.5) / sigma - 1) < 1e-4);
    }

    void takesATrillionTrials() {
        constexpr std::uint64_t total = 1'000'000'000'000;
        for (const std::uint64_t passed : {total / 100, total / 10 * 3, total / 100 * 97}) {
            const double rate = static_cast<double>(passed) / total;
            const Interval interval = clopperPearson(passed, total);
            QVERIFY(std::abs((interval.high - interval.low) / (2 * std::sqrt(rate * (1 - rate) / total)) - 1) < 1e-4);
        }
    }
};

SEEDBED_TEST(StatisticsTest)
#include "statistics_test.moc"
