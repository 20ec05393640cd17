#include "compute/analysis/explain/explain_stage.h"
#include "compute/engine/run/suited_study.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/misalign/large_moves.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "tests/compute/stages/misalign/fixtures.h"

#include <numeric>

using namespace seedbed;
using namespace seedbed::test;

namespace {

using LostIds = std::vector<std::uint64_t>;

LostIds lostIn(const Dataset& data, Edits edits, std::size_t event = 0) {
    return unrecordedHitIds(studyWith(edits), data, *data.event(event));
}

std::string firstProblemOf(const Dataset& data, Edits edits) {
    const std::vector<Problem> problems =
        validate(studyWith(edits).setText("input.paths", "hits.csv"), jobs::grid, &data, std::nullopt);
    return problems.empty() ? "" : toText(problems.front());
}

/// Central, fast particles in the silicon example, which cross its ten barrels.
class CentralTracks {
public:
    Pipeline& with(const std::string& sensors) {
        m_pipeline->select(m_data, {0, 1}, Study(m_study).setText("input.sensors", sensors));
        return *m_pipeline;
    }

    Measurement measure(const std::string& sensors, std::string_view metric) {
        return with(sensors).metrics(jobs::tracks)[metric];
    }

    double holesPerTrack(const std::string& sensors) {
        const std::vector<double> holes = with(sensors).table(tables::fittedTracks)["holes"].numbers();
        return std::reduce(holes.begin(), holes.end()) / static_cast<double>(holes.size());
    }

private:
    Study m_given = studyWith({{"input.paths", "example:silicon"},
                               {"example.events", "1"},
                               {"example.particles", "100"},
                               {"example.eta", "-0.5, 0.5"},
                               {"example.pt", "1.5, 10"}});
    std::shared_ptr<const Dataset> m_data = loadDataset(m_given);
    Study m_study = suitedTo(m_given, traitsOf(*m_data));
    std::unique_ptr<Pipeline> m_pipeline = Pipeline::create(nullptr);
};

} // namespace

class SensorsTest : public QObject {
    Q_OBJECT
private slots:
    void aModuleIsOffWithOrWithoutAGeometry() {
        const Dataset named = hitsOnThreeModules();
        Dataset bare = named;
        bare.geometry = nullptr;
        Dataset placed = withoutModuleIds(named);
        const auto idsOf = [&](std::initializer_list<std::size_t> rows) {
            LostIds ids;
            for (const std::size_t row : rows)
                ids.push_back(named.event(0)->hits["hit_id"].integer(row));
            return ids;
        };
        for (const Dataset& data : {named, bare, placed}) {
            QCOMPARE(lostIn(data, {}), LostIds());
            QCOMPARE(lostIn(data, {{"input.sensors", "{volume_id = 1, efficiency = 0}"}}), idsOf({0, 1, 2}));
            QCOMPARE(lostIn(data, {{"input.sensors", "{volume_id = 1, module_id = 5, efficiency = 0}"}}), idsOf({2}));
            QCOMPARE(lostIn(data, {{"input.sensors", "{module_id = 1, efficiency = 0}"}}), idsOf({0, 1, 3}));
        }
    }

    void hitsAreLostAtTheirRateAndStayLost() {
        const Dataset data = loadPath("example:silicon", {{"example.events", "2"}, {"example.particles", "1000"}});
        const double hits = data.events[0].hitCount;
        const LostIds few = lostIn(data, {{"input.efficiency", "0.9"}});
        const LostIds more = lostIn(data, {{"input.efficiency", "0.9"}, {"input.sensors", "{efficiency = 0.5}"}});
        QVERIFY(std::abs(few.size() - 0.1 * hits) < 4 * std::sqrt(0.1 * 0.9 * hits));
        QVERIFY(std::abs(more.size() - 0.55 * hits) < 4 * std::sqrt(0.55 * 0.45 * hits));
        QVERIFY(std::ranges::includes(more, few));
        for (const LostIds& other : {lostIn(data, {{"input.efficiency", "0.9"}, {"input.efficiency_seed", "1"}}),
                                     lostIn(data, {{"input.efficiency", "0.9"}}, 1)}) {
            LostIds common;
            std::ranges::set_intersection(few, other, std::back_inserter(common));
            QVERIFY(common.size() < 0.15 * few.size());
        }
    }

