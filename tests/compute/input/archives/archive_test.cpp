#include "compute/base/core/parallel.h"
#include "compute/input/archives/archive.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/archives/unpack.h"
#include "compute/input/discovery/input_files.h"
#include "tests/compute/input/archives/packed.h"
#include "tests/compute/input/loading/loading.h"

#include <fmt/core.h>

#include <fstream>
#include <random>

using namespace seedbed;
using namespace seedbed::test;

namespace {

constexpr std::array archiveEndings{".zip", ".tar", ".tar.gz", ".tgz", ".tar.zst", ".tar.xz", ".tar.bz2"};
constexpr const char* twoPackedHits = "hit_id,x,y,z\n1,10,0,5\n2,20,0,6\n";

/// Files of random digits, in no order.
PackedFiles shuffledFiles(std::size_t count, std::size_t size) {
    std::mt19937 random(7);
    PackedFiles files;
    for (std::size_t i = 0; i < count; ++i) {
        std::string digits(size, '0');
        std::ranges::generate(digits, [&] { return '0' + random() % 10; });
        files.emplace_back(fmt::format("{:05}.csv", i), std::move(digits));
    }
    std::ranges::shuffle(files, random);
    return files;
}

std::uint64_t bytesReadByProcess() {
    std::string label;
    std::uint64_t bytes = 0;
    std::ifstream("/proc/self/io") >> label >> bytes;
    return bytes;
}

} // namespace

class ArchiveTest : public QObject {
    Q_OBJECT
private slots:
    void readsEveryKindInPlace() {
        const PackedFiles files{{"./run 1/données/event2-hits.csv.gz", packedAs(".gz", {{"", twoPackedHits}})},
                                {"run 1/données/event2-truth.csv", "hit_id,particle_id\n1,7\n2,7\n"},
                                {"run 1/données/._event2-hits.csv", "\5\26\7"},
                                {"__MACOSX/run 1/event9-hits.csv", "\5\26\7"},
                                {"run 1/event1-hits.csv.zst", packedAs(".zst", {{"", "hit_id,x,y,z\n4,1,2,3\n"}})},
                                {"run 1/README.md", ""}};
        for (const std::string ending : archiveEndings) {
            const Folder folder;
            const std::filesystem::path path = folder.write("my data" + ending, packedAs(ending, files));
            const Dataset data = loadPath(path);
            QCOMPARE(data.events.size(), 2U);
            QCOMPARE(spelled(data.event(0)->hits["z"]), "3");
            QCOMPARE(spelled(data.event(1)->hits["z"]), "5 6");
            QCOMPARE(spelled(data.event(1)->truth->particles["particle_id"]), "7");
            QCOMPARE(loadPath(folder.path()).events.size(), 2U);
            QCOMPARE(loadPath(path / "run 1/données/").events.size(), 1U);
            QVERIFY(loadPath(path / "run 1/données/event2-hits.csv.gz").events[0].hasTruth);
            VERIFY_CONTAINS(errorOf([&] { loadPath(path / "run 2"); }), "run 2: ");
            QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
        }
    }

    void findsAGeometryInAnArchive() {
        const std::string modules = "volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,"
                                    "rot_zu,rot_zv,rot_zw,module_minhu,module_maxhu,module_hv\n"
                                    "1,2,3,10,0,0,0,0,1,1,0,0,0,1,0,5,5,5\n";
        const std::string hits = "x,y,z,volume_id,layer_id,module_id\n10,1,1,1,2,3\n";
        const Folder folder;
        const auto both =
            folder.write("both.tgz", packedAs(".tgz", {{"a/detectors.csv", modules}, {"a/hits.csv", hits}}));
        QCOMPARE(loadPath(both).moduleHits, std::vector<std::uint64_t>{1});
        const std::string alone = folder.write("detectors.zip", packedAs(".zip", {{"detectors.csv", modules}}));
        QCOMPARE(loadPath(folder.write("hits.csv", hits), {{"input.detector", alone}}).moduleHits.size(), 1U);
    }

    void leavesAnArchiveBesideItsFilesUnread() {
        const std::string packed = packedAs(".zip", {{"train/event1-hits.csv", twoPackedHits}});
        const Dataset data = loadFiles({{"train.zip", packed}, {"train/event1-hits.csv", twoPackedHits}});
        QCOMPARE(data.events.size(), 1U);
        VERIFY_CONTAINS(warningsOf(data), "Did not read 1 archive");
    }

    void namesTheMemberAtFault() {
        const std::string packed =
            packedAs(".zip", {{"a/event1-hits.csv", twoPackedHits}, {"a/event2-hits.csv", "x,y,z\n1,2,3\n1,2,no\n"}});
        VERIFY_CONTAINS(errorLoadingFiles({{"data.zip", packed}}), "data.zip/a/event2-hits.csv:3: ");
        const Dataset data =
            loadFiles({{"data.zip", packed}, {"cut.zip", packed.substr(0, 99)}}, {{"input.skip_bad", "true"}});
        QCOMPARE(data.events.size(), 1U);
        QCOMPARE(data.skipped.size(), 2U);
    }

