#include "compute/analysis/explain/departure.h"
#include "compute/analysis/explain/explain_stage.h"
#include "compute/analysis/explain/explain_tracks.h"
#include "compute/analysis/explain/mixtures.h"
#include "compute/analysis/explain/run_explain.h"
#include "compute/base/core/rounding.h"
#include "compute/base/core/text.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/tracks/settings.h"
#include "tests/compute/stages/track_truth/scoring.h"
#include "tests/compute/stages/truth/toy_event.h"

#include <nlohmann/json.hpp>

using namespace seedbed;

namespace {

bool isFoundUnder(const test::Tracked& input, const Study& study, ParticleKey particle) {
    input.pipeline->select(input.data, {0, 1}, study);
    const Table particles = input.pipeline->table(tables::trackParticles);
    const auto ids = particles["particle_id"].values<std::uint64_t>();
    return particles["found"].integer(std::ranges::find(ids, particle.id) - ids.begin()) != 0;
}

test::Assigned assignedBy(const QString& edits) {
    test::Assigned assigned{{"tracks.passes", "{}"}};
    for (const QString& edit : edits.split(';'))
        assigned.emplace_back(edit.section('=', 0, 0).toStdString(), edit.section('=', 1).toStdString());
    return assigned;
}

/// Errors so wide that tracks take each other's hits.
const test::Assigned blurred{{"tracks.passes", "{}, {}"},     {"tracks.layers", "{resolution = [20, 100]}"},
                             {"tracks.min_quality", "-1000"}, {"tracks.hole_cost", "30"},
                             {"booklet.impact_max", "30"},    {"booklet.sigma_scattering", "1000"},
                             {"booklet.support_weight", "0"}, {"booklet.seeds_per_middle", "2"},
                             {"truth.min_pt", "0.5"}};

} // namespace

class TrackLossesTest : public QObject {
    Q_OBJECT

    test::Tracked m_input = test::Tracked::silicon(60, 2);

private slots:
    void aRemedyRecoversItsParticle_data() {
        QTest::addColumn<QString>("edits");
        QTest::addColumn<QString>("reason");
        QTest::addColumn<QString>("step");
        QTest::newRow("no seed") << "booklet.min_pt=3" << "booklet.min_pt" << "seeding";
        QTest::newRow("a pass's own cut") << "tracks.passes={impact_max = 0.001}" << "booklet.impact_max" << "seeding";
        QTest::newRow("chi2") << "tracks.max_chi2=0.5" << "tracks.max_chi2" << "following";
        QTest::newRow("window") << "tracks.max_window=0.01" << "tracks.max_window" << "following";
        QTest::newRow("holes") << "tracks.max_holes=0;truth.match=trackml;input.where=volume_id != 5 or layer_id != 2 "
                                  "or z > 400;booklet.r_max=150"
                               << "tracks.max_holes" << "following";
        QTest::newRow("layers") << "tracks.min_layers=30" << "tracks.min_layers" << "quality";
        QTest::newRow("quality") << "tracks.min_quality=500;tracks.passes={}, {}" << "tracks.min_quality" << "quality";
    }

    void aRemedyRecoversItsParticle() {
        QFETCH(const QString, edits);
        QFETCH(const QString, reason);
        QFETCH(const QString, step);
        Pipeline& pipeline = m_input.under(assignedBy(edits), EventRange{0, 1});
        const Study study = pipeline.study();
        std::vector<TrackLoss> losses = trackLossesOf(pipeline);
        const Rate efficiency = pipeline.metrics(jobs::tracks)["track_efficiency"].counts;
        QCOMPARE(losses.size(), efficiency.whole - efficiency.part);
        QVERIFY(!losses.empty());
        QCOMPARE(std::string(countReasons(losses).front().reason), reason.toStdString());
        std::erase_if(losses, [&](const TrackLoss& loss) {
            return loss.cause.reason != reason.toStdString() || loss.remedy.empty();
        });
        QVERIFY(!losses.empty());
        losses.resize(std::min<std::size_t>(losses.size(), 4));
        for (const TrackLoss& loss : losses) {
            QCOMPARE(std::string(nameOf(loss.step)), step.toStdString());
            QCOMPARE(loss.layer.has_value(), loss.step == LostAt::Following);
            QVERIFY2(isFoundUnder(m_input, withRemedy(study, loss.remedy), loss.cause.particle), toText(loss).c_str());
        }
    }

