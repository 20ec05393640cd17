// Random combinations of data, settings and strategy, on a device and on the reference. $SEEDBED_STRESS=FIRST:END
// takes the place of the usual few seeds.
#include "compute/base/core/parallel.h"
#include "compute/base/settings/run_settings.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/hits/simulation_stage.h"
#include "compute/stages/seeding/seed_picture.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/track_picture/track_picture.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/stress/random_case.h"
#include "tests/support/test.h"

#include <fmt/core.h>

#include <atomic>
#include <numeric>

namespace seedbed::test::stress {
namespace {

/// A way to use the device. Each costs compiles, so it serves a whole block of seeds.
struct Manner {
    std::vector<std::pair<const char*, const char*>> settings;
    bool posesAsTheOtherKind = false; ///< a CPU as a GPU, or the reverse
    bool keepsToPlainOpenCl = false;
};

constexpr std::uint64_t seedsInManner = 1000;
/// They share a pipeline, so that each finds the last one's bytes in its buffers.
constexpr std::uint64_t seedsInTask = 20;

const std::array<Manner, 5> manners{{{},
                                     {.settings = {{"run.max_groups", "7"}, {"run.memory", "2 GiB"}}},
                                     {.settings = {{"run.work_group", "32"}, {"run.streams", "2"}}},
                                     {.settings = {{"run.work_group", "128"}}, .keepsToPlainOpenCl = true},
                                     {.posesAsTheOtherKind = true}}};

Device openIn(const Manner& manner) {
    DeviceInfo info = device()->info();
    if (manner.posesAsTheOtherKind)
        info.kind = info.prefersSerialLoops() ? DeviceKind::Gpu : DeviceKind::Cpu;
    if (manner.keepsToPlainOpenCl)
        info.hasPtx = info.hasWideAtomics = info.hasDoubles = false;
    Study study;
    for (const auto& [key, text] : manner.settings)
        study.setText(key, text);
    return {info, deviceOptions(study)};
}

/// What a case gave. Some are meant to fail, as when a sum overflows, and must then fail alike.
struct Outcome {
    std::vector<Table> tables;
    Counts counts;
    Picture picture;
    std::vector<std::uint32_t> trackHits;
    std::string error;
};

std::vector<std::uint32_t> trackHitsInShortLaunches(Batch<Host>& batch) {
    return foundTracksOf(batch).hits;
}

/// Small events never fill a launch, or outgrow a list, unless those are made small too.
std::vector<std::uint32_t> trackHitsInShortLaunches(Batch<Stream>& batch) {
    Stream& stream = batch.backend();
    FollowTuning tuning = tuningFor(stream.info()).follow;
    tuning.roomPerLaunch = 100;
    tuning.firstRoom = 4;
    std::vector<Pass> passes = passesOf(batch);
    for (Pass& pass : passes)
        pass.tuning = tuning;
    return stream.download(findTracks(stream, gridOf(batch), batch.data(), trackerOf(batch), passes).hits);
}

Picture pictureOf(Pipeline& pipeline, const Case& drawn) {
    const Viewport viewport{-150, 190, -20, 170, 37, 23};
    if (drawn.job == jobs::tracks) {
        const std::vector<std::uint32_t> strokes(pipeline.counts({stages::following}).at("tracks"), 1);
        const bool isRZ = strokes.size() % 2 == 1;
        return drawTracks(pipeline, {isRZ ? Camera::of(Projection::RZ, viewport) : Camera::turned(-1, 0.3F, viewport),
                                     drawn.data->beam,
                                     {{0xff204060, 0.2F, 1.5F}, {0xffff0000, 0.1F, 1.1F}},
                                     strokes,
                                     0});
    }
    if (drawn.job != jobs::booklet)
        return drawGrid(pipeline, HitView{Projection::RZ, viewport});
    SeedView view{Projection::XY, viewport, drawn.data->beam, {0xff204060, 0xffff0000, 0xff00ff80}};
    view.drawn.resize(pipeline.table(tables::seeds).rowCount());
    std::iota(view.drawn.begin(), view.drawn.end(), 0);
    return drawSeeds(pipeline, view);
}

Outcome outcomeOf(Pipeline& pipeline, const Case& drawn) {
    Outcome outcome;
    pipeline.select(drawn.data, drawn.events, drawn.study);
    outcome.error = errorOf([&] {
        for (const TableId id : drawn.job.tables())
            outcome.tables.push_back(pipeline.table(id));
        outcome.counts = pipeline.counts(drawn.job.stages());
        outcome.counts.erase("strategy");
        outcome.picture = pictureOf(pipeline, drawn);
        if (drawn.job == jobs::tracks)
            outcome.trackHits = onBatch(pipeline, [](auto& batch) { return trackHitsInShortLaunches(batch); });
        if (const std::optional<std::string> difference = stageNamed(stages::simulation).readBack(pipeline))
            throw Error(Failure::Verification, *difference);
    });
    return outcome;
}

std::string differenceOf(const Outcome& actual, const Outcome& expected, const Job& job) {
    if (actual.error != expected.error)
        return fmt::format("the error is '{}', not '{}'", actual.error, expected.error);
    for (std::size_t i = 0; i < std::min(actual.tables.size(), expected.tables.size()); ++i)
        if (const auto difference = firstDifference(actual.tables[i], expected.tables[i]))
            return fmt::format("in the {} table, {}", job.tables()[i].name, *difference);
    if (actual.counts != expected.counts)
        return "the counts differ";
    if (actual.trackHits != expected.trackHits)
        return "the tracks differ in short launches";
    return actual.picture == expected.picture ? "" : "the picture differs";
}

/// Runs cases, and keeps count of what they came to.
struct Tally {
    std::atomic<std::uint64_t> cases = 0;
    std::atomic<std::uint64_t> differences = 0;
    std::atomic<std::uint64_t> refusals = 0;
    std::array<std::atomic<std::uint64_t>, 3> withRows{}; ///< of Grid, Booklet or Tracks, and Fold

