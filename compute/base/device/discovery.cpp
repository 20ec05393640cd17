#include "compute/base/core/text.h"
#include "compute/base/device/device_info.h"
#include "compute/base/device/opencl.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <tuple>

namespace seedbed {
namespace {

constexpr std::uint64_t leastGlobalBytes = 64 << 20;
constexpr std::uint64_t leastLocalBytes = 32 << 10; // what OpenCL's full profile promises, and the tuning counts on
constexpr std::size_t leastWorkGroup = 256;

std::string findWhyUnusable(const cl::Device& device, const DeviceInfo& info) {
    if (!device.getInfo<CL_DEVICE_AVAILABLE>())
        return "the driver reports it as unavailable";
    if (info.version.starts_with("OpenCL 1.0") || info.version.starts_with("OpenCL 1.1"))
        return "OpenCL 1.2 or later is needed";
    if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
        return "its driver has no kernel compiler";
    if (!device.getInfo<CL_DEVICE_ENDIAN_LITTLE>())
        return "it is big-endian";
    if (device.getInfo<CL_DEVICE_PROFILE>() != "FULL_PROFILE" &&
        device.getInfo<CL_DEVICE_EXTENSIONS>().find("cles_khr_int64") == std::string::npos)
        return "it has no 64-bit integers";
    if (info.globalBytes < leastGlobalBytes)
        return fmt::format("it has under {} of memory", bytesText(leastGlobalBytes));
    if (info.localBytes < leastLocalBytes)
        return fmt::format("it has under {} of local memory", bytesText(leastLocalBytes));
    if (info.maxWorkGroup < leastWorkGroup)
        return fmt::format("its work-groups hold under {} items", leastWorkGroup);
    return {};
}

DeviceKind kindOf(cl_device_type type) {
    if (type & CL_DEVICE_TYPE_GPU)
        return DeviceKind::Gpu;
    return type & CL_DEVICE_TYPE_CPU ? DeviceKind::Cpu : DeviceKind::Accelerator;
}

DeviceInfo describeDevice(const cl::Platform& platform, const cl::Device& device, std::size_t number) {
    const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
    const auto has = [&](std::string_view extension) { return extensions.find(extension) != std::string::npos; };
    constexpr cl_device_fp_config exact = CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT | CL_FP_DENORM;
    // A broken driver answers nothing, which leaves its device unusable and the others listed.
    const std::vector<std::size_t> itemSizes = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    DeviceInfo info{
        .number = number,
        .name = std::string(trimmed(device.getInfo<CL_DEVICE_NAME>())),
        .platform = platform.getInfo<CL_PLATFORM_NAME>(),
        .version = device.getInfo<CL_DEVICE_VERSION>(),
        .driver = device.getInfo<CL_DRIVER_VERSION>(),
        .kind = kindOf(device.getInfo<CL_DEVICE_TYPE>()),
        .computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
        .maxWorkGroup =
            std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), itemSizes.empty() ? 0 : itemSizes.front()),
        .localBytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
        .globalBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
        .maxAllocationBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
        .sharesHostMemory = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != CL_FALSE,
        .roundsExactly = (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & exact) == exact,
        .hasDoubles = has("cl_khr_fp64"),
        .hasWideAtomics = has("cl_khr_int64_base_atomics"),
        .hasPtx = platform.getInfo<CL_PLATFORM_NAME>() == "NVIDIA CUDA" &&
                  device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 7,
        .handle = device(),
    };
    info.whyUnusable = findWhyUnusable(device, info);
    return info;
}

bool hasUnregisteredNvidiaDriver(const std::vector<DeviceInfo>& devices) {
    if (std::ranges::any_of(devices, [](const DeviceInfo& info) { return info.platform == "NVIDIA CUDA"; }))
        return false;
    // The library stays loaded: drivers do not expect to be closed.
    return dlopen("libnvidia-opencl.so.1", RTLD_LAZY | RTLD_LOCAL) != nullptr;
}

