#pragma once

#include "compute/base/device/device.h"
#include "compute/base/device/opencl.h"

#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace seedbed {

/// The text of a file in kernels/, with everything that it includes written in, once each. Drivers cannot see the
/// embedded files, and a cache key over this text covers the includes too.
std::string assembleKernelSource(std::string_view file);

/// Compiles each program once for a device, and keeps the binaries on disk for later runs.
///
/// The disk is only ever a short cut: an entry that is missing, damaged or refused is compiled again, and one that
/// cannot be written is not kept.
class ProgramCache {
public:
    ProgramCache(cl::Context context, cl::Device device, const DeviceInfo& info, const DeviceOptions& options);

    /// Safe from any thread. Waits only for a thread or a process that is compiling the same program.
    cl::Program get(std::string_view file, std::string_view defines);

private:
    struct Slot {
        std::mutex mutex;
        cl::Program program;
    };

    cl::Program loadOrCompile(std::string_view file, std::string_view defines) const;
    cl::Program load(const std::filesystem::path& entry, const std::string& flags) const;
    cl::Program compile(std::string_view file, const std::string& source, const std::string& flags) const;

    cl::Context m_context;
    cl::Device m_device;
    const DeviceInfo& m_info;
    const DeviceOptions& m_options;
    std::mutex m_mutex;
    std::map<std::string, Slot> m_slots;
};

} // namespace seedbed
