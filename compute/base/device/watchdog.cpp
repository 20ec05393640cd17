#include "compute/base/device/watchdog.h"

#include <atomic>
#include <future>
#include <thread>
#include <utility>

namespace seedbed {
namespace {

constexpr std::chrono::milliseconds watchdogTick{100};

class Heartbeat final : public DeviceMonitor {
public:
    explicit Heartbeat(std::shared_ptr<DeviceMonitor> next) : m_next(std::move(next)) {}

    void beforeAllocation(std::size_t bytes) override {
        m_heard = true;
        if (m_next)
            m_next->beforeAllocation(bytes);
    }
    void beforeLaunch(std::string_view kernel) override {
        m_heard = true;
        if (m_next)
            m_next->beforeLaunch(kernel);
    }
    /// Since the last call.
    bool wasHeard() { return m_heard.exchange(false); }

private:
    std::shared_ptr<DeviceMonitor> m_next;
    std::atomic<bool> m_heard = false;
};

} // namespace

Watched runWithWatchdog(const DeviceInfo& info, DeviceOptions options, std::function<void(const Device&)> work,
                        std::chrono::milliseconds patience,
                        const std::function<void(std::chrono::milliseconds silence)>& onWait) {
    const auto heartbeat = std::make_shared<Heartbeat>(options.monitor);
    options.monitor = heartbeat;
    std::packaged_task<void()> task(
        [info, opening = std::move(options), job = std::move(work)] { job(Device(info, opening)); });
    std::future<void> outcome = task.get_future();
    std::thread thread(std::move(task));
    // Ticks are counted in place of reading a clock, so that a process which was suspended blames no driver.
    for (std::chrono::milliseconds silence{}; outcome.wait_for(watchdogTick) != std::future_status::ready;) {
        silence = heartbeat->wasHeard() ? std::chrono::milliseconds() : silence + watchdogTick;
        onWait(silence);
        if (silence >= patience) {
            thread.detach();
            return Watched::Hung;
        }
    }
    thread.join();
    outcome.get();
    return Watched::Finished;
}

} // namespace seedbed