Discovery askDrivers() {
    Discovery found;
    const bool poclCanCompile = preparePocl();
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms); // fails when there is none, which leaves the list empty
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const cl::Device& device : devices)
            found.devices.push_back(describeDevice(platform, device, found.devices.size()));
    }
    for (DeviceInfo& info : found.devices)
        if (info.platform == poclPlatform && !poclCanCompile)
            info.whyUnusable = "its compiler has no room for its files in the cache or the temporary folder";
    if (hasUnregisteredNvidiaDriver(found.devices))
        found.advice.emplace_back("NVIDIA's OpenCL driver is installed but offers no device. To register it, run: "
                                  "echo libnvidia-opencl.so.1 | sudo tee /etc/OpenCL/vendors/nvidia.icd");
    if (std::ranges::none_of(found.devices, &DeviceInfo::usable))
        found.advice.push_back(fmt::format(
            "No usable OpenCL device was found, so jobs run on the plain C++ reference. {}",
            poclCanCompile ? "Install your GPU's OpenCL driver, or PoCL for the CPU: sudo apt install pocl-opencl-icd"
                           : "PoCL needs room for its files: free some, or set TMPDIR to a folder that has it."));
    return found;
}

/// Compute units come last, since each vendor's are of another size: a small integrated GPU can have the most.
std::vector<DeviceInfo> bestFirst(std::vector<DeviceInfo> devices) {
    std::ranges::stable_sort(devices, std::greater(), [](const DeviceInfo& info) {
        return std::tuple(info.kind != DeviceKind::Cpu, !info.sharesHostMemory, info.kind == DeviceKind::Gpu,
                          info.roundsExactly, info.computeUnits);
    });
    return devices;
}

std::vector<DeviceInfo> numberedDevices(std::string_view numbers) {
    const std::vector<DeviceInfo>& devices = discoverDevices().devices;
    std::vector<DeviceInfo> chosen;
    for (std::size_t start = 0, end = 0; start <= numbers.size(); start = end + 1) {
        end = std::min(numbers.find(',', start), numbers.size());
        const std::string_view number = trimmed(numbers.substr(start, end - start));
        const auto isNamed = [&](const DeviceInfo& info) { return number == std::to_string(info.number); };
        const auto device = std::ranges::find_if(devices, isNamed);
        if (device == devices.end())
            throw InputError(fmt::format("There is no device '{}'", number),
                             "Give auto, all, reference, or numbers from `seedbed devices`, such as 0,1");
        if (std::ranges::any_of(chosen, isNamed))
            throw InputError(fmt::format("Device {} is named twice", number),
                             "Name it once; run.streams sets how many batches it works on");
        chosen.push_back(*device);
    }
    return chosen;
}

} // namespace

void prepareDrivers() {
    preparePocl();
}

const Discovery& discoverDevices() {
    static const Discovery discovery = askDrivers();
    return discovery;
}

std::vector<DeviceInfo> candidateDevices(std::string_view choice) {
    if (choice == referenceName)
        return {};
    if (choice != "auto" && choice != "all")
        return bestFirst(numberedDevices(choice));
    std::vector<DeviceInfo> devices = bestFirst(discoverDevices().devices);
    std::erase_if(devices, std::not_fn(&DeviceInfo::usable));
    return devices;
}

std::vector<DeviceInfo> chooseDevices(std::string_view choice) {
    std::vector<DeviceInfo> devices = candidateDevices(choice);
    if (choice == "auto" && !devices.empty())
        devices.resize(1);
    return devices;
}

std::optional<DeviceInfo> chooseDevice(std::string_view choice) {
    const std::vector<DeviceInfo> devices = chooseDevices(choice);
    if (devices.size() > 1)
        throw InputError(fmt::format("This runs on one device, and '{}' names {}", choice, devices.size()),
                         "Give auto, or one number from `seedbed devices`");
    return devices.empty() ? std::nullopt : std::optional(devices.front());
}

} // namespace seedbed
