#include "compute/base/table/bins.h"
#include "tests/support/test.h"

#include <random>

using namespace seedbed;

class BinsTest : public QObject {
    Q_OBJECT
private slots:
    void theShortCutNeverDisagreesWithTheEdges() {
        std::mt19937 random(7);
        std::uniform_real_distribution<double> unit(0, 1);
        int guessed = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const double low = (unit(random) - 0.5) * std::pow(10, 8 * unit(random) - 3);
            const double high = low + std::pow(10, 8 * unit(random) - 3);
            std::vector<float> edges;
            const Bins bins = appendBins(edges, 1 + random() % (1U << random() % 13), low, high);
            for (int probe = 0; probe < 200; ++probe) {
                const double offset =
                    (unit(random) - 0.5) * std::min(1.0, 4.0 * bins.margin) * (high - low) / bins.count;
                const auto value = static_cast<float>(edges[random() % edges.size()] + offset);
                const auto above = std::upper_bound(edges.begin() + 1, edges.end() - 1, value);
                QCOMPARE(shared::findBin(bins, edges.data(), value), above - edges.begin() - 1);
                guessed += shared::guessBin(bins, value) != UNSURE;
            }
        }
        QVERIFY(guessed > 50'000);
    }

    void azimuthIsWithinTwoUlp() {
        std::mt19937 random(3);
        std::normal_distribution<float> normal;
        for (int trial = 0; trial < 2'000'000; ++trial) {
            const float x = normal(random) * 100;
            const float y = normal(random) * (trial % 4 == 0 ? 1.0F : 100.0F);
            const double exact = std::atan2(double{y}, double{x});
            QVERIFY(std::abs(shared::azimuthOf(x, y) - exact) <= 2 * std::ldexp(1.0, std::ilogb(exact) - 23));
        }
    }

    void azimuthIsExactOnTheAxesAndDiagonals() {
        for (const float x : {-2.0F, -0.0F, 0.0F, 2.0F})
            for (const float y : {-2.0F, -0.0F, 0.0F, 2.0F})
                QCOMPARE(shared::as_uint(shared::azimuthOf(x, y)),
                         shared::as_uint(static_cast<float>(std::atan2(double{y}, double{x}))));
    }
};

SEEDBED_TEST(BinsTest)
#include "bins_test.moc"
