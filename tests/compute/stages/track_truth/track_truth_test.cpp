#include "compute/pipeline/stage.h"
#include "compute/stages/track_truth/track_curves.h"
#include "compute/stages/track_truth/true_perigee.h"
#include "tests/compute/stages/track_truth/scoring.h"

#include <boost/math/distributions/normal.hpp>

#include <cmath>
#include <map>
#include <numbers>

using namespace seedbed;
using namespace seedbed::test;

namespace {

TrackCurves curvesOf(Pipeline& pipeline) {
    return trackCurves(pipeline.table(tables::tracks), pipeline.table(tables::trackParticles),
                       truthCuts(pipeline.study()));
}

std::string namesAndTypes(const Schema& schema) {
    std::string text;
    for (const Field& field : schema)
        text += field.name + " " + std::to_string(static_cast<int>(field.type)) + (field.mayBeMissing ? "? " : " ");
    return text;
}

} // namespace

class TrackTruthTest : public QObject {
    Q_OBJECT

    Tracked m_silicon = Tracked::silicon(100, 2);

private slots:
    void batchesAddUpToTheSameCountsAndCurves() {
        const Assigned edits{{"truth.min_pt", "0.3"}};
        Counts counts;
        TrackCurves curves;
        for (const EventRange events : {EventRange{1, 2}, EventRange{0, 1}}) {
            addCounts(counts, m_silicon.under(edits, events).counts({stages::truth, stages::trackTruth}));
            addCurves(curves, curvesOf(*m_silicon.pipeline));
        }
        Pipeline& whole = m_silicon.under(edits);
        QVERIFY(counts == whole.counts({stages::truth, stages::trackTruth}));
        QVERIFY(curves == curvesOf(whole));
        const Metrics metrics({stages::trackTruth}, counts);
        QVERIFY(metrics["track_efficiency"].value() > 0.9 && metrics["trackml_score"].value() > 0.9);
        QCOMPARE(curves.overall.fakes, metrics["track_fake_rate"].counts);
        QCOMPARE(curves.overall.residuals[ptParameter].count(), counts["matched_targets"]);
        for (const Distribution& pulls : std::span(curves.overall.pulls).first(ptParameter)) { // which has none
            QCOMPARE(pulls.count(), counts["matched_targets"]);
            QVERIFY(std::abs(pulls.median()) < 0.35 && std::abs(pulls.width() - 1) < 0.35);
        }
    }

    void aTruthSettingFollowsAndFitsNothingAgain() {
        const std::uint64_t targets = m_silicon.under().metrics(jobs::tracks)["matched_targets"].count();
        m_silicon.pipeline->restartTimings();
        Pipeline& edited = m_silicon.under({{"truth.min_pt", "0.5"}, {"truth.match", "lhcb"}});
        QVERIFY(edited.metrics(jobs::tracks)["matched_targets"].count() > targets);
        edited.table(tables::tracks);
        QCOMPARE(edited.timings(upTo({"fitting"}))["tracks"], 0);
        QVERIFY(edited.timings({stages::trackMatching})["tracks"] > 0);
    }

    void tablesHaveTheColumnsThatTheyDeclare() {
        Pipeline& pipeline = m_silicon.under();
        for (const TableId id : {tables::tracks, TableId{stages::trackTruth, "track_particles"}})
            QCOMPARE(namesAndTypes(pipeline.table(id).schema()),
                     namesAndTypes(infoOf(id).schema(pipeline.study(), pipeline.data())));
        QCOMPARE(std::ranges::count(foldableTables(pipeline.data()), tables::particles), 1);
    }

