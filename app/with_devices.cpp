#include "app/with_devices.h"

#include "app/trace_file.h"
#include "compute/study/run_settings.h"

namespace seedbed::app {

void withDevices(const Options& options, std::span<const DeviceInfo> chosen, const Study& study, std::string_view name,
                 const WorkOnDevices& work) {
    withTraceFile(options.trace, [&](const std::shared_ptr<Trace>& trace) {
        DeviceOptions opening = deviceOptions(study);
        opening.trace = trace;
        std::vector<std::string> warnings;
        const std::vector<Device> devices = openDevices(chosen, opening, warnings);
        std::ranges::copy(deviceWarnings(options.device), std::back_inserter(warnings));
        const TraceScope scope(trace.get(), "job", name);
        work(devices, warnings);
    });
}

} // namespace seedbed::app
