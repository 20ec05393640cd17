#include "app/commands.h"
#include "app/console.h"
#include "app/with_devices.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/device/self_test_results.h"
#include "compute/engine/run/report_format.h"
#include "compute/engine/run/self_test.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

const char* kindName(DeviceKind kind) {
    constexpr std::array names{"GPU", "accelerator", "CPU"};
    return names.at(static_cast<std::size_t>(kind));
}

/// What is known of a device's self-tests.
struct SelfTestReport {
    std::vector<std::string> passed;
    std::optional<std::string> failure;
    std::optional<double> ms; ///< if they were run just now
};

SelfTestReport storedReport(const SelfTestResults& stored) {
    SelfTestReport report{.failure = stored.failure()};
    for (const std::string_view test : selfTestsInOrder())
        if (stored.hasPassed(test))
            report.passed.emplace_back(test);
    return report;
}

SelfTestReport freshReport(const DeviceInfo& info, const std::filesystem::path& cache) {
    SelfTestResults(info, cache).forget();
    SelfTestOptions testing = consoleSelfTestOptions();
    testing.cache = cache;
    const Stopwatch watch;
    SelfTestReport report;
    for (const std::string_view test : selfTestsInOrder()) {
        report.failure = findSelfTestFailure(info, {test}, testing);
        if (report.failure)
            break;
        report.passed.emplace_back(test);
    }
    report.ms = watch.elapsedMs();
    return report;
}

Json reportJson(const SelfTestReport& report) {
    const char* unfailed = report.passed.empty() ? "untested" : "passed";
    return {{"verdict", report.failure ? "failed" : unfailed},
            {"passed", report.passed},
            {"failure", report.failure ? Json(*report.failure) : Json()},
            {"ms", report.ms ? Json(*report.ms) : Json()}};
}

std::string reportText(const SelfTestReport& report) {
    const std::string time = report.ms ? fmt::format(" in {:.1f} s", *report.ms / 1000) : "";
    if (report.failure)
        return fmt::format("FAILED{}, so it gives no results. {}", time, *report.failure);
    if (report.passed.empty())
        return "not run yet; the first job runs it, and so does --test";
    return fmt::format("passed{}: {}", time, joined(report.passed));
}

Json deviceJson(const DeviceInfo& info, const SelfTestReport& report) {
    return {{"number", info.number},
            {"name", info.name},
            {"kind", lowerCase(kindName(info.kind))},
            {"platform", info.platform},
            {"version", info.version},
            {"driver", info.driver},
            {"compute_units", info.computeUnits},
            {"max_work_group", info.maxWorkGroup},
            {"local_memory_bytes", info.localBytes},
            {"memory_bytes", info.globalBytes},
            {"max_allocation_bytes", info.maxAllocationBytes},
            {"shares_host_memory", info.sharesHostMemory},
            {"memory_budget_bytes", memoryBudget(std::nullopt, info)},
            {"self_test", reportJson(report)},
            {"exact", info.roundsExactly},
            {"usable", info.usable()},
            {"why_unusable", info.usable() ? Json() : Json(info.whyUnusable)}};
}

std::string deviceText(const DeviceInfo& info, const SelfTestReport& report, bool isAuto) {
    std::string text =
        fmt::format("{}: {} ({}){}\n", info.number, info.name, kindName(info.kind), isAuto ? ", chosen by auto" : "");
    text += fmt::format("   {}, {}, driver {}\n", info.platform, info.version, info.driver);
    text += fmt::format("   {}, work-groups of up to {}, {} of local memory\n",
                        counted(info.computeUnits, "compute unit"), info.maxWorkGroup, bytesText(info.localBytes));
    text += fmt::format("   {} of memory{}, in buffers of up to {}; a run uses up to {}\n", bytesText(info.globalBytes),
                        info.sharesHostMemory ? " shared with the host" : "", bytesText(info.maxAllocationBytes),
                        bytesText(memoryBudget(std::nullopt, info)));
    if (!info.usable())
        return text + fmt::format("   unusable: {}\n", info.whyUnusable);
    if (!info.roundsExactly)
        text += "   it does not promise to round exactly\n";
    return text + fmt::format("   self-test {}\n", reportText(report));
}

/// The best that is not known to fail.
std::optional<std::size_t> chosenByAuto(std::span<const SelfTestReport> reports) {
    for (const DeviceInfo& info : candidateDevices("auto"))
        if (!reports[info.number].failure)
            return info.number;
    return std::nullopt;
}

} // namespace

void listDevices(const Options& options, bool test) {
    const auto& [devices, advice] = discoverDevices();
    const std::filesystem::path cache = deviceCacheFolder();
    std::vector<SelfTestReport> reports;
    reports.reserve(devices.size());
    for (const DeviceInfo& info : devices)
        reports.push_back(test && info.usable() ? freshReport(info, cache)
                                                : storedReport(SelfTestResults(info, cache)));
    const std::optional<std::size_t> best = chosenByAuto(reports);
    Json list = Json::array();
    std::string text;
    for (const DeviceInfo& info : devices) {
        list.push_back(deviceJson(info, reports[info.number]));
        text += deviceText(info, reports[info.number], best == info.number);
    }
    text += fmt::format("reference: plain C++ on one core{}\n", best ? "" : ", chosen by auto");
    for (const std::string& remedy : advice)
        text += fmt::format("\n{}\n", remedy);
    Json json = jsonHead("devices", {});
    json.erase("inputs");
    json.update({{"devices", list}, {"auto", best ? Json(*best) : Json()}, {"warnings", advice}});
    printResult(options.json ? jsonText(json) : text);
    if (test && std::ranges::any_of(reports, [](const SelfTestReport& report) { return report.failure.has_value(); }))
        throw Error(Failure::Verification, "A device failed its self-test, and jobs will leave it out.");
}

} // namespace seedbed::app
