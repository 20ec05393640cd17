#include "compute/base/device/self_test_results.h"
#include "compute/engine/run/self_test.h"
#include "tests/support/test.h"

#include <atomic>
#include <thread>

namespace seedbed::test {

class SelfTestTest : public QObject {
    Q_OBJECT

    /// Acts in the driver's place at the first allocation, before anything is compiled.
    struct Driver : DeviceMonitor {
        explicit Driver(std::function<void()> act) : action(std::move(act)) {}
        void beforeAllocation(std::size_t) override {
            ++calls;
            action();
        }

        std::function<void()> action;
        std::atomic<int> calls = 0;
    };

    std::optional<Folder> m_cache;

    static const DeviceInfo& info() { return device()->info(); }
    SelfTestResults stored() const { return {info(), m_cache->path()}; }

    std::string failureWith(const std::shared_ptr<Driver>& driver, SelfTestOptions options = {}) const {
        options.cache = m_cache->path();
        options.monitor = driver;
        return findSelfTestFailure(info(), {"misalignment"}, options).value_or("");
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }

    void init() {
        // Fresh verdicts, but the kernels that are already compiled.
        std::filesystem::create_directories(deviceCacheFolder() / "kernels");
        create_directory_symlink(deviceCacheFolder() / "kernels", m_cache.emplace().path() / "kernels");
    }

    void aSoundDevicePassesOnceForAll() {
        const auto driver = std::make_shared<Driver>([] {});
        const SelfTestOptions options{.cache = m_cache->path(), .monitor = driver};
        const std::vector<std::string_view> names = selfTestsInOrder();
        const SelfTests all(names.begin(), names.end());
        QCOMPARE(findSelfTestFailure(info(), all, options).value_or(""), "");
        QVERIFY(driver->calls.exchange(0) > 0);
        QCOMPARE(findSelfTestFailure(info(), all, options).value_or(""), "");
        QCOMPARE(driver->calls, 0);
    }

    void aVerdictIsForOneDeviceAndDriver() {
        stored().storePass("grid");
        QVERIFY(stored().hasPassed("grid") && !stored().hasPassed("fold"));
        for (std::string DeviceInfo::* field : {&DeviceInfo::name, &DeviceInfo::driver}) {
            DeviceInfo other = info();
            other.*field += "2";
            QVERIFY(!SelfTestResults(other, m_cache->path()).hasPassed("grid"));
        }
    }

    void aFullDeviceIsTriedAgainNextTime() {
        const auto full = std::make_shared<Driver>([] { throw DeviceError(DeviceFault::OutOfMemory, "It is full."); });
        for (int start = 0; start < 3; ++start)
            VERIFY_CONTAINS(failureWith(full), "It is full");
        QCOMPARE(full->calls, 3);
        QVERIFY(!stored().failure());
    }

    void aStoppedTestBlamesNobody() {
        for (int start = 0; start < 3; ++start) {
            std::stop_source source;
            const auto driver = std::make_shared<Driver>([&] { source.request_stop(); });
            QVERIFY_THROWS_EXCEPTION(Cancelled, failureWith(driver, {.stop = source.get_token()}));
        }
        QVERIFY(!stored().failure());
    }

    void aDriverThatHangsIsGivenUp() {
        const auto hanging = std::make_shared<Driver>([] { std::this_thread::sleep_for(std::chrono::hours(24)); });
        const SelfTestOptions impatient{.patience = std::chrono::milliseconds(300)};
        for (int start = 0; start < 2; ++start)
            VERIFY_CONTAINS(failureWith(hanging, impatient), "it stopped answering");
        VERIFY_CONTAINS(failureWith(hanging, impatient), "crashed or hung");
        QVERIFY(stored().failure());
        // The abandoned threads must be asleep before the process ends.
        QTRY_COMPARE_WITH_TIMEOUT(hanging->calls, 2, 120'000);
    }
};

SEEDBED_TEST(SelfTestTest)

} // namespace seedbed::test

#include "self_test_test.moc"
