#include "compute/base/core/files.h"
#include "compute/base/core/parallel.h"
#include "compute/input/loading/column_cache.h"
#include "tests/support/test.h"

#include <atomic>

namespace seedbed {

class CacheTest : public QObject {
    Q_OBJECT

    static void keep(ColumnCache& cache, std::string_view key, std::size_t bytes = 100'000) {
        cache.write(key, 2 * bytes, 2, [&](std::size_t record) { return std::string(bytes, key[0] + record); });
    }

    static std::string keysIn(const ColumnCache& cache, std::string_view candidates) {
        std::string found;
        for (const char key : candidates)
            if (cache.read({&key, 1}, 0))
                found += key;
        return found;
    }

private slots:
    void givesBackEachRecord() {
        const test::Folder folder;
        ColumnCache cache(folder.path() / "new", 1 << 20);
        keep(cache, "a", 3);
        QCOMPARE(cache.read("a", 0).value(), "aaa");
        QCOMPARE(cache.read("a", 1).value(), "bbb");
        QVERIFY(!cache.read("a", 2));
        QVERIFY(!cache.read("b", 0));
    }

    void damageAnywhereIsAMiss() {
        const test::Folder folder;
        ColumnCache cache(folder.path(), 1 << 20);
        keep(cache, "a", 5);
        const std::filesystem::path entry = *std::filesystem::directory_iterator(folder.path());
        const std::string whole = readFile(entry);
        for (std::size_t i = 0; i < whole.size(); ++i) {
            std::string flipped = whole;
            flipped[i] ^= 0x40;
            for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
                writeFile(entry, damaged);
                QVERIFY(!cache.read("a", 0) || !cache.read("a", 1));
                QCOMPARE(cache.read("a", 0).value_or("aaaaa"), "aaaaa");
                QCOMPARE(cache.read("a", 1).value_or("bbbbb"), "bbbbb");
            }
        }
    }

    void aRunKeepsItsFirstEntriesAndPushesOutThoseOfOlderRuns() {
        const test::Folder folder;
        ColumnCache first(folder.path(), 700'000);
        for (const char* key : {"a", "b", "c", "d", "e"})
            keep(first, key);
        QCOMPARE(keysIn(first, "bacde"), "bac");
        ColumnCache second(folder.path(), 700'000);
        keep(second, "x");
        QCOMPARE(keysIn(second, "abcx"), "acx");
    }

    void anUnusableFolderIsNoFault() {
        const test::Folder folder;
        ColumnCache blocked(folder.write("file", "") / "columns", 1 << 20), off(folder.path() / "off", 0);
        keep(blocked, "a");
        keep(off, "a");
        QCOMPARE(keysIn(blocked, "a") + keysIn(off, "a"), "");
        QVERIFY(!exists(folder.path() / "off"));
    }

    void runsThatShareItNeverSeeAPart() {
        const test::Folder folder;
        std::atomic<int> right = 0, wrong = 0;
        parallelFor(200, [&](std::size_t i) {
            ColumnCache cache(folder.path(), 500'000);
            const std::string key(1, static_cast<char>('a' + i % 5));
            keep(cache, key);
            if (const auto record = cache.read(key, 0))
                ++(*record == std::string(100'000, key[0]) ? right : wrong);
        });
        QVERIFY(right > 0);
        QCOMPARE(wrong.load(), 0);
    }
};

SEEDBED_TEST(CacheTest)

} // namespace seedbed

#include "cache_test.moc"