    void aFileInAnArchiveMustBeNamedRightly() {
        const Folder folder;
        const auto path = folder.write("two.zip", packedAs(".zip", {{"a.csv", "1"}, {"b.csv", "2"}}));
        VERIFY_CONTAINS(errorOf([&] { readInput(path); }), "two.zip: is an archive of 2 files, where one is needed");
        VERIFY_CONTAINS(errorOf([&] { readInput(path / "c.csv"); }),
                        "two.zip/c.csv: there is no such file in the archive");
    }

    void refusesDamage() {
        const PackedFiles files = shuffledFiles(3, 1024);
        for (const std::string ending : archiveEndings) {
            const std::string packed = packedAs(ending, files);
            // A third of the plain tar's files is a cut between two of them.
            for (const std::size_t size : {std::size_t{1536}, packed.size() * 2 / 3})
                VERIFY_CONTAINS(
                    errorLoadingFiles({{"cut" + ending, packed.substr(0, std::min(size, packed.size() - 9))}}),
                    "cut" + ending + ": is damaged or incomplete");
            VERIFY_CONTAINS(errorLoadingFiles({{"page" + ending, "<html>Not found</html>"}}), "whatever its name says");
        }
        for (const auto& [ending, options] : {std::pair{".zip", ""}, {".zip", "compression=store"}, {".tgz", ""}}) {
            std::string packed = packedAs(ending, {{"hits.csv", files[0].second}}, options);
            packed[packed.size() / 2] ^= 1;
            VERIFY_CONTAINS(errorLoadingFiles({{std::string("flipped") + ending, packed}}), "is damaged");
        }
    }

    void readsOneFileInEveryCompression() {
        const Folder folder;
        for (const std::string ending : {".gz", ".zst", ".xz", ".bz2"}) {
            const std::string name = "hits.csv" + ending, packed = packedAs(ending, {{"", twoPackedHits}});
            QCOMPARE(readUnpacked(folder.write(name, packed + packed)).bytes,
                     std::string(twoPackedHits) + twoPackedHits);
            QCOMPARE(errorLoadingFiles({{name, packed}}), "");
            const std::string error = errorLoadingFiles({{name, packed.substr(0, packed.size() - 3)}});
            VERIFY_CONTAINS(error, name + ": is ");
            VERIFY_CONTAINS(error, "damaged or incomplete");
        }
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv.zst", packedAs(".zst", {{"", ""}})}}), "hits.csv.zst: is empty");
    }

    void refusesInputPastItsLimits() {
        const PackedFiles blank{{"hits.csv", std::string(65 << 20, '\n')}};
        for (const std::string ending : {".zip", ".tgz", ".tar.zst", ".zst"})
            VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv" + ending, packedAs(ending, blank)}}),
                            "unpacks to more than the limit");
        std::string nested = packedAs(".zip", {{"hits.csv", twoPackedHits}});
        for (int depth = 1; depth < deepestArchive; ++depth)
            nested = packedAs(".zip", {{"inner.zip", nested}});
        QCOMPARE(loadFiles({{"deep.zip", nested}}).events.size(), 1U);
        VERIFY_CONTAINS(errorLoadingFiles({{"deep.tgz", packedAs(".tgz", {{"inner.zip", nested}})}}),
                        "past the limit of 3 archives");
    }

    void readsManyMembersWithoutGoingOverTheFileForEach() {
        PackedFiles files = shuffledFiles(100, 80000);
        for (const std::string ending : {".zip", ".tar", ".tgz", ".tar.zst"}) {
            const Folder folder;
            const auto path = folder.write("many" + ending, packedAs(ending, files, "compression-level=1"));
            const std::uint64_t before = bytesReadByProcess();
            std::vector<std::string> read(2 * files.size());
            parallelFor(read.size(),
                        [&](std::size_t i) { read[i] = readInput(path / files[i * 37 % files.size()].first); });
            QVERIFY(bytesReadByProcess() - before < 6 * std::filesystem::file_size(path));
            for (std::size_t i = 0; i < read.size(); ++i)
                QVERIFY(read[i] == files[i * 37 % files.size()].second);
        }
    }

    void readsAZstdTarInBatchesWhenItIsTooLargeToHold() {
        PackedFiles files = shuffledFiles(40, 1000);
        for (const bool inOrder : {false, true}) {
            if (inOrder)
                std::ranges::sort(files);
            const std::unique_ptr<Archive> tar = openTar(OpenFile::holding(packedAs(".tar.zst", files), "big"), 5000);
            QCOMPARE(tar->mostBytesKept(), 10000U);
            QCOMPARE(tar->warning().empty(), inOrder);
            for (const auto& [name, bytes] : files)
                QVERIFY(tar->read(tar->members().at(name), {name}) == bytes);
        }
    }

    void noticesThatAnArchiveHasChanged() {
        const Folder folder;
        const auto member = folder.write("a.tgz", packedAs(".tgz", {{"b/hits.csv", "old"}})) / "b/hits.csv";
        const std::string stamp = stampOf(member);
        QCOMPARE(readInput(member), "old");
        QCOMPARE(stampOf(folder.path() / "a.tgz"), stamp);
        folder.write("a.tgz", packedAs(".tgz", {{"b/hits.csv", "the new one"}}));
        QVERIFY(stampOf(member) != stamp);
        QCOMPARE(readInput(member), "the new one");
        QCOMPARE(stampOf(folder.path() / "absent"), "");
    }
};

SEEDBED_TEST(ArchiveTest)
#include "archive_test.moc"
