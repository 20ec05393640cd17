#include "tests/bench/acts_baseline.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <future>
#include <memory>

namespace seedbed::bench {
namespace {

/// Fills in the seeds and the time on one core, which stays 0 if none was reported.
ActsRun runActsOnce(const std::string& command) {
    // The report is held back until the end, or it would cut into a line of seeds.
    const std::string script = fmt::format(R"(exec 3>&1; report=$({} 2>&1 >&3); echo "$report")", command);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(script.c_str(), "r"), pclose);
    ActsRun run;
    for (std::array<char, 256> line{}; output && std::fgets(line.data(), line.size(), output.get());) {
        unsigned long long bottom = 0, middle = 0, top = 0;
        if (std::sscanf(line.data(), "%llu,%llu,%llu", &bottom, &middle, &top) == 3)
            run.seeds.insert({bottom, middle, top});
        else
            std::sscanf(line.data(), "%*u hits, %*u seeds, %lf ms", &run.oneCoreMs);
    }
    return run;
}

double actsMsOnAllCores(const std::string& command) {
    std::vector<std::future<ActsRun>> copies(coreCount());
    for (std::future<ActsRun>& copy : copies)
        copy = std::async(std::launch::async, runActsOnce, command);
    double eventsPerMs = 0;
    for (std::future<ActsRun>& copy : copies)
        eventsPerMs += 1 / copy.get().oneCoreMs;
    return 1 / eventsPerMs;
}

} // namespace

std::optional<ActsRun> runActs(const Table& hits) {
    const char* program = std::getenv("SEEDBED_ACTS_SEEDS");
    if (!program)
        return {};
    const auto input = scratchNameBeside(std::filesystem::temp_directory_path() / "seedbed-bench");
    std::string lines;
    for (std::size_t row = 0; row < hits.rowCount(); ++row)
        lines += fmt::format("{},{},{},{}\n", hits["hit_id"].toText(row), hits["x"].toText(row), hits["y"].toText(row),
                             hits["z"].toText(row));
    writeFile(input, lines);
    const std::string command = shellLine(std::vector<std::string>{program, input.string(), "repeat=3"});
    ActsRun run = runActsOnce(command);
    run.allCoresMs = actsMsOnAllCores(command);
    std::filesystem::remove(input);
    if (run.oneCoreMs == 0 || run.allCoresMs == 0)
        throw InputError("$SEEDBED_ACTS_SEEDS reported no time", "Point it at the program that runs ACTS, or unset it");
    return run;
}

} // namespace seedbed::bench