    void namesTheHitAndTheChi2WhereFollowingLeft() {
        const TrackedBatch batch(m_input.under(assignedBy("tracks.max_chi2=0.5")));
        int checked = 0;
        for (const TrackLoss& loss : explainTrackLosses(batch)) {
            if (loss.cause.reason != "tracks.max_chi2" || ++checked > 3)
                continue;
            QVERIFY(loss.chi2 >= 0.5F && loss.cause.limit == 0.5);
            const TrackStory story = explainTrackOf(batch, loss.cause.particle);
            QVERIFY(std::ranges::any_of(story.hits, [&](const TrackStory::Hit& own) {
                return own.hit.id == loss.hitId && own.hit.layer == loss.layer && !own.track;
            }));
        }
        QVERIFY(checked > 3);
    }

    void theCauseIsThatOfThePassThatCanRecoverIt() {
        // The second pass is the later, but following stops it in more ways than a remedy may mend.
        const std::vector<TrackLoss>& losses = trackLossesOf(m_input.under(
            assignedBy("tracks.passes={min_pt = 30}, {max_window = 1e-6, max_chi2 = 1e-6, min_layers = 30, "
                       "min_quality = 500}"),
            EventRange{0, 1}));
        QCOMPARE(std::string(countReasons(losses).front().reason), "booklet.min_pt");
        for (const TrackLoss& loss : losses) {
            if (loss.remedy.empty())
                continue;
            QCOMPARE(loss.pass, loss.remedy.front().pass);
            QCOMPARE(loss.remedy.front().value, withDigits(3, loss.remedy.front().value));
            QVERIFY2(!containsAny(toText(loss), {"_", "booklet."}), toText(loss).c_str());
        }
    }

    void aDeadEndSaysWhatWasNotReached() {
        const std::vector<shared::TrackHit> hits{{.layer = 3, .id = 70}, {.layer = 9, .id = 71}};
        const Pass pass = planPasses(Study()).front();
        const auto textOf = [&](float way, shared::FollowEnd end, float chi2) {
            const SeedTrace trace{
                .followed = {shared::Abandoned},
                .steps = {{.action = shared::TookKnownHit, .way = way, .layer = 3, .hit = 0, .chi2 = chi2},
                          {.action = shared::Ended, .way = way, .layer = 5, .hit = NO_HIT, .end = end}}};
            return toText(findDeparture(trace, hits, std::array{0U, 1U}, pass));
        };
        VERIFY_CONTAINS(textOf(OUTWARD, shared::LostInField, 1), "did not get to layer 5 on the way out.");
        VERIFY_CONTAINS(textOf(OUTWARD, shared::OffItsOwnHits, 1), "not through the hits of its own seed.");
        VERIFY_CONTAINS(textOf(INWARD, shared::OffItsOwnHits, 1), "did not get back to layer 5 on the way in.");
        VERIFY_CONTAINS(textOf(INWARD, shared::MissedTheBeam, 1), "from layer 3 to the beam");
        VERIFY_CONTAINS(textOf(INWARD, shared::OffItsOwnHits, INFINITY), "diverged on its track: hit 70 in layer 3");
    }

