#include "compute/core/files.h"
#include "compute/core/text.h"
#include "compute/device/device_info.h"
#include "compute/device/opencl.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <tuple>

namespace seedbed {
namespace {

constexpr std::uint64_t leastGlobalBytes = 64 << 20;
constexpr std::uint64_t leastLocalBytes = 32 << 10; // what OpenCL's full profile promises, and the tuning counts on
constexpr std::size_t leastWorkGroup = 256;

bool isWritableFolder(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    return std::filesystem::is_directory(folder, ignored) && access(folder.c_str(), W_OK) == 0;
}

/// PoCL offers no device if it cannot write its own cache, as under a read-only home on a cluster.
void givePoclACache() {
    const std::filesystem::path usual = cacheFolder().parent_path();
    if (std::getenv("POCL_CACHE_DIR") || (!usual.empty() && isWritableFolder(usual / "pocl" / "kcache")))
        return;
    // The folder will hold code that is run, so it must be one that nobody else could have prepared.
    std::error_code ignored;
    static std::string folder = std::filesystem::temp_directory_path(ignored) / "seedbed-pocl-XXXXXX";
    if (!mkdtemp(folder.data()))
        return;
    setenv("POCL_CACHE_DIR", folder.c_str(), 1);
    std::atexit([] {
        std::error_code leftBehind;
        std::filesystem::remove_all(folder, leftBehind);
    });
}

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
        .vendor = device.getInfo<CL_DEVICE_VENDOR>(),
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
    givePoclACache();
    Discovery found;
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms); // fails when there is none, which leaves the list empty
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const cl::Device& device : devices)
            found.devices.push_back(describeDevice(platform, device, found.devices.size()));
    }
    if (hasUnregisteredNvidiaDriver(found.devices))
        found.advice.emplace_back("NVIDIA's OpenCL driver is installed but offers no device. To register it, run: "
                                  "echo libnvidia-opencl.so.1 | sudo tee /etc/OpenCL/vendors/nvidia.icd");
    if (std::ranges::none_of(found.devices, &DeviceInfo::usable))
        found.advice.emplace_back("No usable OpenCL device was found, so jobs run on the plain C++ reference. Install "
                                  "your GPU's OpenCL driver, or PoCL for the CPU: sudo apt install pocl-opencl-icd");
    return found;
}

std::vector<DeviceInfo> bestFirst(std::vector<DeviceInfo> devices) {
    std::ranges::stable_sort(devices, std::greater(), [](const DeviceInfo& info) {
        return std::tuple(info.kind != DeviceKind::Cpu, info.roundsExactly, info.computeUnits);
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

const Discovery& discoverDevices() {
    static const Discovery discovery = askDrivers();
    return discovery;
}

std::vector<DeviceInfo> chooseDevices(std::string_view choice) {
    if (choice == referenceName)
        return {};
    if (choice != "auto" && choice != "all")
        return bestFirst(numberedDevices(choice));
    std::vector<DeviceInfo> devices = bestFirst(discoverDevices().devices);
    std::erase_if(devices, std::not_fn(&DeviceInfo::usable));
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

std::vector<std::string> deviceWarnings(std::string_view choice) {
    std::vector<std::string> warnings;
    if (choice == "auto" || choice == "all")
        warnings = discoverDevices().advice;
    for (const DeviceInfo& device : chooseDevices(choice))
        if (!device.roundsExactly)
            warnings.push_back(fmt::format("{} does not round division, square roots and tiny numbers exactly, so its "
                                           "results may differ from other devices'. --verify shows whether they do.",
                                           device.name));
    return warnings;
}

} // namespace seedbed