    void aRowThatPicksNothingIsRefused() {
        Dataset data = hitsOnThreeModules();
        const auto problemOf = [&](std::string_view rows) { return firstProblemOf(data, {{"input.sensors", rows}}); };
        QCOMPARE(problemOf("{layer_id = 1, efficiency = 0}"), "");
        VERIFY_CONTAINS(problemOf("{layer_id = 9, efficiency = 0}"),
                        "input.sensors: Row 1: The input has no such layer");
        VERIFY_CONTAINS(problemOf("{efficiency = 1}, {module_id = [5, 6], efficiency = 0}"),
                        "Row 2: The input has no such module");
        VERIFY_CONTAINS(problemOf("{layer_id = 1}"), "no efficiency");
        VERIFY_CONTAINS(problemOf("{efficiency = 95}"), "from 0 to 1");
        data = loadText("x,y,z\n100,0,0\n");
        VERIFY_CONTAINS(problemOf("{module_id = 1, efficiency = 0}"), "name no modules");
    }

    void aSwitchEditsOnlyItsOwnRow() {
        const SensorKey layer{{8, 2}}, module{{8, 2}, 17};
        const SettingRows typed =
            studyWith({{"input.sensors", "{volume_id = 8, efficiency = 0.5}"}})[settings::inputSensors];
        const SettingRows rows = withOwnEfficiency(withOwnEfficiency(typed, layer, 0), module, 0.25);
        QCOMPARE(ownEfficiencyOf(typed, layer), 1.0);
        QCOMPARE(ownEfficiencyOf(rows, layer), 0.0);
        QCOMPARE(ownEfficiencyOf(rows, module), 0.25);
        QCOMPARE(withOwnEfficiency(rows, layer, 0.9).at(1).at("efficiency"), "0.9");
        QCOMPARE(withOwnEfficiency(withOwnEfficiency(rows, layer, 1), module, 1), typed);
    }

    void aLayerThatIsOffCostsNoTargetAndMakesNoHole() {
        CentralTracks tracks;
        const std::string first = "{volume_id = 2, layer_id = 1, efficiency = 0}";
        const std::uint64_t targets = tracks.measure("", "targets").count();
        QCOMPARE(tracks.measure(first, "targets").count(), targets);
        QVERIFY(tracks.measure(first, "matched_targets").count() > 0.97 * targets);
        QVERIFY(tracks.holesPerTrack("{volume_id = 5, layer_id = 2, efficiency = 0}") < 0.05);
        QVERIFY(std::abs(tracks.holesPerTrack("{volume_id = 5, layer_id = 2, efficiency = 0.5}") - 0.5) < 0.2);
    }

    /// Four hits of ten would be too few for the rule `double`.
    void aTrackNeedNotHoldTheHitsThatWereLost() {
        CentralTracks tracks;
        const std::string strips = "{volume_id = [5, 8], efficiency = 0}";
        QVERIFY(tracks.measure(strips, "matched_targets").count() > 0.9 * tracks.measure(strips, "targets").count());
    }

    void explainBlamesTheSensors() {
        CentralTracks tracks;
        Pipeline& pipeline = tracks.with("{volume_id = [2, 5], efficiency = 0}");
        const std::uint64_t targets = pipeline.metrics(jobs::tracks)["targets"].count();
        QVERIFY(targets > 90);
        for (const auto& reasons : {countReasons(lossesOf(pipeline)), countReasons(trackLossesOf(pipeline))}) {
            QCOMPARE(reasons.at(0).reason, "input.sensors");
            QCOMPARE(reasons.at(0).count, targets);
        }
    }

    void aLargeMoveIsPointedToTheDesignPage() {
        const Dataset data = hitsOnThreeModules();
        const std::pair layer{"misalign.where", "volume_id == 1"};
        QCOMPARE(firstProblemOf(data, {layer, {"misalign.offset", "0.5, 0, 0"}}), "");
        QCOMPARE(firstProblemOf(data, {{"misalign.offset", "3, 0, 0"}}), "");
        VERIFY_CONTAINS(firstProblemOf(data, {layer, {"misalign.offset", "3, 0, 0"}}), "Design page");
        VERIFY_CONTAINS(firstProblemOf(data, {{"misalign.shift", "0, 0, 7"}}), "misalign.shift: A move of 7 mm");
        const Folder folder;
        const std::string moves =
            folder.write("moves.csv", "volume_id,layer_id,module_id,shift_w\n1,1,1,-7\n").string();
        VERIFY_CONTAINS(largeMovesWarning(planMisalignment(studyWith({{"misalign.file", moves}}), data)).value_or(""),
                        "misalign.file: A move of 7 mm");
    }
};

SEEDBED_TEST(SensorsTest)
#include "sensors_test.moc"
