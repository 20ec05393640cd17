#include "compute/analysis/compare/outcome.h"
#include "compute/engine/cluster/merge.h"
#include "compute/engine/cluster/shard_record.h"
#include "compute/engine/results/stored_result.h"
#include "tests/compute/input/loading/loading.h"

namespace seedbed::test {

class StoredRefusalsTest : public QObject {
    Q_OBJECT

    const std::filesystem::path m_stored = sourcePath("tests/compute/engine/results/format-1");

    /// What `use` says of a copy of a stored result, in one file of which `from` has become `to`.
    std::string errorAfter(const std::filesystem::path& file, std::string_view from, std::string_view to,
                           const auto& use) const {
        const Folder copy;
        std::filesystem::copy(m_stored / file.parent_path(), copy.path());
        copy.write(file.filename().string(), replaced(readFile(m_stored / file), from, to));
        return errorOf([&] { use(copy.path()); });
    }

private slots:
    void aResultMustAgreeWithItself() {
        VERIFY_CONTAINS(errorAfter("explain/summary.json", R"("part": 20)", R"("part": 19)", readOutcome),
                        "summary.json: rate_counts contradicts itself");
        VERIFY_CONTAINS(errorAfter("explain/study.toml", "\nbins = 4", "\nbins = 0", readOutcome),
                        "study.toml: grid.bins is out of range");
        VERIFY_CONTAINS(errorAfter("explain/particles.csv", "\n0,2,", "\n0,-2,", readOutcome),
                        "particles.csv:3: particle_id is '-2'");
        VERIFY_CONTAINS(errorAfter("explain/particles.csv", ",11,1,0,", ",11,1,2,", readOutcome),
                        "particles.csv:2: found is above 1");
        const auto plot = [](const std::filesystem::path& folder) {
            efficiencyCurves(*StoredTable::open(folder / "particles.csv"), {}, {});
        };
        VERIFY_CONTAINS(errorAfter("explain/particles.csv", "found", "lost", plot),
                        "particles.csv: the table has lost its column found");
    }

    void aSweepIsNoOneOutcome() {
        VERIFY_CONTAINS(errorOf([&] { readOutcome(m_stored / "sweep"); }), "sweep: this is a sweep");
    }

    void aShardMustAgreeWithItsRecord() {
        VERIFY_CONTAINS(errorAfter("shard/shard.json", R"("shard": 0)", R"("shard": 1)", openShard),
                        "shard.json: the shard is damaged: its fields contradict one another");
        VERIFY_CONTAINS(errorAfter("shard/fold.csv", "\n", "\n\n", openShard),
                        "fold.csv: the shard is damaged: this file has another size");
        const std::filesystem::path shard = m_stored / "shard";
        VERIFY_CONTAINS(errorOf([&] { readSealed(shard, openShard(shard), "hits.csv", {}); }),
                        "shard.json: the shard is damaged: it does not list hits.csv");
        VERIFY_CONTAINS(errorOf([&] { sealOf(shard / "hits.csv", {}); }), "hits.csv: cannot be read");
    }

    void aMergeListsOnlyItsFirstFaults() {
        const Folder out;
        const auto errorMerging = [&](std::size_t count) {
            return errorOf([&] { mergeShards(std::vector(count, m_stored / "absent"), out.path(), Overwrite::No); });
        };
        VERIFY_CONTAINS(errorMerging(0), "There is nothing to merge");
        VERIFY_CONTAINS(errorMerging(23), "folders.\n… and 3 more.");
    }

    void aResultStaysOutOfTheTruthInATwinFolder() {
        const Folder folder;
        const std::filesystem::path hits = folder.write("hits/hits.csv", "x,y,z\n1,2,3\n").parent_path();
        const std::filesystem::path truth = folder.write("truth/truth.csv", "hit_id,particle_id\n0,7\n").parent_path();
        std::filesystem::copy(m_stored / "booklet", folder.path() / "particles");
        QVERIFY(exists(folder.path() / "particles/particles.csv"));
        const Dataset data = loadPath(hits);
        QCOMPARE(data.files.size(), 2U);
        const WriteGuard guard(Study().set(settings::inputPaths, {hits.string()}), data.files);
        VERIFY_CONTAINS(errorOf([&] { guard.requireRoomForResult(truth); }), "truth: this holds the input");
        guard.requireRoomForResult(folder.path() / "particles");
    }

    void aResultNeedsAFolderOfItsOwn() {
        const Folder folder;
        const std::filesystem::path file = folder.write("taken/notes.txt", "mine");
        const auto errorStaging = [](const std::filesystem::path& path) {
            return errorOf([&] { const StagedResult staged(path, Overwrite::No, {}); });
        };
        VERIFY_CONTAINS(errorStaging(file.parent_path()), "taken: the folder is not empty");
        VERIFY_CONTAINS(errorStaging(file), "notes.txt: this is not a folder");
        VERIFY_CONTAINS(errorStaging(file / "out"), "notes.txt/out: the result cannot be written (Not a directory)");
    }
};

SEEDBED_TEST(StoredRefusalsTest)

} // namespace seedbed::test

#include "refusals_test.moc"