    void runCase(std::uint64_t seed, const Device& on, Pipeline& pipeline) {
        const Case drawn = randomCase(seed, on.info());
        const Outcome expected = outcomeOf(*Pipeline::create(nullptr), drawn);
        const std::string difference = differenceOf(outcomeOf(pipeline, drawn), expected, drawn.job);
        ++cases;
        refusals += !expected.error.empty();
        if (expected.error.empty() && expected.tables.at(drawn.job == jobs::grid ? 1 : 0).rowCount() > 0)
            ++withRows.at(drawn.job == jobs::grid ? 0 : drawn.job == jobs::fold ? 2 : 1);
        if (!difference.empty() && ++differences <= 20)
            qWarning("%s", fmt::format("seed {}: {}\n{}", seed, difference, describe(drawn)).c_str());
    }

    void runSeeds(std::uint64_t first, std::uint64_t end) {
        const Device opened = openIn(manners.at(first / seedsInManner % manners.size()));
        parallelFor((end - first + seedsInTask - 1) / seedsInTask, [&](std::size_t task) {
            const std::unique_ptr<Pipeline> pipeline = Pipeline::create(&opened);
            const std::uint64_t own = first + task * seedsInTask;
            for (std::uint64_t seed = own; seed < std::min(own + seedsInTask, end); ++seed)
                runCase(seed, opened, *pipeline);
        });
    }
};

} // namespace

class RandomTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }

    void theDeviceAgreesWithTheReference() {
        const QString range = qEnvironmentVariable("SEEDBED_STRESS", "0:200");
        const std::uint64_t end = range.section(':', 1).toULongLong();
        Tally tally;
        for (std::uint64_t first = range.section(':', 0, 0).toULongLong(); first < end;) {
            const std::uint64_t next = std::min((first / seedsInManner + 1) * seedsInManner, end);
            tally.runSeeds(std::exchange(first, next), next);
        }
        qInfo("%s",
              fmt::format("{} cases on {}: {} gave hits, {} seeds or tracks, {} groups and {} an error; {} differ",
                          tally.cases.load(), device()->info().name, tally.withRows[0].load(), tally.withRows[1].load(),
                          tally.withRows[2].load(), tally.refusals.load(), tally.differences.load())
                  .c_str());
        QVERIFY2(tally.cases > 0, "SEEDBED_STRESS takes FIRST:END, as in 0:10000");
        QCOMPARE(tally.differences.load(), 0U);
        for (const auto& count : tally.withRows)
            QVERIFY2(count >= tally.cases / 100 * 10, "too many cases give nothing to compare");
    }
};

} // namespace seedbed::test::stress

using seedbed::test::stress::RandomTest;
SEEDBED_TEST(RandomTest)
#include "random_test.moc"
