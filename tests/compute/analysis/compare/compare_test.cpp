#include "compute/analysis/compare/compare.h"
#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_metrics.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>

using namespace seedbed;

namespace {

/// A particle of 2 GeV from the beam line. It was found unless it has a reason, or under three layers.
struct Particle {
    std::uint64_t id = 0;
    float eta = 0;
    std::uint32_t layers = 4;
    std::string reason;
};

Outcome outcomeWith(const std::vector<Particle>& particles) {
    const auto each = [&](const auto& valueOf) {
        std::vector<decltype(valueOf(Particle()))> values;
        std::ranges::transform(particles, std::back_inserter(values), valueOf);
        return values;
    };
    const auto all = [&](auto value) { return Column(std::vector(particles.size(), value)); };
    const auto targets = each([](const Particle& one) -> std::uint32_t { return one.layers >= 3; });
    const auto found = each([](const Particle& one) -> std::uint32_t { return one.layers >= 3 && one.reason.empty(); });
    const TruthCounts truth{.eligible = particles.size(),
                            .targets = static_cast<std::uint64_t>(std::ranges::count(targets, 1U)),
                            .found = static_cast<std::uint64_t>(std::ranges::count(found, 1U))};
    Counts counts = byName(truth);
    counts["seeds"] = 0;
    return {.name = "made up",
            .events = 1,
            .metrics = Metrics(jobs::booklet.stages(), counts),
            .particles = {{"event", all(std::uint64_t{7})},
                          {"particle_id", each([](const Particle& one) { return one.id; })},
                          {"pt", all(2.f)},
                          {"eta", each([](const Particle& one) { return one.eta; })},
                          {"charge", all(1.f)},
                          {"vr", all(0.f)},
                          {"layers", each([](const Particle& one) { return one.layers; })},
                          {"target", Column::flags(targets)},
                          {"found", Column::flags(found)},
                          {"reason", Column::text(each([](const Particle& one) { return one.reason; }))}}};
}

constexpr std::uint64_t largestId = UINT64_MAX;

/// The second geometry loses layers in the forward bin.
Comparison twoGeometries() {
    Outcome current = outcomeWith(
        {{1, 0.1f}, {2, 0.2f}, {3, 0.3f, 4, "booklet.min_pt"}, {4, 2.1f, 2}, {largestId, 2.2f, 4, "booklet.min_pt"}});
    current.study.setText("booklet.min_pt", "0.8").setText("booklet.delta_z_max", "300");
    return compare(outcomeWith({{1, 0.1f},
                                {2, 0.2f, 4, "booklet.impact_max"},
                                {3, 0.3f, 4, "booklet.impact_max"},
                                {4, 2.1f, 5},
                                {largestId, 2.2f, 7}}),
                   current);
}

Result smallResult(const std::map<std::string, std::string>& assignments = {}, EventRange events = {0, 2},
                   const Job& job = jobs::booklet) {
    Study study;
    study.setText("input.paths", "example:silicon").setText("example.events", "3").setText("example.particles", "150");
    for (const auto& [key, text] : assignments)
        study.setText(key, text);
    return run({job, study, loadDataset(study), events, job.tablesNamed()}, nullptr);
}

std::string differencesOf(const std::vector<Study>& studies) {
    const auto line = [](const SettingDifference& row) { return row.label + ": " + joined(row.values); };
    return joined(mapped(settingDifferences(studies, jobs::tracks.stages()), line), "; ");
}

bool anyNoteHas(const Comparison& comparison, std::string_view part) {
    return std::ranges::any_of(comparison.notes,
                               [&](const std::string& note) { return note.find(part) != std::string::npos; });
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT
private slots:
    void particlesGainedAndLostCarryTheirReasons() {
        const ParticleChanges changes = twoGeometries().particles.value();
        QCOMPARE(changes.sharedTargets, 5U);
        QCOMPARE(changes.gained.rowCount(), 1U);
        QCOMPARE(changes.gained["particle_id"].integer(0), 2U);
        QCOMPARE(changes.gained["reason"].toText(0), "booklet.impact_max");
        QCOMPARE(changes.lost.rowCount(), 2U);
        QCOMPARE(changes.lost["particle_id"].integer(0), 4U); // it is no longer a target, and still counts
        QCOMPARE(changes.lost["reason"].toText(1), "booklet.min_pt");
    }

    void profilesMatchHandWorkedOnes() {
        const Comparison comparison = twoGeometries();
        QCOMPARE(comparison.efficiencyEta.size(), 2U);
        QCOMPARE(comparison.efficiencyEta[0].reference->value, 1.0 / 3);
        QCOMPARE(comparison.efficiencyEta[0].current->value, 2.0 / 3);
        QCOMPARE(comparison.efficiencyEta[1].current->particles, 1U);
        QCOMPARE(comparison.acceptance[1].low, 2.0);
        QCOMPARE(comparison.acceptance[1].reference->value, 1.0);
        QCOMPARE(comparison.acceptance[1].current->value, 0.5);
        QCOMPARE(comparison.layers[1].reference->interval, (Interval{5, 7})); // 5 and 7 give 6 ± 1
        QCOMPARE(comparison.layers[1].current->value, 3.0);

        QCOMPARE(comparison.losses.size(), 2U);
        const LossChange& slow = comparison.losses[1];
        QCOMPARE(slow.reason, "booklet.min_pt");
        QCOMPARE(slow.reference, 0U);
        QCOMPARE(slow.current, 2U);
        QCOMPARE(slow.againstEta[0].current->value, 1.0 / 3);
        QCOMPARE(slow.againstEta[1].current->value, 1.0);
    }

    void textAndJsonSayTheSame() {
        const std::string text = toText(twoGeometries());
        VERIFY_CONTAINS(text, "−10.0 points");
        VERIFY_CONTAINS(text, "Seed efficiency");
        VERIFY_CONTAINS(text, " 0.5        0.8      booklet.min_pt\n");
        VERIFY_CONTAINS(text, "Of 5 shared targets, 1 gained and 2 lost.");
        VERIFY_CONTAINS(text, "2 to 2.5  100.0% →   0.0%  100.0% →  50.0%    6.00 →   3.00\n");

        const std::string written = toJson(twoGeometries());
        VERIFY_CONTAINS(written, "\"particle_id\": 18446744073709551615");
        const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(written));
        QCOMPARE(json["figures"]["efficiency"]["change"].toDouble(), -0.1);
        QCOMPARE(json["figures"]["found"]["change"].toInt(), -1);
        QCOMPARE(json["settings"]["booklet.min_pt"]["current"].toDouble(), 0.8);
        QCOMPARE(json["settings"]["booklet.delta_z_max"]["reference"].toString(), "inf");
        QCOMPARE(json["particles"]["lost"].toArray().size(), 2);
        QCOMPARE(json["reasons"]["booklet.impact_max"]["reference"].toInt(), 2);
    }

