#include "tests/primitives/aggregate_cases.h"

using namespace seedbed;

class AggregateKernelsTest : public QObject {
    Q_OBJECT

    /// Keys up to `span` apart, so that the table fits in local memory, in global memory, or nowhere.
    static test::AggregateCase spanning(std::uint64_t span) {
        constexpr std::size_t rows = 70;
        std::mt19937_64 random(span);
        std::vector<std::uint64_t> keys(rows);
        for (std::size_t row = 0; row < rows; ++row)
            keys[row] = row % 5 * (span / 4);
        return {{{"key", test::withSomeMissing(random, keys)},
                 {"whole", test::withSomeMissing(random, test::randomWholes<std::int64_t>(random, rows, 9, true))},
                 {"real", test::randomReals(random, rows, span < 100)}},
                1};
    }

private slots:
    void matchTheReference() {
        SKIP_WITHOUT_DEVICE();
        const Device plainest(test::plainestGpu(), test::device()->options());
        for (const Device* device : {test::deviceAsCpu(), test::deviceAsGpu(), &plainest})
            for (const std::uint64_t span : {8ULL, 2000ULL, ~0ULL})
                QCOMPARE(test::aggregateFault(*device, spanning(span)), "");
    }
};

SEEDBED_TEST(AggregateKernelsTest)
#include "aggregate_kernels_test.moc"
