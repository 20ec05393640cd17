#include "tests/compute/stages/seeding/booklet_fixtures.h"

using namespace seedbed;
using test::Integers;

namespace {

/// Pages seeds that no method found, each given as three rows of the grid's hits.
template <class Backend>
test::BookletOutcome paged(Backend& backend, const Dataset& data, const std::vector<Seed>& seeds, Study study) {
    study.set(settings::gridBins, 1).set(settings::gridPhiBins, 1); // so the grid keeps the hits' order
    const Grid<Backend> grid = test::gridOn(backend, data, study);
    const std::vector<std::uint32_t> none(grid.hits.segments.hitCount());
    const Integers zeros(data.events.size());
    const FoundSeeds<Backend> found{
        backend.upload(seeds),
        zeros,
        zeros,
        {backend.upload(none), backend.upload(none), backend.upload(none), backend.upload(Integers(none.size()))}};
    return test::outcomeOf(backend, grid, found, data, study);
}

/// Fails the test if a device disagrees with the reference.
test::BookletOutcome pagedEverywhere(const Dataset& data, const std::vector<Seed>& seeds, const Study& study) {
    Host host;
    test::BookletOutcome expected = paged(host, data, seeds, study);
    for (const Device* device : {test::deviceAsGpu(), test::deviceAsCpu()}) {
        if (!device)
            continue;
        Stream stream(*device);
        [&] { QCOMPARE(test::differenceOf(paged(stream, data, seeds, study), expected), ""); }();
    }
    return expected;
}

/// Every hit starts a seed, last hit first.
std::vector<Seed> seedForEachHit(const Dataset& data) {
    std::vector<Seed> seeds;
    for (const EventEntry& event : data.events)
        for (std::size_t i = 0; i < event.hitCount; ++i) {
            const auto hit = static_cast<std::uint32_t>(seeds.size());
            seeds.push_back({hit, hit, hit, 3, 0, 1, 0});
        }
    std::ranges::reverse(seeds);
    return seeds;
}

Study blocksOfFour() {
    return Study()
        .set(settings::bookletThreads, 6)
        .set(settings::bookletMemoryThreads, 2)
        .set(settings::bookletRowStep, 3)
        .set(settings::bookletBlocks, 7);
}

std::vector<std::string> problemKeys(Study study) {
    const Dataset data = test::randomEvents({std::vector<std::uint32_t>(9, 1)});
    std::vector<std::string> keys;
    for (const Problem& problem :
         findBookletProblems(study.set(settings::bookletMethod, Method::Links), &data, std::nullopt))
        keys.push_back(problem.key);
    for (const Problem& problem : findBlockProblems(study))
        keys.push_back(problem.key);
    return keys;
}

} // namespace

class BlocksTest : public QObject {
    Q_OBJECT
private slots:
    void dealsTheWorkedExample() {
        const Dataset data = test::randomEvents({{3, 0, 6, 1, 0, 2, 5}});
        auto tables = pagedEverywhere(data, seedForEachHit(data), blocksOfFour()).tables;
        QCOMPARE(test::integers(tables["rows"]["start"]), (Integers{0, 3, 3, 9, 10, 10, 12}));
        QCOMPARE(test::integers(tables["rows"]["count"]), (Integers{3, 0, 6, 1, 0, 2, 5}));
        QCOMPARE(test::integers(tables["blocks"]["start"]), (Integers{0, 4, 8, 9, 12, 16, 0}));
        QCOMPARE(test::integers(tables["blocks"]["count"]), (Integers{4, 4, 1, 3, 4, 1, 0}));
        QCOMPARE(test::integers(tables["blocks"]["first_dynamic"]), Integers(7, 17));

        tables =
            pagedEverywhere(data, seedForEachHit(data), blocksOfFour().set(settings::bookletFixedBlocks, 3)).tables;
        QCOMPARE(test::integers(tables["blocks"]["start"]), (Integers{0, 4, 8, 0, 0, 0, 0}));
        QCOMPARE(test::integers(tables["blocks"]["count"]), (Integers{4, 4, 1, 0, 0, 0, 0}));
        QCOMPARE(test::integers(tables["blocks"]["first_dynamic"]), Integers(7, 9));
    }

