#include "compute/base/primitives/exact_sums.h"
#include "tests/support/test.h"

#include <cmath>
#include <random>

using namespace seedbed;

class ExactSumsTest : public QObject {
    Q_OBJECT
private slots:
    void limbsRoundAsTheIntegerDoes() {
        std::mt19937_64 random(1);
        for (int trial = 0; trial < 20000; ++trial) {
            // Few bits make many ties, and many digits that are 0.
            const auto limb = [&](int bits) {
                const auto size = static_cast<std::int64_t>(random() % 4 << random() % (bits - 1));
                return random() % 2 == 0 ? size : -size;
            };
            const std::array limbs{limb(62), limb(62), limb(62)};
            const int bit = static_cast<int>(random() % 200) - 100;
            ExactSums sums(2, bit, bit + 128);
            sums.addLimbs(1, limbs, bit);
            const __int128_t whole = limbs[0] + (__int128_t{limbs[1]} << 32) + (__int128_t{limbs[2]} << 64);
            QVERIFY(sums.toDouble(1) == std::ldexp(static_cast<double>(whole), bit));
            QVERIFY(sums.toDouble(0) == 0);
        }
    }
};

SEEDBED_TEST(ExactSumsTest)
#include "exact_sums_test.moc"
