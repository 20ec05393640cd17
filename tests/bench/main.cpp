#include "compute/base/core/files.h"
#include "tests/bench/bench.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace seedbed::bench {
namespace {

std::map<std::string, Benchmark>& benchmarks() {
    static std::map<std::string, Benchmark> registered;
    return registered;
}

} // namespace

bool registerBenchmark(std::string_view name, Benchmark benchmark) noexcept {
    return benchmarks().emplace(name, benchmark).second;
}

} // namespace seedbed::bench

int main(int argc, char** argv) try {
    using namespace seedbed;
    std::vector<std::string> names;
    std::vector<std::string> inputs{"example:silicon"};
    std::string deviceChoice = "auto";
    std::string tracePath;
    bool quick = false;
    CLI::App app("Times Seedbed's jobs beside their baselines and byte floors, and checks that the results are equal.");
    app.add_option("benchmarks", names, "Those to run; all by default")->check(CLI::IsMember(bench::benchmarks()));
    app.add_option("--input", inputs, "Events to work on")->capture_default_str();
    app.add_option("--device", deviceChoice, "auto, or a number from `seedbed devices`");
    app.add_option("--trace", tracePath, "Write every device command as a Chrome trace, which slows them");
    app.add_flag("--quick", quick, "Tiny sizes, only to see that it works");
    CLI11_PARSE(app, argc, argv);

    const std::optional<DeviceInfo> info = chooseDevice(deviceChoice);
    if (!info)
        throw InputError("The benchmark needs an OpenCL device", "See `seedbed devices`");
    const auto trace = tracePath.empty() ? nullptr : std::make_shared<Trace>();
    const Device device(*info, {.trace = trace});
    bench::Bench bench(device, inputs, quick);
    for (const auto& [name, benchmark] : bench::benchmarks())
        if (names.empty() || std::ranges::count(names, name) > 0)
            benchmark(bench);
    if (trace)
        writeFile(tracePath, trace->toChromeJson());
    return bench.allEqual() ? 0 : static_cast<int>(Failure::Verification);
} catch (const seedbed::Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return static_cast<int>(error.failure());
}