    void aRemedyLeavesTheOtherPassesAsTheyWere() {
        Study study;
        study.setText("tracks.min_quality", "-1").setText("tracks.passes", "{min_quality = 8}, {}, {}");
        const auto remedied = [&](std::uint32_t pass, double quality) {
            return withRemedy(study, std::array{PassEdit{pass, &settings::minQuality, quality}});
        };
        const auto withPasses = [&](const char* passes) { return Study(study).setText("tracks.passes", passes); };
        QVERIFY(remedied(0, 2) == withPasses("{min_quality = 2}, {}, {}"));
        QVERIFY(remedied(2, -3.6) ==
                withPasses("{min_quality = 8}, {min_quality = -1}, {}").setText("tracks.min_quality", "-3.6"));
        study.setText("tracks.passes", "{min_quality = 8}, {}");
        QCOMPARE(differingKeys(study, remedied(1, -3.6)), std::vector<std::string>{"tracks.min_quality"});
    }

    void sentencesHaveLabelsUnitsAndFewDigits() {
        QCOMPARE(roundedLooser(settings::deltaRMax, 99.973946), 100);
        QCOMPARE(roundedLooser(settings::deltaRMax, 70.01), 70.1);
        QCOMPARE(roundedLooser(settings::minPt, 0.49996), 0.499);
        QCOMPARE(roundedLooser(settings::vertexZMin, -250.3), -251);
        const TrackLoss poor{
            .cause = {.reason = settings::minQuality.key, .setting = &settings::minQuality, .limit = -1, .value = -3.6},
            .step = LostAt::Quality,
            .pass = 4,
            .remedy = {{1, &settings::deltaRMax, 100, 0.7 * 100.00001}}};
        QCOMPARE(toText(poor), "In pass 5, its track was given a quality of −3.6, below “Least quality”, which is −1. "
                               "The remedy to try is “Largest Δr” 70 mm → 100 mm in pass 2.");
        const TrackLoss beaten{.step = LostAt::Conflict,
                               .pass = 3,
                               .takenBy = 7,
                               .hitsTaken = 1,
                               .hitsOnOtherTracks = 2,
                               .hadCandidate = true,
                               .remedy = poor.remedy};
        QCOMPARE(causeText(beaten),
                 "In pass 4, its track was dropped whole, since track 7 has a better quality and took 1 of its hits. "
                 "Other tracks have 2 more of its hits. The cuts of pass 2 were too tight for it.");
    }

    /// The first particle's track takes an unlabelled hit in place of its third, and has only two that are labelled.
    void aTrackWithTooFewLabelledHitsIsNoRival() {
        test::ToyEvent::Files files = test::ToyEvent{.particles = 8}.files();
        files.truth = test::replaced(test::replaced(files.truth, "\n3,1\n", "\n"), "\n4,1\n", "\n100,1\n");
        files.hits += "100,0,158,900,3\n";
        const test::Folder folder;
        test::writeEvent(folder, files);
        const test::Tracked toy({{"input.paths", folder.path()}, {"truth.check", "false"}, {"tracks.passes", "{}"}});
        Pipeline& pipeline = toy.under();
        const std::vector<TrackLoss>& losses = trackLossesOf(pipeline);
        QCOMPARE(losses.size(), 1U);
        QCOMPARE(losses[0].cause.reason, reasons::unjudged);
        QCOMPARE(pipeline.table(tables::tracks)["match"].toText(losses[0].takenBy.value()), "unknown");
        VERIFY_CONTAINS(toText(losses[0]), "which has 2 of its hits and no other that is labelled");
    }

    void blamesTheFilterForHitsThatItTook() {
        const std::vector<TrackLoss>& losses = trackLossesOf(m_input.under(assignedBy("input.where=r < 80")));
        QCOMPARE(countReasons(losses).front().reason, reasons::filtered);
    }

    void blamesAPassThatLeavesTheEventOut() {
        const std::uint32_t fewer = std::min(m_input.data->events[0].hitCount, m_input.data->events[1].hitCount);
        Pipeline& pipeline = m_input.under(assignedBy(QString("tracks.passes={max_free_hits = %1}").arg(fewer)));
        const std::vector<ReasonCount> reasons = countReasons(trackLossesOf(pipeline));
        QCOMPARE(std::string(reasons.at(0).reason), "tracks.max_free_hits");
        QVERIFY(pipeline.metrics(jobs::tracks)["matched_targets"].count() > 0);
    }

