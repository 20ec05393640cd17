#include "compute/engine/run/run.h"
#include "compute/engine/run/validate.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/schemas.h"
#include "compute/stages/misalign/misalignment.h"
#include "tests/support/test.h"

using namespace seedbed;

class PipelineTest : public QObject {
    Q_OBJECT

    using Edits = std::vector<std::pair<const char*, const char*>>;

    Study m_study =
        edited({}, {{"input.paths", "example:silicon"}, {"example.events", "3"}, {"example.particles", "150"}});
    std::shared_ptr<const Dataset> m_data = loadDataset(m_study);

    static Study edited(Study study, const Edits& edits) {
        for (const auto& [key, text] : edits)
            study.setText(key, text);
        return study;
    }

    Result go(Job job, const Study& study, const Progress& progress = {}) const {
        return run({job, study, m_data, {0, 3}, tablesOf(job), true}, test::device(), progress);
    }

    std::vector<std::string> problemKeys(Job job, const Edits& edits) const {
        std::vector<std::string> keys;
        for (const Problem& problem : validate(edited(m_study, edits), job, m_data.get(), std::nullopt))
            keys.push_back(problem.key);
        return keys;
    }

private slots:
    void anEditedPipelineEqualsAFreshOne() {
        SKIP_WITHOUT_DEVICE();
        const auto kept = Pipeline::create(test::device());
        Study study = m_study;
        EventRange events{0, 1};
        for (const auto& edit : Edits{{"grid.bins", "7"},
                                      {"booklet.min_pt", "0.8"},
                                      {"booklet.threads", "16"},
                                      {"truth.min_pt", "0.6"},
                                      {"fold.table", "seeds"},
                                      {"misalign.shift", "0.2, 0.2, 0"},
                                      {"input.where", "z > 0"},
                                      {"define.far", "r > 100"},
                                      {"fold.table", "modules"},
                                      {"fold.by", "hits"},
                                      {"misalign.shift", "0, 0, 0"}}) {
            study = edited(study, {edit});
            for (int pass = 0; pass < 2; ++pass) {
                events = pass == 0 ? events : EventRange{1 - events.first, 2 - events.first};
                const auto fresh = Pipeline::create(nullptr);
                fresh->select(m_data, events, study);
                kept->select(m_data, events, study);
                for (const Job job : {Job::Grid, Job::Booklet, Job::Fold, Job::Detector})
                    QCOMPARE(findDifference(*kept, *fresh, job).value_or(edit.first), edit.first);
            }
        }
    }

    void aDefineThatSelectsModulesMovesThemAgain() {
        const auto pipeline = Pipeline::create(test::device());
        const auto shiftOfFirstModule = [&](const char* chosen) {
            pipeline->select(
                m_data, {0, 1},
                edited(m_study,
                       {{"misalign.offset", "1, 0, 0"}, {"misalign.where", "chosen"}, {"define.chosen", chosen}}));
            return std::round(pipeline->table(TableId::Modules)["shift_x"].number(0));
        };
        QCOMPARE(shiftOfFirstModule("cz > 99999"), 0);
        QCOMPARE(shiftOfFirstModule("cz < 99999"), 1);
    }

    void aZeroThatChangesItsSignIsNoMove() {
        const test::Folder folder;
        const std::string geometry = folder.write(
            "detectors.csv", "volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,rot_zu,"
                             "rot_zv,rot_zw,module_minhu,module_maxhu,module_hv\n"
                             "1,1,1,0,50,100,1,-0.0,0,0,1,-0.0,0,0,1,5,5,5\n"
                             "1,1,2,0,70,100,1,-0.0,0,0,1,-0.0,0,0,1,5,5,5\n");
        const std::string moves = folder.write("moves.csv", "volume_id,layer_id,module_id,shift_u\n1,1,2,0.05\n");
        const Study study = edited({}, {{"input.paths", geometry.c_str()}, {"misalign.file", moves.c_str()}});
        QCOMPARE(run({Job::Detector, study, loadDataset(study)}, nullptr).summary.detector->movedModules, 1U);
        QVERIFY(std::signbit(planMisalignment(study, *loadDataset(study)).transforms[0].rotation[1]));
    }

    void theReferenceSaysThatItVerifiesOnlyItself() {
        const Summary alone = run({Job::Grid, m_study, m_data, {0, 1}, {}, true}, nullptr).summary;
        VERIFY_CONTAINS(alone.warnings.at(0), "compares it only with itself");
        VERIFY_CONTAINS(toText(alone), "only against a second run of the reference");
    }

    void gridAndTruthSettingsHaveAnEffect() {
        const auto outcome = [&](const Edits& edits) {
            const auto pipeline = Pipeline::create(nullptr);
            pipeline->select(m_data, {0, 1}, edited(edited(m_study, {{"grid.z_max", "900"}}), edits));
            const bool ofTruth = edits.empty() || std::string_view(edits[0].first).starts_with("truth");
            return std::pair(pipeline->table(TableId::Cells), ofTruth ? pipeline->table(TableId::Particles) : Table());
        };
        const auto usual = outcome({});
        for (const auto& edit : Edits{{"grid.bins", "5"},
                                      {"grid.phi_bins", "5"},
                                      {"grid.axis", "r"},
                                      {"grid.z_min", "0"},
                                      {"grid.z_max", "0"},
                                      {"grid.r_min", "99"},
                                      {"grid.r_max", "99"},
                                      {"grid.outside", "drop"}})
            QVERIFY2(firstDifference(outcome({edit}).first, usual.first), edit.first);
        for (const auto& edit : Edits{{"truth.min_pt", "0.3"},
                                      {"truth.max_eta", "0.5"},
                                      {"truth.max_vertex_r", "0.001"},
                                      {"truth.min_layers", "30"}})
            QVERIFY2(firstDifference(outcome({edit}).second, usual.second), edit.first);
    }