    void aSubmissionListsEveryHitAndScoresAsItsTracks() {
        Pipeline& pipeline = m_silicon.under({{"input.where", "event == 1 and layer != 3"}});
        const Table rows = pipeline.table(tables::submission);
        QCOMPARE(rows.rowCount(), m_silicon.data->events[1].hitCount);
        TracksOfEvent tracks(pipeline.table(tables::tracks).rowCount());
        for (std::size_t row = 0; row < rows.rowCount(); ++row)
            if (const std::uint64_t number = rows["track_id"].integer(row); number != 0)
                tracks.at(number - 1).push_back(rows["hit_id"].integer(row));
        const Scored again = scored(*m_silicon.data, {{}, tracks});
        QCOMPARE(cellsOf(again.tracks["particle_id"]), cellsOf(pipeline.table(tables::tracks)["particle_id"]));
        // The event that is left out is not in the mean.
        QCOMPARE(pipeline.metrics(jobs::tracks)["trackml_score"].value(), 2 * again["trackml_score"].value());
    }

    void veloEventsGiveTheirCategoriesAndTheirRule() {
        const Folder folder;
        const auto path = folder.write("velo_event_0.json", R"({"module_prefix_sum": [0, 1, 2, 3],
            "x": [5, 6, 7], "y": [1, 1, 1], "z": [10, 35, 60], "montecarlo": {
            "description": ["key", "pid", "pt", "eta", "isLong", "hits"],
            "particles": [[9, -11, 500, 3, 0, []], [4, 211, 500, 3, 1, [0, 1, 2]]]}})");
        const Tracked velo({{"input.paths", path.string()}});
        QCOMPARE(velo.study[settings::truthMatch], MatchRule::Lhcb);
        const Table particles = scored(*velo.data, {{}}).particles;
        QCOMPARE(cellsOf(particles["pid"]), "211,-11");
        QCOMPARE(cellsOf(particles["isLong"]), "1,0");
        QCOMPARE(cellsOf(particles["hasUT"]), ",");
        QCOMPARE(namesAndTypes(particles.schema()), namesAndTypes(trackParticlesSchema(*velo.data)));
    }

    /// It turns right on a circle of 100 mm around (103, 0), and is made a quarter turn after its perigee at (3, 0).
    void followsAParticleBackToItsPerigee() {
        Truth truth;
        for (const auto& [name, value] : std::map<std::string, double>{{"vx", 103},
                                                                       {"vy", 100},
                                                                       {"vz", 200},
                                                                       {"phi", 0},
                                                                       {"eta", std::asinh(1)},
                                                                       {"pt", 100 * 2 * 0.000299792458},
                                                                       {"charge", 1}})
            truth.particles.set(name, std::vector{static_cast<float>(value)});
        const auto isAbout = [&](double field, const char* name, double expected) {
            return std::abs(truePerigees(truth, field)[name].number(0) - expected) < 1e-4;
        };
        using std::numbers::pi;
        QVERIFY(isAbout(2, "d0", -3) && isAbout(2, "z0", 200 - 50 * pi) && isAbout(2, "perigee_phi", pi / 2));
        QVERIFY(isAbout(0, "d0", 100) && isAbout(0, "z0", 97) && isAbout(0, "perigee_phi", 0));
        QVERIFY(isAbout(2, "theta", pi / 4) && isAbout(2, "qop", 1 / (0.0599584916 * std::numbers::sqrt2)));
    }

    void aDistributionHasTheWidthOfItsCoreAtAnyScale() {
        for (const double sigma : {3e-6, 1.0, 700.0}) {
            const boost::math::normal normal(0.25 * sigma, sigma);
            Distribution values;
            for (int i = 0; i < 10'000; ++i)
                values.add(static_cast<float>(i < 9'990 ? quantile(normal, (i + 0.5) / 1e4) : 1e30));
            QVERIFY(std::abs(values.width() / sigma - 1) < 0.005);
            QVERIFY(std::abs(values.median() / sigma - 0.25) < 0.005);
            QVERIFY(std::abs(values.countBelow(-0.75 * sigma) - 1587) < 10);
        }
        QVERIFY(std::isnan(Distribution().width()));
    }
};

SEEDBED_TEST(TrackTruthTest)
#include "track_truth_test.moc"