    void aTableOfSettingsDiffersCellByCell() {
        const auto withPasses = [](const char* passes) { return Study().setText("tracks.passes", passes); };
        const Study first = withPasses(R"({min_pt = "x2"}, {min_layers = 4, max_holes = 2})");
        QCOMPARE(differencesOf({first, withPasses(R"({min_pt = "x0.5"}, {max_holes = 2})")}),
                 "Pass 1, Least pT [GeV]: 1, 0.25; Pass 2, Least layers: 4, 3");
        QCOMPARE(differencesOf({first, withPasses(R"({min_pt = "x2"}, {min_layers = 4, max_holes = 1})")
                                           .setText("booklet.min_pt", "1")}),
                 "Least pT [GeV]: 0.5, 1; Pass 2, Most holes in a row: 2, 1");
        QCOMPARE(
            differencesOf({first, withPasses(R"({branches = 0}, {min_pt = "x2"}, {min_layers = 4, max_holes = 2})")}),
            "Passes: 2 rows, 3 rows; Pass 1, Branches: –, 0");
        const auto withLayers = [](const char* rows) { return Study().setText("tracks.layers", rows); };
        VERIFY_CONTAINS(differencesOf({withLayers("{layer_id = 2, material = 0.1}"), withLayers("{layer_id = 2}")}),
                        ", row 1, material: 0.1, –");
    }

    void anotherProgramHasNoCutsToList() {
        const Study own, edited = Study().setText("booklet.min_pt", "0.3").setText("tracks.max_holes", "2");
        const Study theirs = Study(edited).setText("input.tracks", "theirs.csv");
        QCOMPARE(differencesOf({own, theirs}), R"(Tracks from: none, ["theirs.csv"])");
        VERIFY_CONTAINS(differencesOf({theirs, own, edited}), "Least pT [GeV]: –, 0.5, 0.3");
    }

    void peopleSeeNoFigureOfSeedsBesideThoseOfTracks() {
        const Result result = smallResult({{"example.particles", "30"}}, {0, 1}, jobs::tracks);
        const Comparison comparison = compare(outcomeOf(result, "a"), outcomeOf(result, "b"));
        const std::string summary = toText(result.summary), compared = toText(comparison);
        VERIFY_CONTAINS(summary, "tracks match    by double majority\nefficiency      ");
        VERIFY_CONTAINS(compared, "Track efficiency");
        QVERIFY2(!containsAny(summary + compared, {"seeds", "seed efficiency", "Seed", "airs"}),
                 (summary + compared).c_str());
        for (const std::string& json : {toJson(result.summary), toJson(comparison)})
            VERIFY_CONTAINS(json, "\"fake_rate\"");
    }