    void keepsOnlyTheChosenRowsAndCountsWithinEachEvent() {
        const Dataset data = test::randomEvents({{3, 2, 6, 1}, {0, 0, 0, 0}, {1, 1, 2, 9}});
        const Study study = blocksOfFour()
                                .set(settings::bookletFirstRow, 1)
                                .set(settings::bookletLastRow, 2)
                                .set(settings::bookletBlocks, 1);
        auto [tables, metrics] = pagedEverywhere(data, seedForEachHit(data), study);
        QCOMPARE(metrics["seeds"].count(), 11U);
        QCOMPARE(test::integers(tables["events"]["seeds"]), (Integers{8, 0, 3}));
        QCOMPARE(test::integers(tables["rows"]["start"]), (Integers{0, 0, 2, 8, 0, 0, 0, 0, 0, 0, 1, 3}));
        QCOMPARE(test::integers(tables["blocks"]["first_dynamic"]), (Integers{4, 0, 3}));
        QCOMPARE(pagedEverywhere(data, {}, study).metrics["seeds"].count(), 0U);
    }

    void takesAnyNumberOfRowsAndBlocks() {
        std::vector<std::uint32_t> sizes(3000);
        std::ranges::generate(sizes, [random = std::mt19937(1)]() mutable { return random() % 9; });
        const Dataset data = test::randomEvents({sizes, sizes});
        for (const std::int64_t step : {1, 7, 3000, 1 << 30}) {
            const Study study = blocksOfFour().set(settings::bookletRowStep, step).set(settings::bookletBlocks, 5000);
            auto tables = pagedEverywhere(data, seedForEachHit(data), study).tables;
            QCOMPARE(tables["blocks"]["first_dynamic"].integer(9999), data.events[1].hitCount);
        }
    }

    void sortsByRowAndIdsOfAnyWidth() {
        // Few hits make many seeds share their first, or their first two.
        std::vector<Seed> seeds;
        seeds.reserve(17 * 17 * 17);
        for (std::uint32_t i = 0; i < 17 * 17 * 17; ++i)
            seeds.push_back({i % 17, i / 17 % 17, i / 17 / 17, i, 0, 1, 0});
        for (const unsigned bits : {5, 20, 21, 32, 43, 64}) {
            const Dataset data = test::withShuffledIds(test::randomEvents({{6, 0, 11}}), bits);
            const Table sorted = pagedEverywhere(data, seeds, Study()).tables["seeds"];
            std::vector<Integers> keys;
            keys.reserve(sorted.rowCount());
            for (std::size_t i = 0; i < sorted.rowCount(); ++i)
                keys.push_back({sorted["row"].integer(i), sorted["bottom"].integer(i), sorted["middle"].integer(i),
                                sorted["top"].integer(i)});
            QCOMPARE(keys.size(), seeds.size());
            QVERIFY(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
        }
    }

    void givesTablesTheirDeclaredColumns() {
        const Dataset data = test::withShuffledIds(test::randomEvents({{3, 2}}), 64);
        auto tables = pagedEverywhere(data, seedForEachHit(data), Study()).tables;
        const auto described = [](const Schema& schema) {
            std::string text;
            for (const Field& field : schema)
                text += field.name + std::to_string(static_cast<int>(field.type)) + (field.mayBeMissing ? "? " : " ");
            return text;
        };
        QCOMPARE(described(tables["seeds"].schema()), described(seedsSchema(data.schema)));
        QCOMPARE(described(tables["rows"].schema()), described(rowsSchema()));
        QCOMPARE(described(tables["blocks"].schema()), described(blocksSchema()));
        QCOMPARE(described(tables["middles"].schema()), described(middlesSchema(data.schema)));
        QCOMPARE(described(tables["particles"].schema()), described(particlesSchema()));
    }

    void namesTheKeyOfEachProblem() {
        using Keys = std::vector<std::string>;
        QCOMPARE(problemKeys(Study()
                                 .set(settings::bookletMemoryThreads, 255)
                                 .set(settings::bookletFixedBlocks, 30)
                                 .set(settings::bookletFirstRow, 8)
                                 .set(settings::bookletLastRow, 8)),
                 Keys());
        QCOMPARE(problemKeys(Study().set(settings::bookletMemoryThreads, 256)), Keys{"booklet.memory_threads"});
        QCOMPARE(problemKeys(Study().set(settings::bookletFixedBlocks, 31)), Keys{"booklet.fixed_blocks"});
        QCOMPARE(problemKeys(Study().set(settings::bookletFirstRow, 9)), Keys{"booklet.first_row"});
        QCOMPARE(problemKeys(Study().set(settings::bookletFirstRow, 3).set(settings::bookletLastRow, 2)),
                 Keys{"booklet.last_row"});
        QCOMPARE(problemKeys(Study().set(settings::gridOutside, Outside::Drop)), Keys{"grid.outside"});
    }
};

SEEDBED_TEST(BlocksTest)
#include "blocks_test.moc"
