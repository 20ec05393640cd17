#include "compute/engine/cluster/slurm.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <thread>

namespace seedbed::slurm {
namespace {

constexpr int commandNotFound = 127;

constexpr int queueAttempts = 3;
constexpr std::chrono::seconds queuePause{1};
constexpr std::size_t defaultMaxArraySize = 1001;

/// Whether a variable would filter what squeue lists or scancel cancels, or have sbatch wait or make an array.
bool misleadsSlurm(std::string_view name) {
    constexpr std::string_view shellLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return name.find_first_not_of(shellLetters) == std::string_view::npos &&
           (name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") || name == "SBATCH_WAIT" ||
            name == "SBATCH_ARRAY_INX" || name == "SBATCH_TEST_ONLY");
}

std::string unsettingMisleadingVariables() {
    std::string commands;
    for (char* const* entry = environ; *entry; ++entry)
        if (const std::string_view name(*entry, std::strcspn(*entry, "=")); misleadsSlurm(name))
            commands += fmt::format("unset {}; ", name);
    return commands;
}

struct Reply {
    int status = 0;
    std::string output;

    bool isNotFound() const { return WIFEXITED(status) && WEXITSTATUS(status) == commandNotFound; }
};

Reply ask(const std::string& line) {
    std::FILE* pipe = popen((unsettingMisleadingVariables() + line).c_str(), "r");
    std::string output;
    std::array<char, 4096> piece{};
    while (const std::size_t size = pipe ? std::fread(piece.data(), 1, piece.size(), pipe) : 0)
        output.append(piece.data(), size);
    return {pipe ? pclose(pipe) : -1, std::move(output)};
}

std::string outputOf(std::span<const std::string> command, int attempts = 1) {
    Reply reply = ask(shellLine(command));
    while (reply.status != 0 && !reply.isNotFound() && --attempts > 0) {
        std::this_thread::sleep_for(queuePause);
        reply = ask(shellLine(command));
    }
    if (reply.isNotFound())
        throw Error(Failure::Run, fmt::format("Slurm's {} is not on the PATH. Submit from a login node of the cluster, "
                                              "or run each --shard under another batch system.",
                                              command.front()));
    if (reply.status != 0)
        throw Error(Failure::Run, fmt::format("Slurm's {} failed, and gave its reason above.", command.front()));
    return reply.output;
}

std::optional<std::size_t> leadingNumber(std::string_view text) {
    std::size_t number = 0;
    const bool found = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
    return found ? std::optional(number) : std::nullopt;
}

/// The value in "NAME = 5" or "NAME=5".
std::optional<std::size_t> configuredNumber(std::string_view configuration, std::string_view name) {
    const std::size_t at = configuration.find_first_of("=\n", configuration.find(name));
    return at == std::string_view::npos ? std::nullopt : leadingNumber(trimmed(configuration.substr(at + 1)));
}

bool isJobId(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace

std::vector<QueuedJob> queuedJobs(const std::string& name) {
    // A job that is COMPLETING has ended its script, and will write nothing more.
    const std::vector<std::string> command{
        "squeue",
        "--noheader",
        "--all",
        "--array",
        fmt::format("--user={}", getuid()),
        "--name=" + name,
        "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,STOPPED,REQUEUED,RESIZING,SIGNALING",
        "--format=%F %K %o"};
    std::istringstream lines(outputOf(command, queueAttempts));
    std::vector<QueuedJob> jobs;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string id;
        std::string task;
        // Other lines are a heading, which SLURM_CLUSTERS brings, or the rest of a path with a line break.
        if (words >> id >> task && isJobId(id))
            std::getline(words >> std::ws, jobs.emplace_back(QueuedJob{id, leadingNumber(task)}).script);
        else if (!jobs.empty())
            jobs.back().script += "\n" + line;
    }
    return jobs;
}

std::size_t largestArray() {
    const std::string configuration = ask("scontrol show config 2>/dev/null").output;
    return std::min(configuredNumber(configuration, "MaxArraySize").value_or(defaultMaxArraySize),
                    configuredNumber(configuration, "max_array_tasks").value_or(SIZE_MAX));
}

JobId submit(std::span<const std::string> command) {
    // Some sites wrap sbatch in a script that prints a notice first. A cluster's name may follow the number.
    const std::string output(trimmed(outputOf(command)));
    const std::string line = output.substr(output.rfind('\n') + 1);
    JobId id = line.substr(0, line.find(';'));
    if (!isJobId(id))
        throw Error(Failure::Run, fmt::format("sbatch printed '{}' in place of a job's number. See whether `squeue` "
                                              "lists the job.",
                                              output));
    return id;
}

void cancel(const JobId& job) {
    outputOf(std::vector<std::string>{"scancel", "--quiet", job});
}

std::string outputPattern(const std::string& folder, std::string_view name, std::string_view plainName) {
    return folder.find('\\') == std::string::npos
               ? fmt::format("{}/{}", withEachReplaced(folder, '%', "%%"), name)
               : fmt::format("{}/{}", withEachReplaced(folder, '\\', "\\\\"), plainName);
}

} // namespace seedbed::slurm
