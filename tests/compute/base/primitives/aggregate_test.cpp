#include "tests/compute/base/primitives/aggregate_cases.h"

#include <cfloat>

using namespace seedbed;

class AggregateTest : public QObject {
    Q_OBJECT

    /// The statistics of one group, which the reference and both shapes of kernel must agree on.
    static Table summarise(const Column& values) {
        const test::AggregateCase input{{{"v", values}}};
        for (const Device* device : {test::deviceAsCpu(), test::deviceAsGpu()})
            if (device)
                [&] { QCOMPARE(test::aggregateFault(*device, input), ""); }();
        Host host;
        return test::statisticsOf(input, test::aggregateCase(host, input));
    }

    static double realSum(std::vector<float> values) { return summarise(std::move(values))["v sum"].number(0); }

private slots:
    void ordersGroupsAndKeepsTheirRowsInOrder() {
        Host host;
        const Column key = Column(std::vector<std::int32_t>{5, -1, 0, 5, -1, 7, 5}).withMissing({0, 0, 1, 0, 0, 0, 0});
        const Groups<Host> groups = groupBy(host, {7, {key}, {1, 1, 1, 1, 1, 1, 0}});
        QCOMPARE(groups.rows, (std::vector<std::uint32_t>{1, 4, 0, 3, 5, 2}));
        QCOMPARE(groups.starts, (std::vector<std::uint32_t>{0, 2, 4, 5}));
    }

    void sumsRealsExactly() {
        QVERIFY(realSum({16777216, 1, 1, 1, 1}) == 16777220);
        QVERIFY(realSum({FLT_MAX, 1e-45F, FLT_MAX, -FLT_MAX, -FLT_MAX}) == 0x1p-149);
        QVERIFY(realSum({-FLT_MAX, -FLT_MAX}) == -2.0 * FLT_MAX);
        QVERIFY(realSum({0.0F, -0.0F}) == 0);
        std::vector<float> many(1000, -16777215.0F * 256); // those of one exponent carry into the next digit
        many.push_back(0x1p-8F);
        QVERIFY(realSum(many) == -16777215.0 * 256000 + 0x1p-8);
    }

    void roundsASumOnceAndToEven() {
        for (const float scale : {1.0F, -0x1p-17F, 0x1p40F}) {
            QVERIFY(realSum({scale, scale * 0x1p-53F}) == scale);
            QVERIFY(realSum({scale, scale * 0x1p-53F, scale * 0x1p-120F}) == scale * (1 + 0x1p-52));
            QVERIFY(realSum({scale, scale * 0x1p-52F, scale * 0x1p-53F}) == scale * (1 + 0x1p-51));
        }
    }

    void followsInfinities() {
        QVERIFY(realSum({1, INFINITY}) == INFINITY);
        QVERIFY(realSum({-INFINITY, 1, NAN}) == -INFINITY);
        const Table both = summarise(std::vector<float>{INFINITY, 2, -INFINITY});
        QVERIFY(both["v sum"].isMissing(0) && both["v std"].isMissing(0));
        QCOMPARE(both["v min"].toText(0), "-inf");
        QCOMPARE(both["v max"].toText(0), "inf");
    }

    void overflowsOnlyIfTheSumItselfDoes() {
        constexpr std::int64_t most = INT64_MAX;
        QCOMPARE(summarise(std::vector{most, most, -most})["v sum"].toText(0), "9223372036854775807");
        QCOMPARE(summarise(std::vector<std::int64_t>{-most, -1})["v sum"].toText(0), "-9223372036854775808");
        QCOMPARE(summarise(std::vector<std::uint32_t>(3, UINT32_MAX))["v sum"].toText(0), "12884901885");
        QVERIFY(!summarise(std::vector<std::int64_t>{most, 1}).find("v sum"));
        QVERIFY(!summarise(std::vector<std::int64_t>{-most, -2}).find("v sum"));
        QVERIFY(!summarise(std::vector<std::uint64_t>{UINT64_MAX, 1}).find("v sum"));
    }

    void findsASmallSpreadAroundALargeMean() {
        QVERIFY(summarise(std::vector<float>{16777213, 16777214, 16777215})["v std"].number(0) == 1);
        const std::vector<std::uint64_t> ids{UINT64_MAX - 4, UINT64_MAX - 2, UINT64_MAX};
        QVERIFY(summarise(ids)["v std"].number(0) == 2);
        QVERIFY(summarise(std::vector<float>(1000, -0.1F))["v std"].number(0) == 0);
        QVERIFY(summarise(std::vector<float>{1})["v std"].isMissing(0));
    }

    void takesTheLeastValueWithTheShareAtOrBelowIt() {
        std::vector<std::int32_t> values(30);
        std::iota(values.rbegin(), values.rend(), -9);
        Host host;
        const Aggregates found = test::aggregateCase(host, {{{"v", values}}});
        for (const auto& [share, expected] : {std::pair{0.0, -9}, {0.1, -7}, {0.11, -6}, {0.5, 5}, {1.0, 20}})
            QCOMPARE(quantileColumn(found.groups, found.totals[0], share).number(0), expected);
    }

    void matchesTheReferenceOnRandomTables() {
        SKIP_WITHOUT_DEVICE();
        constexpr std::array sizes{0, 1, 31, 2047, 2049, 5000, 40000};
        const Device plainest(test::plainestGpu(), {.workGroup = 32, .maxGroups = 3});
        for (const Device* device : {test::deviceAsCpu(), test::deviceAsGpu(), &plainest}) {
            for (std::uint64_t seed = 0; seed < 56; ++seed) {
                const std::string fault =
                    test::aggregateFault(*device, test::randomAggregateCase(seed, sizes[seed % sizes.size()]));
                QVERIFY2(fault.empty(), ("seed " + std::to_string(seed) + ": " + fault).c_str());
            }
        }
    }

    void mergesPartsInAnyOrder() {
        SKIP_WITHOUT_DEVICE();
        Host host;
        Stream stream(*test::device());
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            const test::AggregateCase whole = test::randomAggregateCase(seed, 600);
            std::vector<Aggregates> parts{test::aggregateCase(stream, whole.slice(0, 1)),
                                          test::aggregateCase(host, whole.slice(1, 200)),
                                          test::aggregateCase(stream, whole.slice(201, 9)),
                                          test::aggregateCase(stream, whole.slice(210, 390)), Aggregates()};
            std::shuffle(parts.begin(), parts.end(), std::mt19937_64(seed));
            const Aggregates merged = merge(merge(parts[0], parts[1]), merge(parts[2], merge(parts[3], parts[4])));
            COMPARE_TABLES(test::statisticsOf(whole, merged),
                           test::statisticsOf(whole, test::aggregateCase(host, whole)));
        }
    }

    void countsPast32Bits() {
        Host host;
        const test::AggregateCase input{{{"v", std::vector<float>{1.5, 2.5}}}};
        Aggregates all = test::aggregateCase(host, input);
        for (int doubling = 0; doubling < 40; ++doubling)
            all = merge(all, all);
        const Table table = test::statisticsOf(input, all);
        QCOMPARE(table["count"].integer(0), 1ULL << 41);
        QVERIFY(table["v sum"].number(0) == 0x1p42);
        QCOMPARE(table["v std"].number(0), 0.5);
    }

    void refusesTooManyGroups() {
        QCOMPARE(test::errorOf([] { requireFewGroups(mostGroups); }), "");
        VERIFY_CONTAINS(test::errorOf([] { requireFewGroups(mostGroups + 1); }), "too many groups");
    }
};

SEEDBED_TEST(AggregateTest)
#include "aggregate_test.moc"
