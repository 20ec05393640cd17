#include "app/interruption.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace seedbed::app {
namespace {

constexpr std::chrono::milliseconds timeToUnwind{800};

std::atomic<int> caughtSignal = SIGINT;
sem_t signalCame;

std::stop_source& stopSource() {
    static std::stop_source source;
    return source;
}

/// Requesting a stop runs callbacks, which a signal handler may not, so it wakes a thread to do that.
void noteSignal(int number) {
    caughtSignal = number;
    sem_post(&signalCame);
}

} // namespace

void watchForInterruption() {
    sem_init(&signalCame, 0, 0);
    std::thread([source = stopSource()]() mutable {
        while (sem_wait(&signalCame) != 0) {
        }
        source.request_stop();
        std::this_thread::sleep_for(timeToUnwind);
        endAsInterrupted();
    }).detach();
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(number, noteSignal) == SIG_IGN) // as under nohup
            std::signal(number, SIG_IGN);
}

std::stop_token interruption() {
    return stopSource().get_token();
}

void endAsInterrupted() {
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
    std::_Exit(128 + caughtSignal);
}

} // namespace seedbed::app
