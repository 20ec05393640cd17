#include "python/binding/interruptible.h"

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace seedbed::python {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds betweenLooks = 20ms;
constexpr std::chrono::milliseconds patienceAtExit = 5s;

std::atomic<int> callsUnderWay = 0;
std::atomic<std::thread::id> exitingThread;

bool isAbandoned() {
    const std::thread::id exiting = exitingThread;
    return exiting != std::thread::id() && exiting != std::this_thread::get_id();
}

bool endsSoon(const std::future<void>& done, std::stop_source& source) {
    const nanobind::gil_scoped_release others;
    const bool ended = done.wait_for(betweenLooks) == std::future_status::ready;
    if (!isAbandoned())
        return ended;
    source.request_stop();
    done.wait();
    --callsUnderWay;
    for (;;)
        std::this_thread::sleep_for(1h);
}

} // namespace

void runInterruptibly(const std::function<void(const std::stop_token&)>& work) {
    std::stop_source source;
    std::future<void> done = isAbandoned() ? std::async(std::launch::async, [] {})
                                           : std::async(std::launch::async, std::cref(work), source.get_token());
    ++callsUnderWay;
    while (!endsSoon(done, source))
        if (!source.stop_requested() && PyErr_CheckSignals() != 0)
            source.request_stop();
    --callsUnderWay;
    if (source.stop_requested())
        throw nanobind::python_error();
    done.get();
}

void abandonOtherThreads() {
    exitingThread = std::this_thread::get_id();
    const nanobind::gil_scoped_release others;
    for (auto waited = 0ms; callsUnderWay > 0 && waited < patienceAtExit; waited += betweenLooks)
        std::this_thread::sleep_for(betweenLooks);
}

} // namespace seedbed::python
