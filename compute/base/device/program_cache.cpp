#include "compute/base/device/program_cache.h"

#include "compute/base/core/embedded.h"
#include "compute/base/core/open_file.h"
#include "compute/base/device/compilations.h"

#include <fmt/core.h>

#include <atomic>
#include <set>
#include <stdexcept>

namespace seedbed {
namespace {

void appendKernelFile(std::string& source, std::string_view path, std::set<std::string_view>& seen) {
    const auto file = kernelFiles().find(path);
    if (file == kernelFiles().end())
        throw std::logic_error(fmt::format("{} is not among the embedded kernels", path));
    if (!seen.insert(file->first).second)
        return;
    constexpr std::string_view include = "#include \"";
    source += fmt::format("#line 1 \"{}\"\n", path);
    std::string_view rest = file->second;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line.starts_with(include)) {
            appendKernelFile(source, line.substr(include.size(), line.find('"', include.size()) - include.size()),
                             seen);
            source += fmt::format("#line {} \"{}\"", number + 1, path);
        } else if (line != "#pragma once") {
            source += line;
        }
        source += '\n';
    }
}

// An entry is the checksum of a binary, then the binary. Drivers can crash on a truncated one.
constexpr std::size_t checksumLength = 32;

std::string compilerFlags(const cl::Device& device, const DeviceInfo& info, std::string_view defines) {
    // A device that flushes tiny numbers to zero may still round the others exactly.
    const bool canRound = (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    // Without -w, some drivers print their warnings on the user's terminal.
    std::string flags = fmt::format("-cl-std=CL1.2 -w{} -DHAS_PTX={:d} -DHAS_DOUBLES={:d} -DHAS_WIDE_ATOMICS={:d} {}",
                                    canRound ? " -cl-fp32-correctly-rounded-divide-sqrt" : "", info.hasPtx,
                                    info.hasDoubles, info.hasWideAtomics, defines);
    // OpenCL defines -D only with a space after it.
    for (std::size_t at = flags.find(" -D"); at != std::string::npos; at = flags.find(" -D", at + 1))
        flags.insert(at + 3, " ");
    return flags;
}

void storeBinary(const std::filesystem::path& entry, const cl::Program& program) {
    std::error_code noFolder;
    std::filesystem::create_directories(entry.parent_path(), noFolder);
    if (noFolder)
        return;
    const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    if (binaries.empty() || binaries[0].empty())
        return;
    const std::string binary(binaries[0].begin(), binaries[0].end());
    try {
        writeFile(entry, checksum(binary) + binary);
    } catch (const Error&) {
        return; // the next run compiles it again
    }
}

class CountedCompilation {
public:
    static inline std::atomic<std::size_t> begun, ended;

    CountedCompilation() { ++begun; }
    CountedCompilation(const CountedCompilation&) = delete;
    CountedCompilation& operator=(const CountedCompilation&) = delete;
    ~CountedCompilation() { ++ended; }
};

} // namespace

Compilations compilationsSoFar() {
    return {CountedCompilation::begun, CountedCompilation::ended};
}

std::string assembleKernelSource(std::string_view file) {
    std::string source;
    std::set<std::string_view> seen;
    appendKernelFile(source, "kernels/base/core/portable.h", seen);
    appendKernelFile(source, fmt::format("kernels/{}", file), seen);
    return source;
}

ProgramCache::ProgramCache(cl::Context context, cl::Device device, const DeviceInfo& info, const DeviceOptions& options)
    : m_context(std::move(context)), m_device(std::move(device)), m_info(info), m_options(options) {}

cl::Program ProgramCache::get(std::string_view file, std::string_view defines) {
    std::unique_lock slotsLock(m_mutex);
    Slot& slot = m_slots[fmt::format("{} {}", file, defines)];
    slotsLock.unlock();
    const std::scoped_lock lock(slot.mutex);
    if (!slot.program())
        slot.program = loadOrCompile(file, defines);
    return slot.program;
}

cl::Program ProgramCache::loadOrCompile(std::string_view file, std::string_view defines) const {
    const std::string source = assembleKernelSource(file);
    const std::string flags = compilerFlags(m_device, m_info, defines);
    if (m_options.cache.empty()) {
        const CountedCompilation counted;
        return compile(file, source, flags);
    }
    const std::string key = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", m_info.platform, m_info.name, m_info.version,
                                        m_info.driver, flags, source);
    const std::filesystem::path entry = m_options.cache / "kernels" / checksum(key);
    {
        const TraceScope scope(m_options.trace.get(), "compile", fmt::format("look up {}", file));
        if (cl::Program cached = load(entry, flags); cached())
            return cached;
    }
    // PoCL's own cache fails one of two processes that compile the same source at once.
    const LockFile turn(m_options.cache / "locks" / entry.filename());
    if (cl::Program compiledMeanwhile = load(entry, flags); compiledMeanwhile())
        return compiledMeanwhile;
    const CountedCompilation counted; // PoCL does much of the work only when it is asked for the binary
    cl::Program program = compile(file, source, flags);
    storeBinary(entry, program);
    return program;
}

cl::Program ProgramCache::load(const std::filesystem::path& entry, const std::string& flags) const {
    std::string bytes;
    try {
        bytes = readFile(entry);
    } catch (const InputError&) {
        return {};
    }
    if (bytes.size() <= checksumLength || !bytes.starts_with(checksum(std::string_view(bytes).substr(checksumLength))))
        return {};
    const cl::Program::Binaries binaries{{bytes.begin() + checksumLength, bytes.end()}};
    cl_int status = CL_SUCCESS;
    const cl::Program program(m_context, {m_device}, binaries, nullptr, &status);
    return status == CL_SUCCESS && program.build(m_device, flags.c_str()) == CL_SUCCESS ? program : cl::Program();
}

cl::Program ProgramCache::compile(std::string_view file, const std::string& source, const std::string& flags) const {
    const TraceScope scope(m_options.trace.get(), "compile", fmt::format("compile {}", file));
    cl_int status = CL_SUCCESS;
    cl::Program program(m_context, source, false, &status);
    check(status, "create a program", m_info.name);
    if (program.build(m_device, flags.c_str()) != CL_SUCCESS)
        throw DeviceError(DeviceFault::Build,
                          fmt::format("Could not compile {} for {}. Try another device, or --device reference. The "
                                      "compiler said:\n{}",
                                      file, m_info.name, program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device)));
    return program;
}

} // namespace seedbed
