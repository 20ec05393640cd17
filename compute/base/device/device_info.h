#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seedbed {

enum class DeviceKind { Gpu, Accelerator, Cpu };

/// What an OpenCL device says of itself.
struct DeviceInfo {
    std::size_t number = 0; ///< as `--device` takes it
    std::string name;
    std::string platform;
    std::string version;
    std::string driver;
    DeviceKind kind = DeviceKind::Cpu;
    std::uint32_t computeUnits = 0;
    std::size_t maxWorkGroup = 0;
    std::uint64_t localBytes = 0;
    std::uint64_t globalBytes = 0;
    std::uint64_t maxAllocationBytes = 0;
    bool sharesHostMemory = false; ///< a CPU, or an integrated GPU
    bool roundsExactly = false;    ///< division, sqrt and denormals follow IEEE 754, so results match the reference
    bool hasDoubles = false;
    bool hasWideAtomics = false; ///< on 64-bit words
    bool hasPtx = false;         ///< NVIDIA from Volta on: kernels may use warp instructions through inline PTX
    std::string whyUnusable;     ///< empty if the device can be opened
    void* handle = nullptr;      ///< the cl_device_id

    bool usable() const { return whyUnusable.empty(); }
    /// A CPU runs a work-group as a loop, so it does best with one work-item for each long run of data.
    bool prefersSerialLoops() const { return kind == DeviceKind::Cpu; }
};

struct Discovery {
    std::vector<DeviceInfo> devices;
    std::vector<std::string> advice; ///< what to install or register to get a device, or a better one
};

/// Sets the drivers' environment variables, which is safe only while no other thread runs. A program that looks for
/// devices on a later thread calls this first.
void prepareDrivers();

/// Asks the drivers the first time, which can take a second. Never throws for want of OpenCL.
const Discovery& discoverDevices();

/// What `--device` and results call the plain C++ reference.
constexpr const char* referenceName = "reference";

/// Every device that a `--device` choice may come to use, the best first. "auto" wants only one of them.
std::vector<DeviceInfo> candidateDevices(std::string_view choice);

/// Reads `--device`: "auto", "all", "reference", or numbers such as "0,1", and puts the best first. No device means the
/// plain C++ reference, which is also what "auto" and "all" give when none is usable. Throws InputError.
std::vector<DeviceInfo> chooseDevices(std::string_view choice);
/// The same for a job that can use only one.
std::optional<DeviceInfo> chooseDevice(std::string_view choice);

} // namespace seedbed
