#include "compute/base/core/machine.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/archives/size_limits.h"
#include "compute/input/archives/unpack.h"
#include "compute/input/tables/entry_table.h"
#include "tests/compute/input/archives/packed.h"
#include "tests/support/test.h"

#include <sys/resource.h>

using namespace seedbed;
using namespace seedbed::test;

class SizeLimitsTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t limit = 1 << 20;

private slots:
    /// The limit is a share of the memory, which is measured once. So the memory need be small only for that moment.
    void initTestCase() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("a sanitizer cannot work within a small address space");
#endif
        std::ignore = controlGroupMemoryLimit(); // grows the heap while it still can
        rlimit usual{};
        getrlimit(RLIMIT_AS, &usual);
        const rlimit small{8 * limit, usual.rlim_max};
        setrlimit(RLIMIT_AS, &small);
        std::ignore = hostMemoryBytes();
        setrlimit(RLIMIT_AS, &usual);
        QCOMPARE(mostFileBytes(), limit);
    }

    void aFileIsMeasuredHoweverItIsPacked() {
        const Folder folder;
        for (const std::string ending : {"", ".gz", ".zst", ".zip"}) {
            const auto errorAt = [&](std::size_t size) {
                const std::string text(size, '1');
                const auto path =
                    folder.write("hits.csv" + ending, ending.empty() ? text : packedAs(ending, {{"hits.csv", text}}));
                return errorOf([&] { readUnpacked(path); });
            };
            QCOMPARE(errorAt(limit), "");
            VERIFY_CONTAINS(errorAt(limit + 1), "hits.csv" + ending + ": holds more than the limit of 1");
        }
    }

    void valuesThatAreRepeatedForEachHitCount() {
        constexpr std::uint32_t hits = limit / sizeof(float) / 2 + 1;
        const EntryTable table{{{"x", std::vector<float>(hits), std::vector{hits}}, {"event", std::vector{7U}}}};
        std::vector<std::string> warnings;
        VERIFY_CONTAINS(errorOf([&] { flattenEntries(table, {}, {"hits.root"}, warnings); }),
                        "hits.root: holds more than the limit");
    }
};

SEEDBED_TEST(SizeLimitsTest)
#include "size_limits_test.moc"
