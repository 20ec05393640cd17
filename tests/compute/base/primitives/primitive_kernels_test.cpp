#include "tests/compute/base/primitives/checks.h"
#include "tests/support/test.h"

using namespace seedbed;
using test::randomWords;

class PrimitiveKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        SKIP_WITHOUT_DEVICE();
        m_paths = test::shortRunPaths();
    }

    void reduces() {
        for (auto& path : m_paths)
            for (const std::size_t count : {1, 1603}) {
                VERIFY_NO_DIFFERENCE(path.reduceDifference(randomWords<std::int32_t>(count, 32), Reduction::Sum));
                VERIFY_NO_DIFFERENCE(path.reduceDifference(randomWords<std::uint32_t>(count, 32), Reduction::Min));
                VERIFY_NO_DIFFERENCE(path.reduceDifference(randomWords<std::int64_t>(count, 64), Reduction::Max));
            }
    }

    void scans() {
        for (auto& path : m_paths)
            for (const std::size_t count : {1, 34, 1027}) {
                VERIFY_NO_DIFFERENCE(path.scanDifference(randomWords<std::uint32_t>(count, 32)));
                VERIFY_NO_DIFFERENCE(path.scanDifference(randomWords<std::uint64_t>(count, 64)));
            }
    }

    void compacts() {
        for (auto& path : m_paths)
            for (const unsigned bits : {0, 1, 2, 32})
                VERIFY_NO_DIFFERENCE(path.compactDifference(randomWords<std::uint32_t>(1027, bits)));
    }

    void sorts() {
        for (auto& path : m_paths) {
            VERIFY_NO_DIFFERENCE(path.sortDifference(randomWords<std::uint32_t>(1027, 12), {}, 12));
            VERIFY_NO_DIFFERENCE(
                path.sortDifference(randomWords<std::uint64_t>(131, 35), randomWords<std::uint32_t>(131, 32, 2), 40));
        }
    }

private:
    std::list<test::PrimitivePath> m_paths;
};

SEEDBED_TEST(PrimitiveKernelsTest)
#include "primitive_kernels_test.moc"
