#include "compute/base/core/files.h"
#include "tests/support/test.h"

namespace seedbed::test {

class CacheFolderTest : public QObject {
    Q_OBJECT

private slots:
    void onlyAnAbsolutePathCounts() {
        const auto folderWith = [](const char* cache, const char* home) {
            qputenv("XDG_CACHE_HOME", cache);
            qputenv("HOME", home);
            return cacheFolder().string();
        };
        QCOMPARE(folderWith("/fast", "/home/ada"), "/fast/seedbed");
        for (const char* relative : {"", "cache", "./cache", "~/.cache"})
            QCOMPARE(folderWith(relative, "/home/ada"), "/home/ada/.cache/seedbed");
        QCOMPARE(folderWith("cache", "ada"), "");
    }
};

SEEDBED_TEST(CacheFolderTest)

} // namespace seedbed::test

#include "cache_folder_test.moc"
