#pragma once

#include "app/options.h"
#include "compute/engine/run/self_test.h"

namespace seedbed::app {

/// It gets no device for the reference, and what the user should know about those that it gets.
using WorkOnDevices = std::function<void(std::span<const Device>, std::span<const std::string> warnings)>;

/// Opens the chosen devices that pass the tests, under the study's `run.*` settings, for as long as `work` runs. With
/// `--trace`, it is traced under this name.
void withDevices(const Options& options, const SelfTests& tests, const Study& study, std::string_view name,
                 const WorkOnDevices& work);

/// Self-tests that Ctrl-C stops, and that say on a terminal why they make the user wait.
SelfTestOptions consoleSelfTestOptions();

/// The one whose limits the settings are checked against.
inline std::optional<DeviceInfo> bestOf(std::span<const DeviceInfo> chosen) {
    return chosen.empty() ? std::nullopt : std::optional(chosen.front());
}

} // namespace seedbed::app
