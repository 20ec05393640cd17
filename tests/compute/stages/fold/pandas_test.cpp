// Folds that join tables, against pandas working on the tables themselves.
#include "compute/base/core/files.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/fold/questions.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/truth/hit_particles.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/compute/stages/fold/folding.h"
#include "tests/support/csv_text.h"
#include "tests/support/python.h"

using namespace seedbed;

class FoldPandasTest : public QObject {
    Q_OBJECT

    const Study m_study = Study()
                              .setText("input.paths", "example:silicon")
                              .setText("example.events", "3")
                              .setText("example.particles", "60");
    const std::shared_ptr<const Dataset> m_data = loadDataset(m_study);

private slots:
    void agreesWithPandasOnAnyDeviceInAnyBatches() {
        const std::map<std::string, Question> folds{
            {"hits", {.by = {"layer"}, .values = {"median(true_pt)", "quantile(z - true_z0, 0.3)", "sum(true_found)"}}},
            {"seeds", {.by = {"bin(true_eta, 8)"}, .values = {"count()", "mean(pt)", "std(pt)", "sum(pt)"}}},
            {"tracks",
             {.by = {"log_bin(true_pt, 4, 0.2, 5)"}, .values = {"core_width(d0 - true_d0)", "std(pt) / mean(pt)"}}},
            {"track_hits", {.by = {"track_hits"}, .values = {"median(pt)", "median(track_chi2)", "median(true_qop)"}}}};
        const test::Folder folder;
        const auto reference = Pipeline::create(nullptr), device = Pipeline::create(test::device());
        for (auto [table, question] : folds) {
            question.table = table;
            Study study = ask(m_study, question);
            study.setText("fold.weight", table == "seeds" ? "true_pt" : "");
            reference->select(m_data, {0, 3}, study);
            const Table whole = foldOf(*reference).table;
            folder.write("fold-" + table + ".csv", toCsv(whole));
            Aggregates merged;
            for (const EventRange batch : {EventRange{2, 3}, EventRange{0, 2}}) {
                device->select(m_data, batch, study);
                merged = merge(merged, *foldPartOf(*device));
            }
            COMPARE_TABLES(finishFold(planFoldJob(study, *m_data).plan, merged).table, whole);
        }
        for (const TableId id :
             {tables::hitsWithParticles, tables::seeds, tables::tracks, tables::trackHits, tables::particles})
            folder.write(std::string(id.name) + ".csv", toCsv(reference->table(id)));
        folder.write("track_particles.csv", toCsv(reference->table(tables::trackParticles)));
        const auto printed =
            test::runPython("/usr/bin/python3", "pandas",
                            readFile(test::sourcePath("tests/compute/stages/fold/joins.py")), folder.path());
        if (!printed)
            QSKIP("there is no Python with pandas");
        QCOMPARE(*printed, "14 columns agree\n");
    }

    void theTruthAnswersTheReadyQuestions() {
        for (const auto& [table, count] : {std::pair(tables::seeds, 3U), {tables::tracks, 8U}, {tables::trackHits, 2U}})
            QCOMPARE(questionsAbout(table.name, reachableColumns(table, m_study, *m_data)).size(), count);
    }

    void layersHaveTheAxisThatTheGridGaveThem() {
        const auto run = Pipeline::create(nullptr);
        for (const std::string axis : {"z", "r"}) {
            run->select(
                m_data, {0, 1},
                ask(m_study, {.table = "layers", .by = {"axis"}, .values = {"count()"}}).setText("grid.axis", axis));
            QCOMPARE(test::cellsOf(foldOf(*run), "axis"), axis);
        }
    }

    void joinsOnlyWhatIsReadAndYieldsToDefines() {
        Study study = ask(m_study, {.table = "hits", .by = {"layer"}, .values = {"count()"}});
        QVERIFY(planFoldJob(study, *m_data).table == tables::hits);
        study.setText("fold.values", "sum(true_pt + true_eta)").setText("define.true_eta", "true_vz");
        std::string joined;
        for (const JoinedColumn& column : planFoldJob(study, *m_data).joined)
            joined += column.source + " ";
        QCOMPARE(joined, "pt vz ");
    }
};

SEEDBED_TEST(FoldPandasTest)
#include "pandas_test.moc"
