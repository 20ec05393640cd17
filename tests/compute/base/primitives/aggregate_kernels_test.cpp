#include "compute/base/primitives/tally.h"
#include "tests/compute/base/primitives/aggregate_cases.h"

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
                 {"whole", test::withSomeMissing(random, test::randomIntegers<std::int64_t>(random, rows, 9, true))},
                 {"real", test::randomReals(random, rows, span < 100)}},
                1};
    }

private slots:
    void matchTheReference() {
        SKIP_WITHOUT_DEVICE();
        const Device plainest(test::plainestGpu(), test::device()->options());
        for (const Device* device : {test::deviceAsCpu(), test::deviceAsGpu(), &plainest})
            for (const std::uint64_t span : {8ULL, 12000ULL, ~0ULL})
                QCOMPARE(test::aggregateFault(*device, spanning(span)), "");
    }

    void everyMethodFillsTheSameRecords() {
        using namespace primitives;
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::deviceAsGpu());
        constexpr std::uint32_t rows = TALLY_GROUP_SIZE * TALLY_ROWS_PER_ITEM + 50; // a whole tile, and part of one
        std::mt19937_64 random(1);
        const DeviceTable table = upload(
            stream,
            {{"whole", test::withSomeMissing(random, test::randomIntegers<std::int64_t>(random, rows, 99, true))},
             {"real", test::randomReals(random, rows, false)}});
        std::vector<std::uint32_t> slotOfRow(rows);
        std::ranges::generate(slotOfRow, [&] { return random() % 9 == 0 ? NO_SLOT : random() % 70; });
        const Slots slotted{stream.upload(slotOfRow), 0, rows, 50};
        const DeviceColumn reals = columnOf(table, "real");
        for (const Pass& pass : {Pass(), summingPass(shared::TallySum, reals, rangeOf(stream, reals, {})),
                                 summingPass(shared::TallySum, columnOf(table, "whole"), {})}) {
            const auto records = [&](TallyMethod method) {
                return stream.download(tally(stream, slotted, pass, {}, method));
            };
            const auto expected = records({TallyMemory::Private});
            QCOMPARE(expected.front(), std::ranges::count(slotOfRow, 0U));
            QCOMPARE(records({TallyMemory::Local, 3}), expected);
            QCOMPARE(records({TallyMemory::Global, 4}), expected);
        }
    }
};

SEEDBED_TEST(AggregateKernelsTest)
#include "aggregate_kernels_test.moc"
