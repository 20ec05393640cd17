// What users stored with a release must open in every later one. The files in format-1 and format-2
// never change.
#include "compute/analysis/compare/outcome.h"
#include "compute/analysis/tune/record.h"
#include "compute/base/core/files.h"
#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/cluster/merge.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/support/csv_text.h"
#include "tests/support/test.h"

#include <sstream>

namespace seedbed {

class FormatsTest : public QObject {
    Q_OBJECT

    const std::filesystem::path m_stored = test::sourcePath("tests/compute/engine/results/format-1");
    const std::filesystem::path m_second = m_stored.parent_path() / "format-2";

private slots:
    void aStudyOpensWithItsSettings() {
        Study study;
        applyStudyFile(study, m_stored / "study.toml");
        // The list beside it has the settings that were changed, as --set takes them.
        std::istringstream expected(readFile(m_stored / "study.expected"));
        std::size_t count = 0;
        for (std::string key, value; std::getline(expected, key, '=') && std::getline(expected, value); ++count)
            QVERIFY2(study.value(key) == parseValue(key, value), key.c_str());
        QCOMPARE(count, 19U);
        QCOMPARE(loadDataset(study)->events.size(), 2U);
    }

    void eachResultOpensWhole() {
        for (const std::filesystem::path& folder :
             {m_stored / "grid", m_stored / "booklet", m_stored / "explain", m_stored / "fold", m_stored / "sweep",
              m_stored / "shard", m_second / "tracks", m_second / "fold", m_second / "tune"}) {
            const StoredResult result = openResultFolder(folder);
            QCOMPARE(result.command, folder.filename() == "shard" ? "fold" : folder.filename().string());
            for (const auto& entry : std::filesystem::directory_iterator(folder)) {
                const std::filesystem::path& file = entry.path();
                if (file.extension() != ".csv")
                    continue;
                const StoredTable& table = *result.tables.at(file.stem());
                QCOMPARE(toCsv(table.read(0, table.rowCount())), readFile(file));
            }
            if (result.command == "fold")
                QCOMPARE(toCsv(result.fold->table), readFile(folder / "fold.csv"));
        }
        const Outcome outcome = readOutcome(m_stored / "explain");
        QVERIFY(outcome.metrics["found"].count() > 0);
        QVERIFY(outcome.particles.rowCount() >= outcome.metrics["targets"].count());
    }

    void aResultsStudyGivesItsTablesAgain() {
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::fold}) {
            const StoredResult stored = openResultFolder(m_stored / job.name);
            const Result again =
                run({job, stored.study, loadDataset(stored.study), {0, 2}, job.tablesNamed()}, nullptr);
            for (const auto& [name, table] : again.tables) {
                const StoredTable& before = *stored.tables.at(name);
                const Table kept = before.read(0, before.rowCount());
                Table known; // a later version may have more columns
                for (const std::string& column : before.names()) {
                    // In these files, the seeds' parameters are those of a chord and not yet the helix's.
                    const bool isParameter = column == "eta" || column == "phi" || column == "d0" || column == "z0";
                    known.set(column, name == "seeds" && isParameter ? kept[column] : table[column]);
                }
                QCOMPARE(toCsv(known), readFile(stored.folder / tableFileName(name)));
            }
        }
    }

    void aShardMerges() {
        const test::Folder out;
        const Result merged = mergeShards(std::array{m_stored / "shard"}, out.path(), Overwrite::No, {});
        QCOMPARE(toCsv(merged.fold->table), readFile(m_stored / "fold" / "fold.csv"));
    }

    void bookletShardsMerge() {
        const test::Folder out;
        const std::array shards{m_stored / "booklet-shard-0", m_stored / "booklet-shard-1"};
        const Result merged = mergeShards(shards, out.path(), Overwrite::No, {});
        const Metrics whole = openResultFolder(m_stored / "booklet").metrics;
        const Metrics summed = merged.summary.metrics;
        QVERIFY(whole["found"].count() > 0);
        QCOMPARE(summed["efficiency"].counts, whole["efficiency"].counts);
        QCOMPARE(summed["efficiency"].range, whole["efficiency"].range);
        QCOMPARE(summed["duplicate_rate"].counts, whole["duplicate_rate"].counts);
        QCOMPARE(merged.summary.metrics["layers"].count(), 38U);
        QCOMPARE(merged.summary.inputs.size(), 6U);
        VERIFY_CONTAINS(toText(merged.summary), "targets         charged, pT ≥ 0.2 GeV");
        for (const char* name : {"seeds.csv", "particles.csv", "blocks.csv"})
            QCOMPARE(readFile(out.path() / name), readFile(m_stored / "booklet" / name));
    }

    void aStudyOpensWithItsScenarios() {
        Study study;
        applyStudyFile(study, m_second / "study.toml");
        const std::vector<Scenario> expected{
            {"first layer out", Study(study).setText("example.layers.1.r", "40")},
            {"tight", Study(study).setText("booklet.min_pt", "2").reset("input.where")}};
        QVERIFY(study.isGiven("input.where"));
        QVERIFY(readScenarios(m_second / "study.toml", study) == expected);
    }

    void shardsOfFormat2Merge() {
        for (const std::string job : {"tracks", "fold"}) {
            const test::Folder out;
            const Result merged = mergeShards(std::array{m_second / (job + "-shards")}, out.path(), Overwrite::No, {});
            const StoredResult whole = openResultFolder(m_second / job);
            QCOMPARE(merged.summary.metrics["hits"].count(), 34U);
            QCOMPARE(whole.tables.size(), job == "fold" ? 1U : 3U);
            for (const auto& [name, table] : whole.tables)
                QCOMPARE(readFile(out.path() / tableFileName(name)), readFile(whole.folder / tableFileName(name)));
        }
    }

    void aTunesHistoryOpens() {
        const TuneHistory history = loadTuneHistory(m_second / "tune", products::seeds);
        QCOMPARE(history.trials.size(), 2U);
        QCOMPARE(history.start.outcome.score.value().metrics["seeds"].count(), 32U);
        QCOMPARE(history.trials.back().outcome.score.value().metrics["seeds"].count(), 16U);
    }
};

SEEDBED_TEST(FormatsTest)

} // namespace seedbed

#include "formats_test.moc"