    void namesTheTrackThatTookTheHits() {
        const TrackedBatch batch(m_input.under(blurred));
        int conflicts = 0;
        for (const TrackLoss& loss : explainTrackLosses(batch)) {
            if (loss.takenBy)
                VERIFY_CONTAINS(toText(loss), "rack " + std::to_string(*loss.takenBy));
            if (loss.step != LostAt::Conflict)
                continue;
            conflicts += loss.hitsTaken > 0;
            const TrackStory story = explainTrackOf(batch, loss.cause.particle);
            QCOMPARE(std::ranges::count(story.hits, loss.takenBy, &TrackStory::Hit::track), loss.hitsTaken);
        }
        QVERIFY(conflicts > 0);
    }

    void listsWhatEachFakeMixes() {
        Pipeline& pipeline = m_input.under(blurred);
        const Table tracks = pipeline.table(tables::explainedTracks);
        const std::vector<Mixture> mixtures = mixturesOfFakes(pipeline);
        QCOMPARE(mixtures.size(), pipeline.metrics(jobs::tracks)["track_fake_rate"].counts.part);
        QVERIFY(std::ranges::any_of(mixtures, [](const Mixture& mixture) { return mixture.particles.size() > 1; }));
        for (const auto& [row, particles, noiseHits] : mixtures) {
            std::uint32_t hits = noiseHits;
            for (const Ingredient& particle : particles)
                hits += particle.hits;
            QCOMPARE(hits, tracks["hits"].integer(row));
            QCOMPARE(tracks["match"].toText(row), "fake");
            QVERIFY(!tracks["mixes"].toText(row).empty());
        }
        QCOMPARE(toText(Mixture{0, {{17, 4, 11}, {52, 3, 9}}, 1}), "17: 4 of 11; 52: 3 of 9; noise: 1");
    }

    void neitherTheBatchNorTheDeviceChangesAReason() {
        const std::vector parts{m_input.under(blurred, EventRange{0, 1}).table(tables::explainedTrackParticles),
                                m_input.under(blurred, EventRange{1, 2}).table(tables::explainedTrackParticles)};
        const std::unique_ptr<Pipeline> whole = Pipeline::create(test::device());
        whole->select(m_input.data, {0, 2}, m_input.pipeline->study());
        COMPARE_TABLES(whole->table(tables::explainedTrackParticles), concatenate(parts));
    }

    void aStoryGivesSettingsThatCanBeTyped() {
        Pipeline& pipeline = m_input.under(assignedBy("tracks.min_layers=30"), EventRange{0, 1});
        Study study = pipeline.study();
        const ParticleKey particle = trackLossesOf(pipeline).front().cause.particle;
        const Result result = runExplain({jobs::tracks, study, m_input.data, {0, 2}, jobs::tracks.tablesNamed()},
                                         {particle.event, particle.id}, nullptr);
        QVERIFY(result.tables.at("particles").find("remedy") && result.tables.at("tracks").find("mixes"));
        VERIFY_CONTAINS(toText(result.summary), "The remedy to try is “Least layers” 30 → ");
        VERIFY_CONTAINS(toText(result.summary), "to set          tracks.min_layers=");
        const auto json = nlohmann::json::parse(toJson(result.summary));
        QCOMPARE(json["lost_at"].get<std::string>(), "quality");
        QVERIFY(json["remedy_recovers"].get<bool>());
        QVERIFY(json["reasons"]["tracks.min_layers"].get<int>() > 0);
        for (const auto& [key, text] : json["remedy_settings"].items())
            study.setText(key, text.get<std::string>());
        QVERIFY(isFoundUnder(m_input, study, particle));
    }
};

SEEDBED_TEST(TrackLossesTest)
#include "track_losses_test.moc"