    void aLaterStagesEditKeepsTheGrid() {
        const auto pipeline = Pipeline::create(test::device());
        const auto planAfter = [&](const Edits& edits) {
            pipeline->select(m_data, {0, 1}, edited(m_study, edits));
            return pipeline->gridPlan();
        };
        const auto first = planAfter({});
        QCOMPARE(planAfter({{"booklet.min_pt", "2"}, {"fold.by", "layer"}}), first);
        QVERIFY(planAfter({{"grid.bins", "2"}}) != first);
    }

    void verificationSeesADifference() {
        const auto one = Pipeline::create(test::device());
        const auto other = Pipeline::create(nullptr);
        one->select(m_data, {0, 1}, m_study);
        other->select(m_data, {0, 1}, edited(m_study, {{"grid.phi_bins", "127"}, {"booklet.impact_max", "0.01"}}));
        VERIFY_CONTAINS(findDifference(*one, *other, Job::Grid).value_or(""), "in the hits table, row");
        VERIFY_CONTAINS(findDifference(*one, *other, Job::Booklet).value_or(""), "in the seeds table");
    }

    void tablesHaveTheColumnsThatValidationExpects() {
        const Study study = edited(m_study, {{"define.far", "r > 100"}});
        const auto pipeline = Pipeline::create(test::device());
        pipeline->select(m_data, {0, 2}, study);
        const auto described = [](const Schema& schema) {
            QStringList fields;
            for (const Field& field : schema)
                fields << QString("%1 %2 %3")
                              .arg(field.name.c_str())
                              .arg(static_cast<int>(field.type))
                              .arg(field.mayBeMissing);
            return fields;
        };
        for (const TableId id : allTables())
            if (id != TableId::Fold)
                QCOMPARE(described(pipeline->table(id).schema()), described(schemaOf(id, study, *m_data)));
    }

    void batchesDoNotChangeAResult() {
        for (const char* table : {"hits", "events", "particles", "layers", "modules"}) {
            // So many cells that only one event fits in half of the memory.
            const Study study = edited(m_study, {{"grid.bins", "128"},
                                                 {"grid.phi_bins", "512"},
                                                 {"misalign.tilt", "0, 0, 0.01"},
                                                 {"fold.table", table}});
            for (const Job job : {Job::Fold, Job::Grid, Job::Booklet, Job::Detector}) {
                if (job != Job::Fold && table != std::string_view("hits"))
                    continue;
                std::vector<std::size_t> done;
                const Result small = go(job, edited(study, {{"run.memory", "24 MiB"}}),
                                        {.listener = [&](std::size_t events, std::size_t) { done.push_back(events); }});
                const Result whole = go(job, study);
                QCOMPARE(done, (std::vector<std::size_t>{0, 1, 2, 3}));
                QCOMPARE(small.summary.difference + whole.summary.difference, "");
                QCOMPARE(small.summary.booklet, whole.summary.booklet);
                for (const TableId id : tablesOf(job))
                    COMPARE_TABLES(small.tables.at(id), whole.tables.at(id));
            }
        }
    }

    void aFilterThatKeepsNothingGivesEmptyTables() {
        const Study study = edited(m_study, {{"input.where", "r < 0"}});
        const Result booklet = go(Job::Booklet, study);
        QCOMPARE(booklet.summary.verified, true);
        QCOMPARE(booklet.summary.grid.hits, 0U);
        QVERIFY(booklet.summary.grid.inputHits > 0 && booklet.summary.booklet->truth->targets > 0);
        QCOMPARE(booklet.tables.at(TableId::Seeds).rowCount(), 0U);
        QCOMPARE(go(Job::Fold, study).tables.at(TableId::Fold)["count()"].integer(0), 0U);
    }

    void aStoppedPipelineWorksAgain() {
        const auto pipeline = Pipeline::create(test::device());
        std::stop_source stop;
        stop.request_stop();
        pipeline->select(m_data, {0, 1}, m_study, stop.get_token());
        QVERIFY_THROWS_EXCEPTION(Cancelled, pipeline->gridFigures());
        QVERIFY_THROWS_EXCEPTION(Cancelled, go(Job::Grid, m_study, {.stop = stop.get_token()}));
        pipeline->select(m_data, {0, 1}, m_study);
        QCOMPARE(pipeline->gridFigures().hits, m_data->events[0].hitCount);
    }

    void aJobIsBlockedOnlyByTheStagesThatItNeeds() {
        using Keys = std::vector<std::string>;
        QCOMPARE(problemKeys(Job::Grid, {{"booklet.min_pt", "-1"}, {"fold.by", "("}}), Keys());
        QCOMPARE(problemKeys(Job::Booklet, {{"grid.bins", "0"}, {"fold.by", "("}}), Keys{"grid.bins"});
        QCOMPARE(problemKeys(Job::Fold, {{"grid.outside", "drop"}, {"fold.table", "events"}}), Keys());
        QCOMPARE(problemKeys(Job::Fold, {{"grid.outside", "drop"}, {"fold.table", "events"}, {"fold.by", "seeds"}}),
                 Keys{"grid.outside"});
        QCOMPARE(problemKeys(Job::Fold, {{"fold.table", "hit"}}), Keys{"fold.table"});
        QCOMPARE(problemKeys(Job::Grid, {{"misalign.where", "nothing > 1"}}), Keys{"misalign.where"});
    }
};

SEEDBED_TEST(PipelineTest)
#include "pipeline_test.moc"
