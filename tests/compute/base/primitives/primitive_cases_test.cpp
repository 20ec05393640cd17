#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/scan.h"
#include "tests/compute/base/primitives/checks.h"
#include "tests/support/test.h"

#include <numeric>

using namespace seedbed;
using test::randomWords;

class PrimitiveCasesTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::uint32_t>;
    static constexpr std::array<std::size_t, 7> awkwardSizes{0, 1, 31, 33, 1023, 1025, (1 << 20) + 1};

    template <class Backend>
    static void checkWorkedExamples(Backend& backend) {
        auto words = backend.upload(Words{3, 0, 0xffffffff, 0, 3});
        QCOMPARE(backend.download(reduce(backend, words, Reduction::Sum)).at(0), 0x100000005U);
        QCOMPARE(backend.download(reduce(backend, words, Reduction::Min)).at(0), 0U);
        QCOMPARE(backend.download(reduce(backend, words, Reduction::Max)).at(0), 0xffffffffU);
        const auto negatives = backend.upload(std::vector<std::int32_t>{-7, INT32_MIN, -2});
        QCOMPARE(backend.download(reduce(backend, negatives, Reduction::Sum)).at(0), -2147483657);
        QCOMPARE(backend.download(reduce(backend, negatives, Reduction::Max)).at(0), -2);
        QCOMPARE(backend.download(reduce(backend, backend.upload(Words{}), Reduction::Sum)).at(0), 0U);
        QVERIFY(reduce(backend, backend.upload(Words{}), Reduction::Min).empty());

        QCOMPARE(backend.download(compact(backend, words)), (Words{0, 2, 4}));
        const auto sorted = sortPairs(backend, words, {});
        QCOMPARE(backend.download(sorted.keys), (Words{0, 0, 3, 3, 0xffffffff}));
        QCOMPARE(backend.download(sorted.values), (Words{1, 3, 0, 4, 2}));

        exclusiveScan(backend, words, words);
        QCOMPARE(backend.download(words), (Words{0, 3, 3, 2, 2}));
    }

private slots:
    void referenceMatchesWorkedExamples() {
        Host host;
        checkWorkedExamples(host);
    }

    void deviceMatchesWorkedExamples() {
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        checkWorkedExamples(stream);
    }

    void awkwardSizesAreExact() {
        SKIP_WITHOUT_DEVICE();
        for (auto& path : test::tunedPaths())
            for (const std::size_t count : awkwardSizes) {
                const Words words = randomWords<std::uint32_t>(count, 32);
                const auto wideWords = randomWords<std::uint64_t>(count, 50);
                VERIFY_NO_DIFFERENCE(path.reduceDifference(words, Reduction::Sum));
                VERIFY_NO_DIFFERENCE(path.scanDifference(words));
                VERIFY_NO_DIFFERENCE(path.scanDifference(wideWords));
                VERIFY_NO_DIFFERENCE(path.compactDifference(randomWords<std::uint32_t>(count, 1)));
                VERIFY_NO_DIFFERENCE(path.sortDifference(words, {}, 32));
                VERIFY_NO_DIFFERENCE(path.sortDifference(wideWords, words, 50));
            }
    }

    void equalKeysKeepTheirValuesInOrder() {
        SKIP_WITHOUT_DEVICE();
        for (auto& path : test::tunedPaths())
            for (const std::size_t count : {5'000, 300'001}) {
                Words falling(count);
                std::iota(falling.rbegin(), falling.rend(), 0);
                VERIFY_NO_DIFFERENCE(path.sortDifference(Words(count, 0), falling, 0));
                VERIFY_NO_DIFFERENCE(path.sortDifference(randomWords<std::uint32_t>(count, 2), falling, 32));
                // A short tile is padded with this key.
                VERIFY_NO_DIFFERENCE(path.sortDifference(Words(count, 0xffffffff), falling, 32));
            }
    }

    /// With more tiles than run at once, some are late while others overwrite their input.
    void lookBackIsExactWhenItStopsWaiting() {
        SKIP_WITHOUT_DEVICE();
        PrimitiveTuning tuning = tuningFor(test::device()->info()).primitives;
        if (tuning.family != KernelFamily::LookBack)
            QSKIP("only NVIDIA's GPUs look back");
        tuning.patience = 1;
        test::PrimitivePath path("look-back that asks once", *test::device(), tuning);
        const Words words = randomWords<std::uint32_t>(10'000'019, 16);
        VERIFY_NO_DIFFERENCE(path.scanDifference(words));
        VERIFY_NO_DIFFERENCE(path.sortDifference(words, {}, 16));
    }

    /// A healthy GPU is never so late by itself.
    void lookBackStandsInForTilesThatNeverAnswer() {
        SKIP_WITHOUT_DEVICE();
        PrimitiveTuning tuning = tuningFor(test::device()->info()).primitives;
        if (tuning.family != KernelFamily::LookBack)
            QSKIP("only NVIDIA's GPUs look back");
        tuning.patience = 0;
        tuning.mostToMergePerByte = 0;
        test::PrimitivePath path("look-back that never asks", *test::device(), tuning);
        VERIFY_NO_DIFFERENCE(path.sortDifference(randomWords<std::uint32_t>(3 * tuning.sortTile.size(), 8), {}, 8));

        // With two tickets gone, the only group takes the third tile.
        Stream stream(*test::device());
        const primitives::Launcher launcher(stream, tuning);
        const std::uint64_t count = 3 * tuning.scanTile.size();
        const auto sums = stream.zeros<std::uint32_t>(count);
        stream.launch({"base/primitives/scan_look_back.cl", "scanTiles",
                       launcher.defines(primitives::wordType<std::uint32_t>, tuning.scanTile)},
                      Shape::groups(1, tuning.scanTile.groupSize), stream.upload(Words(count, 1)), count,
                      tuning.patience, stream.upload(std::vector<std::uint64_t>{2, 0, 0, 0}), sums);
        QCOMPARE(stream.download(sums).back(), count - 1);
    }

    void launchesCutIntoPiecesGiveTheSame() {
        SKIP_WITHOUT_DEVICE();
        const Device device(test::device()->info(), {.workGroup = 64, .maxGroups = 3});
        test::PrimitivePath path("three groups at a time", device, tuningFor(device.info()).primitives);
        for (const std::size_t count : {20'001, 1'100'001}) {
            const Words words = randomWords<std::uint32_t>(count, 20);
            VERIFY_NO_DIFFERENCE(path.scanDifference(words));
            VERIFY_NO_DIFFERENCE(path.compactDifference(words));
            VERIFY_NO_DIFFERENCE(path.sortDifference(words, {}, 20));
        }
    }

    void refusesWhatItCannotDo() {
        Host host;
        QVERIFY_THROWS_EXCEPTION(std::logic_error, sortPairs(host, Words{4}, {}, 2));
        QVERIFY_THROWS_EXCEPTION(std::logic_error, sortPairs(host, Words{4}, {}, 33));
        VERIFY_CONTAINS(test::errorOf([] { primitives::requirePositionsFit(1ULL << 32); }), "4,294,967,295");
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        const auto three = stream.zeros<std::uint32_t>(3);
        const auto two = stream.zeros<std::uint32_t>(2);
        QVERIFY_THROWS_EXCEPTION(std::logic_error, exclusiveScan(stream, three, two));
        QVERIFY_THROWS_EXCEPTION(std::logic_error, sortPairs(stream, three, two));
    }
};

SEEDBED_TEST(PrimitiveCasesTest)
#include "primitive_cases_test.moc"
