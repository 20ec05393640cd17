#include "app/with_devices.h"

#include "app/console.h"
#include "app/outputs.h"
#include "compute/base/settings/run_settings.h"

#include <fmt/core.h>
#include <unistd.h>

namespace seedbed::app {

SelfTestOptions consoleSelfTestOptions() {
    const auto announce = [](const DeviceInfo& info, std::string_view test) {
        if (isatty(STDERR_FILENO))
            printNotice("self-test", fmt::format("{} on {}, which later runs need not repeat", test, info.name));
    };
    return {.stop = interruption(), .announce = announce};
}

void withDevices(const Options& options, const SelfTests& tests, const Study& study, std::string_view name,
                 const WorkOnDevices& work) {
    withTraceFile(options.trace, [&](const std::shared_ptr<Trace>& trace) {
        DeviceOptions opening = deviceOptions(study);
        opening.trace = trace;
        const auto [devices, warnings] = openTestedDevices(options.device, tests, opening, consoleSelfTestOptions());
        const TraceScope scope(trace.get(), "job", name);
        work(devices, warnings);
    });
}

} // namespace seedbed::app
