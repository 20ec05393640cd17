#include "compute/engine/run/run.h"
#include "compute/engine/run/session.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/validate.h"
#include "compute/pipeline/verify.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/misalign/misalignment.h"
#include "compute/stages/modules/modules_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/support/test.h"

#include <fmt/core.h>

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

    Result go(const Job& job, const Study& study, const Progress& progress = {}) const {
        return run({job, study, m_data, {0, 3}, job.tables(), true}, test::device(), progress);
    }

    std::vector<std::string> problemKeys(const Job& job, const Edits& edits) const {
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
                for (const Job& job : {jobs::grid, jobs::booklet, jobs::fold, jobs::detector})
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
            return std::round(pipeline->table(tables::modules)["shift_x"].number(0));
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
        QCOMPARE(run({jobs::detector, study, loadDataset(study)}, nullptr).summary.metrics["moved_modules"].count(),
                 1U);
        QVERIFY(std::signbit(planMisalignment(study, *loadDataset(study)).transforms[0].rotation[1]));
    }

    void theReferenceSaysThatItVerifiesOnlyItself() {
        const Summary alone = run({jobs::grid, m_study, m_data, {0, 1}, {}, true}, nullptr).summary;
        VERIFY_CONTAINS(alone.warnings.at(0), "compares it only with itself");
        VERIFY_CONTAINS(toText(alone), "only against a second run of the reference");
    }

    void gridAndTruthSettingsHaveAnEffect() {
        const auto outcome = [&](const Edits& edits) {
            const auto pipeline = Pipeline::create(nullptr);
            pipeline->select(m_data, {0, 1}, edited(edited(m_study, {{"grid.z_max", "900"}}), edits));
            const bool ofTruth = edits.empty() || std::string_view(edits[0].first).starts_with("truth");
            return std::pair(pipeline->table(tables::cells), ofTruth ? pipeline->table(tables::particles) : Table());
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

    void anEditRerunsOnlyTheStagesThatReadIt_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("rerun");
        QTest::newRow("a truth cut") << "truth.min_pt" << "0.6" << "truth";
        QTest::newRow("threads") << "booklet.threads" << "16" << "blocks";
        QTest::newRow("rows") << "booklet.first_row" << "1" << "sorting blocks matching truth";
        QTest::newRow("a seeding cut") << "booklet.min_pt" << "2" << "seeding sorting blocks matching truth";
        QTest::newRow("a fold") << "fold.by" << "layer" << "fold";
        QTest::newRow("bins") << "grid.bins" << "2" << "grid owners seeding sorting blocks matching truth fold";
    }

    void anEditRerunsOnlyTheStagesThatReadIt() {
        QFETCH(QString, key);
        QFETCH(QString, value);
        const auto pipeline = Pipeline::create(test::device());
        const auto stagesRunFor = [&](const Study& study) {
            pipeline->select(m_data, {0, 1}, study);
            pipeline->restartTimings();
            pipeline->metrics(jobs::booklet);
            for (const TableId id : jobs::booklet.with(stages::fold).tables())
                pipeline->table(id);
            QStringList names;
            for (const Stage* stage : declaredStages())
                if (msOf(pipeline->timings({stage->id}), stage->timingName()) != 0)
                    names << QString::fromUtf8(stage->id.name);
            return names.join(' ');
        };
        QVERIFY(stagesRunFor(m_study).startsWith("input hits"));
        QTEST(stagesRunFor(Study(m_study).setText(key.toStdString(), value.toStdString())), "rerun");
    }

    void aBranchSharesWhatItsSettingsDoNotReach() {
        const auto pipeline = Pipeline::create(test::device());
        const auto fresh = Pipeline::create(nullptr);
        const Study tight = edited(m_study, {{"booklet.min_pt", "2"}});
        pipeline->select(m_data, {0, 1}, m_study);
        fresh->select(m_data, {0, 1}, tight);
        // The branch is first to ask for the grid, and hands it to the trunk.
        Pipeline& branch = pipeline->branch("tight", tight);
        QCOMPARE(findDifference(branch, *fresh, jobs::booklet), std::nullopt);
        QCOMPARE(gridPlanOf(*pipeline), gridPlanOf(branch));
        QVERIFY(pipeline->metrics(jobs::booklet)["seeds"].count() > branch.metrics(jobs::booklet)["seeds"].count());

        const Edits finer{{"grid.bins", "7"}, {"input.where", "z > 0"}};
        pipeline->select(m_data, {0, 1}, edited(m_study, finer));
        fresh->select(m_data, {0, 1}, edited(tight, finer));
        QCOMPARE(findDifference(pipeline->branch("tight", edited(tight, finer)), *fresh, jobs::booklet), std::nullopt);
    }

    void aStageCannotReadWhatItDoesNotDeclare() {
        const auto pipeline = Pipeline::create(nullptr);
        pipeline->select(m_data, {0, 1}, m_study);
        const auto readLaterStage = [](auto& batch) {
            batch.keep(stages::grid, [&] { return batch.table(tables::seeds); });
        };
        QVERIFY_THROWS_EXCEPTION(std::logic_error, onBatch(*pipeline, readLaterStage));
        QVERIFY(pipeline->table(tables::seeds).rowCount() > 0);
    }

    void everyDeclarationHasItsOwnNames() {
        QCOMPARE(allStages().size(), declaredStages().size());
        for (const Stage* stage : declaredStages())
            for (const StageId read : stage->reads)
                QVERIFY(rankOf(read) < rankOf(stage->id));
        for (const Metric* metric : metricsOf(allStages()))
            QCOMPARE(&metricNamed(metric->key), metric);
        for (const SettingInfo* setting : allSettings())
            QVERIFY2(allStages().contains(setting->stage), std::string(setting->key).c_str());
    }

    void aSessionKeepsItsDataAndItsResults() {
        Session session;
        if (const Device* device = test::device())
            session.useDevices({*device});
        RunRequest request{.job = jobs::booklet, .study = m_study, .events = {0, 3}, .tables = {tables::seeds}};
        QVERIFY(msOf(session.run(request).summary.timingsMs, "grid") > 0);
        const std::shared_ptr<const Dataset> data = session.dataFor(m_study);

        request.study.setText("booklet.min_pt", "0.8");
        const Result again = session.run(request);
        QCOMPARE(session.dataFor(request.study), data);
        QCOMPARE(msOf(again.summary.timingsMs, "grid"), 0.0);
        COMPARE_TABLES(again.tables.at("seeds"), go(jobs::booklet, request.study).tables.at("seeds"));

        request.study.setText("example.particles", "50");
        QVERIFY(session.run(request).summary.metrics["hits"].count() < again.summary.metrics["hits"].count() / 2);
    }

    void aSessionSeesAFileOfMovesRewritten() {
        const test::Folder folder;
        Session session;
        RunRequest request{.job = jobs::grid, .study = m_study, .events = {0, 3}, .tables = {tables::hits}};
        const ModuleKey busiest =
            m_data->geometry->keyOf(std::ranges::max_element(m_data->moduleHits) - m_data->moduleHits.begin());
        const auto hitsShiftedBy = [&](int mm) {
            const std::string moves = fmt::format("volume_id,layer_id,module_id,shift_z\n{},{},{},{}\n",
                                                  busiest.volumeId, busiest.layerId, busiest.moduleId, mm);
            request.study.setText("misalign.file", folder.write("moves.csv", moves).string());
            return session.run(request).tables.at("hits");
        };
        const Table first = hitsShiftedBy(1);
        QVERIFY(firstDifference(hitsShiftedBy(2), first).has_value());
    }

    void verificationSeesADifference() {
        const auto one = Pipeline::create(test::device());
        const auto other = Pipeline::create(nullptr);
        one->select(m_data, {0, 1}, m_study);
        other->select(m_data, {0, 1}, edited(m_study, {{"grid.phi_bins", "127"}, {"booklet.impact_max", "0.01"}}));
        VERIFY_CONTAINS(findDifference(*one, *other, jobs::grid).value_or(""), "in the hits table, row");
        VERIFY_CONTAINS(findDifference(*one, *other, jobs::booklet).value_or(""), "in the seeds table");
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
        for (const TableId id : foldableTables(*m_data))
            QCOMPARE(described(pipeline->table(id).schema()), described(infoOf(id).schema(study, *m_data)));
    }

    void batchesDoNotChangeAResult() {
        for (const char* table : {"hits", "events", "particles", "layers", "modules"}) {
            // So many cells that only one event fits in half of the memory.
            const Study study = edited(m_study, {{"grid.bins", "128"},
                                                 {"grid.phi_bins", "512"},
                                                 {"misalign.tilt", "0, 0, 0.01"},
                                                 {"fold.table", table}});
            for (const Job& job : {jobs::fold, jobs::grid, jobs::booklet, jobs::detector}) {
                if (job != jobs::fold && table != std::string_view("hits"))
                    continue;
                std::vector<std::size_t> done;
                const Result small = go(job, edited(study, {{"run.memory", "24 MiB"}}),
                                        {.listener = [&](std::size_t events, std::size_t) { done.push_back(events); }});
                const Result whole = go(job, study);
                QCOMPARE(done, (std::vector<std::size_t>{0, 1, 2, 3}));
                QCOMPARE(small.summary.difference + whole.summary.difference, "");
                QCOMPARE(small.summary.metrics, whole.summary.metrics);
                for (const TableId id : job.tables())
                    COMPARE_TABLES(small.tables.at(std::string(id.name)), whole.tables.at(std::string(id.name)));
            }
        }
    }

    void aFilterThatKeepsNothingGivesEmptyTables() {
        const Study study = edited(m_study, {{"input.where", "r < 0"}});
        const Result booklet = go(jobs::booklet, study);
        QCOMPARE(booklet.summary.verified, true);
        QCOMPARE(booklet.summary.metrics["hits"].count(), 0U);
        QVERIFY(booklet.summary.metrics["input_hits"].count() > 0 && booklet.summary.metrics["targets"].count() > 0);
        QCOMPARE(booklet.tables.at("seeds").rowCount(), 0U);
        QCOMPARE(go(jobs::fold, study).tables.at("fold")["count()"].integer(0), 0U);
    }

    void aStoppedPipelineWorksAgain() {
        const auto pipeline = Pipeline::create(test::device());
        std::stop_source stop;
        stop.request_stop();
        pipeline->select(m_data, {0, 1}, m_study, stop.get_token());
        QVERIFY_THROWS_EXCEPTION(Cancelled, pipeline->metrics(jobs::grid));
        QVERIFY_THROWS_EXCEPTION(Cancelled, go(jobs::grid, m_study, {.stop = stop.get_token()}));
        pipeline->select(m_data, {0, 1}, m_study);
        QCOMPARE(pipeline->metrics(jobs::grid)["hits"].count(), m_data->events[0].hitCount);
    }

    void aJobIsBlockedOnlyByTheStagesThatItNeeds() {
        using Keys = std::vector<std::string>;
        QCOMPARE(problemKeys(jobs::grid, {{"booklet.min_pt", "-1"}, {"fold.by", "("}}), Keys());
        QCOMPARE(problemKeys(jobs::booklet, {{"grid.bins", "0"}, {"fold.by", "("}}), Keys{"grid.bins"});
        QCOMPARE(problemKeys(jobs::fold, {{"grid.outside", "drop"}, {"fold.table", "events"}}), Keys());
        QCOMPARE(problemKeys(jobs::fold, {{"grid.outside", "drop"}, {"fold.table", "events"}, {"fold.by", "seeds"}}),
                 Keys{"grid.outside"});
        QCOMPARE(problemKeys(jobs::fold, {{"fold.table", "hit"}}), Keys{"fold.table"});
        QCOMPARE(problemKeys(jobs::grid, {{"misalign.where", "nothing > 1"}}), Keys{"misalign.where"});
    }
};

SEEDBED_TEST(PipelineTest)
#include "pipeline_test.moc"
