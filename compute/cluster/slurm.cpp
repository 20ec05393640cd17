#include "compute/cluster/slurm.h"

#include "compute/core/error.h"
#include "compute/core/shell.h"
#include "compute/core/text.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <sstream>

namespace seedbed::slurm {
namespace {

constexpr int commandNotFound = 127;

std::string outputOf(std::span<const std::string> command) {
    std::FILE* pipe = popen(shellLine(command).c_str(), "r");
    std::string output;
    std::array<char, 4096> piece{};
    while (const std::size_t size = pipe ? std::fread(piece.data(), 1, piece.size(), pipe) : 0)
        output.append(piece.data(), size);
    const int status = pipe ? pclose(pipe) : -1;
    if (WIFEXITED(status) && WEXITSTATUS(status) == commandNotFound)
        throw Error(Failure::Run, fmt::format("Slurm's {} is not on the PATH. Submit from a login node of the cluster, "
                                              "or run each --shard under another batch system.",
                                              command.front()));
    if (status != 0)
        throw Error(Failure::Run, fmt::format("Slurm's {} failed, and gave its reason above.", command.front()));
    return output;
}

std::string doubling(char special, std::string_view text) {
    std::string escaped;
    for (const char letter : text)
        escaped.append(letter == special ? 2 : 1, letter);
    return escaped;
}

} // namespace

std::vector<QueuedJob> queuedJobs(const std::string& name) {
    // A job that is COMPLETING has ended its script, and will write nothing more.
    std::istringstream lines(outputOf(std::vector<std::string>{
        "squeue", "--noheader", "--all", "--array", fmt::format("--user={}", getuid()), "--name=" + name,
        "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,STOPPED", "--format=%F %K"}));
    std::vector<QueuedJob> jobs;
    for (std::string id, task; lines >> id >> task;) {
        std::size_t index = 0;
        const bool isTask = std::from_chars(task.data(), task.data() + task.size(), index).ec == std::errc();
        jobs.push_back({id, isTask ? std::optional(index) : std::nullopt});
    }
    return jobs;
}

JobId submit(std::span<const std::string> command) {
    // Some sites wrap sbatch in a script that prints a notice first. A cluster's name may follow the number.
    const std::string output(trimmed(outputOf(command)));
    const std::string line = output.substr(output.rfind('\n') + 1);
    JobId id = line.substr(0, line.find(';'));
    if (id.empty() || id.find_first_not_of("0123456789") != std::string::npos)
        throw Error(Failure::Run, fmt::format("sbatch printed '{}' in place of a job's number. See whether `squeue` "
                                              "lists the job.",
                                              output));
    return id;
}

void cancel(const JobId& job) {
    outputOf(std::vector<std::string>{"scancel", "--quiet", job});
}

std::string outputPattern(const std::string& folder, std::string_view name, std::string_view plainName) {
    return folder.find('\\') == std::string::npos ? fmt::format("{}/{}", doubling('%', folder), name)
                                                  : fmt::format("{}/{}", doubling('\\', folder), plainName);
}

} // namespace seedbed::slurm