    void aSmallChangeNeverReadsAsNone() {
        const auto change = [](const char* key, Rate before, Rate after) {
            return changeText({{&metricNamed(key), before}, {&metricNamed(key), after}});
        };
        QCOMPARE(change("efficiency", {5000, 10000}, {5001, 10000}), "+0.01 points");
        QCOMPARE(change("efficiency", {1, 2}, {2, 4}), "no change");
        QCOMPARE(change("efficiency", {}, {2, 4}), "–");
        QCOMPARE(change("seeds", {200, 1}, {150, 1}), "−25.0%");
        QCOMPARE(change("seeds", {0, 1}, {1500, 1}), "+1,500");
    }

    void gainsLessLossesAreTheChangeInFound() {
        const Outcome reference = outcomeOf(smallResult(), "a");
        const Outcome current = outcomeOf(smallResult({{"booklet.min_pt", "1.5"}}), "b");
        const Comparison comparison = compare(reference, current);
        QVERIFY(comparison.particles->lost.rowCount() > 0);
        QCOMPARE(reference.metrics["found"].count() + comparison.particles->gained.rowCount(),
                 current.metrics["found"].count() + comparison.particles->lost.rowCount());
        QCOMPARE(comparison.settings.size(), 1U);
        QVERIFY(anyNoteHas(comparison, "seedbed explain"));
    }

    void anotherSampleSharesIdsButNoParticles() {
        const Comparison comparison =
            compare(outcomeOf(smallResult(), "a"), outcomeOf(smallResult({{"example.seed", "2"}}), "b"));
        QVERIFY(!comparison.particles);
        QVERIFY(anyNoteHas(comparison, "do not share their particles"));
        QVERIFY(!comparison.layers.empty());
    }

    void overlappingRunsShareTheirCommonEvents() {
        const Outcome middle = outcomeOf(smallResult({}, {1, 2}), "b");
        const Outcome whole = outcomeOf(smallResult(), "a");
        const ParticleChanges changes = compare(whole, middle).particles.value();
        QCOMPARE(changes.sharedTargets, middle.metrics["targets"].count());
        QCOMPARE(changes.sharedTargets + changes.unsharedTargets, whole.metrics["targets"].count());
        QCOMPARE(changes.lost.rowCount(), 0U);
    }

    void aResultWithoutSeedsStillCompares() {
        const Comparison comparison =
            compare(outcomeOf(smallResult({}, {0, 2}, jobs::grid), "a"), outcomeOf(smallResult(), "b"));
        QCOMPARE(comparison.metrics.size(), 2U);
        VERIFY_CONTAINS(toText(comparison), "a has no seeds");
    }

    void aFolderReadsBackAsItsResult() {
        const test::Folder folder;
        const Result result = smallResult({{"booklet.impact_max", "1"}});
        saveResult(result, folder.path(), Overwrite::No);
        const Outcome read = readOutcome(folder.path());
        QCOMPARE(read.metrics["efficiency"], result.summary.metrics["efficiency"]);
        QCOMPARE(read.metrics["seeds"], result.summary.metrics["seeds"]);
        QVERIFY(read.study == result.study);
        const Comparison comparison = compare(read, outcomeOf(result, "b"));
        QCOMPARE(comparison.particles->sharedTargets, read.metrics["targets"].count());
        for (const char* name : {"pt", "eta", "layers", "target", "found"})
            COMPARE_TABLES((Table{{name, read.particles[name]}}), (Table{{name, result.tables.at("particles")[name]}}));
    }

    void aDamagedFolderGetsAClearError() {
        const Result result = smallResult();
        const auto errorAfter = [&](const char* file, const std::string& from, const std::string& to) {
            const test::Folder folder;
            saveResult(result, folder.path(), Overwrite::No);
            std::string text = readFile(folder.path() / file);
            folder.write(file, from.empty() ? text.substr(0, text.find('\n') + 1)
                                            : text.replace(text.find(from), from.size(), to));
            return test::errorOf([&] { readOutcome(folder.path()); });
        };
        VERIFY_CONTAINS(errorAfter("summary.json", "\"format\": 1", "\"format\": 2"), "this result has format 2");
        VERIFY_CONTAINS(errorAfter("summary.json", "\"part\": ", "\"part\": 99"), "more than its whole");
        VERIFY_CONTAINS(errorAfter("summary.json", "", ""), "cut short");
        VERIFY_CONTAINS(errorAfter("study.toml", "format = 1", "format = 3"), "this study has format 3");
        VERIFY_CONTAINS(errorAfter("particles.csv", "found", "lost"), "particles.csv:1: there is no column found");
        VERIFY_CONTAINS(errorAfter("particles.csv", "", ""), "the targets here number 0");
        const test::Folder empty;
        VERIFY_CONTAINS(test::errorOf([&] { readOutcome(empty.path()); }), "has no summary.json");
        VERIFY_CONTAINS(test::errorOf([&] { readOutcome(empty.path() / "typo"); }), "typo: this is not a folder");
    }
};

SEEDBED_TEST(CompareTest)
#include "compare_test.moc"
