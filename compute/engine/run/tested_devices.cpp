#include "compute/engine/run/tested_devices.h"

#include "compute/base/core/files.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::string leftOutWarning(const DeviceInfo& info, std::string_view why, std::span<const Device> others) {
    return fmt::format(
        "Device {}, {}, did not pass its self-test, so {} runs instead. {} Check or update its driver; `seedbed "
        "devices --test` tests it again.",
        info.number, info.name, others.empty() ? "the plain C++ reference" : others.front().info().name, why);
}

std::string inexactWarning(const DeviceInfo& info) {
    return fmt::format("{} passed its self-test, but does not promise to round division, square roots and tiny numbers "
                       "exactly. --verify shows whether a last digit differs from other devices'.",
                       info.name);
}

} // namespace

std::filesystem::path deviceCacheFolder() {
    return usableCacheFolder(cacheFolder(), "cache");
}

TestedDevices openTestedDevices(std::string_view choice, const SelfTests& tests, DeviceOptions options,
                                SelfTestOptions testing) {
    TestedDevices tested;
    if (choice == "auto" || choice == "all")
        tested.warnings = discoverDevices().advice;
    const std::vector<DeviceInfo> candidates = candidateDevices(choice);
    if (candidates.empty())
        return tested;
    options.cache = testing.cache = deviceCacheFolder();
    std::vector<DeviceInfo> passed;
    std::vector<std::pair<DeviceInfo, std::string>> failed;
    for (const DeviceInfo& info : candidates) {
        if (choice == "auto" && !passed.empty())
            break;
        // A device that was named though it is unusable is refused when it is opened.
        if (auto failure = info.usable() ? findSelfTestFailure(info, tests, testing) : std::nullopt)
            failed.emplace_back(info, std::move(*failure));
        else
            passed.push_back(info);
    }
    tested.devices = openDevices(passed, options, tested.warnings);
    for (const auto& [info, why] : failed)
        tested.warnings.push_back(leftOutWarning(info, why, tested.devices));
    for (const Device& device : tested.devices)
        if (!device.info().roundsExactly)
            tested.warnings.push_back(inexactWarning(device.info()));
    return tested;
}

} // namespace seedbed
