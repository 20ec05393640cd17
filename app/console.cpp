#include "app/console.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

namespace seedbed::app {
namespace {

const char* clearLine() {
    return isatty(STDERR_FILENO) ? "\r\x1b[K" : "";
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t')
            shown += fmt::format("\\x{:02x}", static_cast<int>(letter));
        else
            shown += letter;
    }
    return shown;
}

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

std::atomic<bool> interrupted =
    false; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): a handler's only way out

void noteInterrupt(int signal) {
    interrupted = true;
    std::ignore = std::signal(signal, SIG_DFL);
}

} // namespace

void printResult(std::string_view text) {
    if (std::fputs(printable(text).c_str(), stdout) < 0 || std::fflush(stdout) != 0)
        throw Error(Failure::Run, fmt::format("The standard output cannot be written: {}. Send it somewhere else.",
                                              std::generic_category().message(errno)));
}

std::string alignedText(const Table& table) {
    constexpr std::size_t mostRows = 200;
    const std::size_t shown = std::min(table.rowCount(), mostRows);
    std::vector<std::string> lines(shown + 1);
    for (const auto& [name, column] : table.columns()) {
        std::vector<std::string> cells{name};
        for (std::size_t row = 0; row < shown; ++row)
            cells.push_back(column.toText(row));
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] += fmt::format("{}{:>{}}", lines[line].empty() ? "" : "  ", cells[line], width);
    }
    if (shown < table.rowCount())
        lines.push_back(fmt::format("… and {} more; --out writes them all", withCommas(table.rowCount() - shown)));
    return joined(lines, "\n") + "\n";
}

void printNotice(std::string_view kind, std::string_view message) {
    std::fputs(fmt::format("{}seedbed: {}: {}\n", clearLine(), kind, printable(message)).c_str(), stderr);
}

void printWarnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings)
        printNotice("warning", warning);
}

Progress consoleProgress(std::string_view verb, std::string_view noun) {
    if (!isatty(STDERR_FILENO))
        return {.stop = interruption()};
    return {.stop = interruption(), .listener = [=](std::size_t done, std::size_t total) {
                fmt::print(stderr, "{}{}", clearLine(),
                           done < total ? fmt::format("{} {} of {}", verb, withCommas(done), counted(total, noun))
                                        : "");
            }};
}

Progress interruptibleProgress(std::string_view noun) {
    std::ignore = std::signal(SIGINT, noteInterrupt);
    std::stop_source source;
    return {source.get_token(),
            [source, shown = consoleProgress("tried", noun)](std::size_t done, std::size_t total) mutable {
                shown.report(done, total);
                if (interrupted)
                    source.request_stop();
            }};
}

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
