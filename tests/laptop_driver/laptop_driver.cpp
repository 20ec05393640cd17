// A stand-in OpenCL driver. It describes a laptop's two GPUs, and runs nothing: no context can be made.
#define CL_TARGET_OPENCL_VERSION 300

#include <CL/cl_icd.h>

#include <array>
#include <cstring>
#include <string_view>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): OpenCL names these types
struct _cl_platform_id {
    const cl_icd_dispatch* dispatch;
};

struct _cl_device_id {
    const cl_icd_dispatch* dispatch;
    const char* name;
    cl_uint computeUnits;
    cl_ulong memoryBytes;
    cl_bool sharesHostMemory;
};
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

cl_icd_dispatch dispatch;
_cl_platform_id platform{&dispatch};
/// The integrated one comes first, has more units, and claims more memory than any host has.
std::array devices{_cl_device_id{&dispatch, "Integrated", 24, 1ULL << 50, CL_TRUE},
                   _cl_device_id{&dispatch, "Discrete", 14, 4ULL << 30, CL_FALSE}};

struct Answer {
    void* value;
    std::size_t* size;

    cl_int bytes(const void* from, std::size_t count) const {
        if (value)
            std::memcpy(value, from, count);
        if (size)
            *size = count;
        return CL_SUCCESS;
    }
    cl_int text(const char* words) const { return bytes(words, std::strlen(words) + 1); }
    template <class T>
    cl_int of(T given) const {
        return bytes(static_cast<const void*>(&given),
                     sizeof(T)); // NOLINT(bugprone-sizeof-expression): handles are pointers
    }
};

cl_int describePlatform(cl_platform_id, cl_platform_info question, std::size_t, void* value, std::size_t* size) {
    const Answer answer{value, size};
    if (question == CL_PLATFORM_EXTENSIONS)
        return answer.text("cl_khr_icd");
    return answer.text(question == CL_PLATFORM_VERSION ? "OpenCL 3.0 " : "Laptop");
}

cl_int listDevices(cl_platform_id, cl_device_type, cl_uint room, cl_device_id* found, cl_uint* count) {
    for (cl_uint i = 0; i < room && i < devices.size(); ++i)
        found[i] = &devices[i];
    if (count)
        *count = devices.size();
    return CL_SUCCESS;
}

cl_int describeDevice(cl_device_id device, cl_device_info question, std::size_t, void* value, std::size_t* size) {
    const Answer answer{value, size};
    switch (question) {
    case CL_DEVICE_NAME:
        return answer.text(device->name);
    case CL_DEVICE_VERSION:
        return answer.text("OpenCL 3.0 ");
    case CL_DEVICE_PROFILE:
        return answer.text("FULL_PROFILE");
    case CL_DEVICE_VENDOR:
    case CL_DRIVER_VERSION:
    case CL_DEVICE_EXTENSIONS:
        return answer.text("none");
    case CL_DEVICE_PLATFORM:
        return answer.of<cl_platform_id>(&platform);
    case CL_DEVICE_TYPE:
        return answer.of<cl_device_type>(CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return answer.of(device->computeUnits);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return answer.of(device->sharesHostMemory);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer.of<std::size_t>(256);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return answer.of<cl_ulong>(48 << 10);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return answer.of(device->memoryBytes);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return answer.of<cl_device_fp_config>(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT | CL_FP_DENORM);
    default:
        return answer.of<cl_bool>(CL_TRUE);
    }
}

cl_int listPlatforms(cl_uint, cl_platform_id* found, cl_uint* count) {
    dispatch.clGetPlatformInfo = describePlatform;
    dispatch.clGetDeviceIDs = listDevices;
    dispatch.clGetDeviceInfo = describeDevice;
    dispatch.clRetainDevice = dispatch.clReleaseDevice = [](cl_device_id) { return CL_SUCCESS; };
    dispatch.clCreateContext = [](auto, auto, auto, auto, auto, cl_int* status) -> cl_context {
        *status = CL_DEVICE_NOT_AVAILABLE;
        return nullptr;
    };
    if (found)
        *found = &platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

} // namespace

extern "C" __attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
    if (name == std::string_view("clIcdGetPlatformIDsKHR"))
        return reinterpret_cast<void*>(listPlatforms);
    return name == std::string_view("clGetPlatformInfo") ? reinterpret_cast<void*>(describePlatform) : nullptr;
}
