#include "tests/compute/base/primitives/checks.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

using namespace seedbed;

/// Each primitive equals its reference, on each path. $RC_PARAMS sets another seed or number of trials.
class PrimitivePropertiesTest : public QObject {
    Q_OBJECT

    template <class T>
    static T anyBelow(T end) {
        return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<T>(0, end));
    }

    /// Sizes of every magnitude, often next to a multiple of a tile.
    static std::size_t anyCount() {
        const std::size_t count = anyBelow(std::size_t{2} << anyBelow(16));
        return anyBelow(2) == 0 ? count : roundUp(count + 1, 512) + anyBelow(3) - 1;
    }

    /// Words below 2^`bits`, which may share most of their bits, or already be in order.
    template <class T>
    static std::vector<T> anyWords(unsigned bits = 8 * sizeof(T)) {
        std::vector<T> words = test::randomWords<T>(anyCount(), bits, anyBelow(1U << 30));
        const std::vector<T> masks = test::randomWords<T>(anyBelow(5), bits, anyBelow(1U << 30));
        const bool setsBits = anyBelow(2) == 1;
        for (T& word : words)
            for (const T mask : masks)
                word = setsBits ? word | mask : word & mask;
        if (anyBelow(4) == 3)
            std::sort(words.begin(), words.end());
        return words;
    }

    template <class Difference>
    bool holdsOnEveryPath(const Difference& difference) {
        return std::ranges::all_of(m_paths, [&](test::PrimitivePath& path) {
            return rc::check([&] { RC_ASSERT(difference(path) == std::string()); });
        });
    }

    template <class T>
    bool reduceHolds() {
        return holdsOnEveryPath([](test::PrimitivePath& path) {
            return path.reduceDifference(anyWords<T>(), static_cast<Reduction>(anyBelow(3)));
        });
    }

    template <class Key>
    bool sortHolds() {
        return holdsOnEveryPath([](test::PrimitivePath& path) {
            const unsigned bits = anyBelow(8 * sizeof(Key) + 1);
            const std::vector<Key> keys = anyWords<Key>(bits);
            return path.sortDifference(keys, test::randomWords<std::uint32_t>(anyBelow(2) * keys.size(), 32), bits);
        });
    }

private slots:
    void initTestCase() {
        SKIP_WITHOUT_DEVICE();
        setenv("RC_PARAMS", "seed=20260 max_success=60", 0);
        m_paths = test::shortRunPaths();
    }

    void reduceEqualsReference() {
        QVERIFY(reduceHolds<std::int32_t>());
        QVERIFY(reduceHolds<std::uint32_t>());
        QVERIFY(reduceHolds<std::int64_t>());
        QVERIFY(reduceHolds<std::uint64_t>());
    }

    void scanEqualsReference() {
        QVERIFY(holdsOnEveryPath([](auto& path) { return path.scanDifference(anyWords<std::uint32_t>()); }));
        QVERIFY(holdsOnEveryPath([](auto& path) { return path.scanDifference(anyWords<std::uint64_t>()); }));
    }

    void compactEqualsReference() {
        QVERIFY(holdsOnEveryPath(
            [](auto& path) { return path.compactDifference(anyWords<std::uint32_t>(1U << anyBelow(6))); }));
    }

    void sortEqualsReference() {
        QVERIFY(sortHolds<std::uint32_t>());
        QVERIFY(sortHolds<std::uint64_t>());
    }

private:
    std::list<test::PrimitivePath> m_paths;
};

SEEDBED_TEST(PrimitivePropertiesTest)
#include "primitive_properties_test.moc"
