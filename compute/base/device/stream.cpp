#include "compute/base/device/stream.h"

#include "compute/base/device/buffer_pool.h"
#include "compute/base/device/mapped_transfer.h"
#include "compute/base/device/opencl.h"

#include <fmt/core.h>

#include <bit>
#include <unordered_map>

namespace seedbed {
namespace {

constexpr std::size_t defaultWorkGroup = 256;
/// Writes up to this size are copied and queued, which is quicker than waiting for the queue to drain.
constexpr std::size_t largestQueuedWrite = 64 << 10;
constexpr std::size_t mostQueuedWrites = 256;
/// What OpenCL promises of every device. Holding all to it shows a kernel that would fail elsewhere.
constexpr std::size_t mostArgumentBytes = 1024;

const cl::Buffer& memoryOf(const RawBuffer& buffer, std::size_t offset, std::size_t size) {
    if (offset > buffer.bytes() || size > buffer.bytes() - offset)
        throw DeviceError(DeviceFault::BadLaunch, fmt::format("A transfer of {} bytes at {} runs past a buffer of {}.",
                                                              size, offset, buffer.bytes()));
    return buffer.allocation()->memory;
}

} // namespace

struct Stream::State {
    struct LoadedKernel {
        cl::Kernel kernel;
        cl_uint parameterCount = 0;
        std::size_t maxWorkGroup = 0;
        cl_ulong fixedLocalBytes = 0;
    };

    State(const std::shared_ptr<DeviceState>& owner, std::uint64_t mostBytes)
        : device(owner),
          queueNumber(owner->joinQueue()),
          queue(owner->queues[queueNumber]),
          pool(std::make_shared<BufferPool>(owner, mostBytes)),
          profiler(owner->options.trace.get(), fmt::format("{}, queue {}", owner->info.name, queueNumber)),
          transfer(*owner, queue, profiler) {}

    void require(cl_int status, std::string_view action) const { check(status, action, device->info.name); }

    LoadedKernel& load(const Kernel& wanted) {
        LoadedKernel& loaded = kernels[fmt::format("{} {} {}", wanted.file, wanted.name, wanted.defines)];
        if (loaded.kernel())
            return loaded;
        const Stopwatch watch;
        cl_int status = CL_SUCCESS;
        const cl::Kernel kernel(device->programs.get(wanted.file, wanted.defines), std::string(wanted.name).c_str(),
                                &status);
        require(status, fmt::format("find kernel {} in {}", wanted.name, wanted.file));
        LoadedKernel found{kernel};
        for (const cl_int answer :
             {kernel.getInfo(CL_KERNEL_NUM_ARGS, &found.parameterCount),
              kernel.getWorkGroupInfo(device->device, CL_KERNEL_WORK_GROUP_SIZE, &found.maxWorkGroup),
              kernel.getWorkGroupInfo(device->device, CL_KERNEL_LOCAL_MEM_SIZE, &found.fixedLocalBytes)})
            require(answer, "ask for a kernel's limits");
        loaded = found;
        compileMs += watch.elapsedMs();
        return loaded;
    }

    struct ArgumentBytes {
        std::uint64_t passed = 0;
        std::uint64_t local = 0;
    };

    static ArgumentBytes bind(cl::Kernel& kernel, std::string_view name, std::span<const Argument> arguments) {
        ArgumentBytes bytes;
        for (cl_uint i = 0; i < arguments.size(); ++i) {
            const auto [buffer, value, size] = arguments[i];
            cl_mem memory = buffer && buffer->allocation() ? buffer->allocation()->memory() : nullptr;
            // OpenCL takes a null buffer, but no empty local array.
            const cl_int status = buffer ? kernel.setArg(i, sizeof(cl_mem), static_cast<const void*>(&memory))
                                         : kernel.setArg(i, std::max<std::size_t>(size, 1), value);
            if (status != CL_SUCCESS)
                throw DeviceError(DeviceFault::BadLaunch,
                                  fmt::format("Kernel {} refused argument {} (OpenCL error {}).", name, i, status));
            bytes.passed += value ? size : sizeof(cl_mem);
            bytes.local += buffer || value ? 0 : size;
        }
        return bytes;
    }

    void drained() {
        queuedWrites.clear();
        profiler.collect();
    }

    std::shared_ptr<DeviceState> device;
    std::size_t queueNumber;
    cl::CommandQueue queue;
    std::shared_ptr<BufferPool> pool;
    QueueProfiler profiler;
    MappedTransfer transfer;
    std::unordered_map<std::string, LoadedKernel> kernels; ///< not shared, since a kernel holds its arguments
    std::vector<std::vector<std::byte>> queuedWrites;
    double compileMs = 0;
};

Stream::Stream(const Device& device, std::optional<std::uint64_t> mostBytes)
    : m_state(std::make_unique<State>(device.m_state, mostBytes.value_or(UINT64_MAX))) {}

Stream::~Stream() {
    if (m_state->queue.finish() == CL_SUCCESS)
        m_state->drained();
    m_state->device->leaveQueue(m_state->queueNumber);
}

const DeviceInfo& Stream::info() const {
    return m_state->device->info;
}

std::size_t Stream::workGroup() const {
    return m_state->device->options.workGroup.value_or(defaultWorkGroup);
}

std::size_t Stream::maxWorkGroup(const Kernel& kernel) {
    // NVIDIA reports 256 for every kernel, and runs any size for which it has the registers.
    const std::size_t reported = m_state->load(kernel).maxWorkGroup;
    return info().hasPtx ? info().maxWorkGroup : reported;
}

std::uint64_t Stream::freeBytes() const {
    return m_state->pool->freeBytes();
}

double Stream::compileMs() const {
    return m_state->compileMs;
}

RawBuffer Stream::allocateBytes(std::size_t bytes) {
    return m_state->pool->take(bytes);
}

void Stream::fill(const RawBuffer& buffer, std::uint32_t word) {
    if (buffer.bytes() == 0)
        return;
    const auto fillWith = [&](auto pattern) {
        return m_state->queue.enqueueFillBuffer(buffer.allocation()->memory, pattern, 0, buffer.bytes(), nullptr,
                                                m_state->profiler.watch("transfer", "fill"));
    };
    // NVIDIA gives each pattern a work-item: an H200 fills 256 MiB in 0.162 ms by words, and in 0.083 ms by pairs.
    const std::uint64_t pair = std::uint64_t{word} << 32 | word;
    m_state->require(buffer.bytes() % sizeof pair == 0 ? fillWith(pair) : fillWith(word), "fill a buffer");
}

void Stream::writeBytes(const RawBuffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty())
        return;
    const cl::Buffer& memory = memoryOf(buffer, offset, bytes.size());
    const bool waits = bytes.size() > largestQueuedWrite || m_state->queuedWrites.size() >= mostQueuedWrites;
    if (!waits)
        bytes = m_state->queuedWrites.emplace_back(bytes.begin(), bytes.end());
    m_state->require(m_state->queue.enqueueWriteBuffer(memory, waits, offset, bytes.size(), bytes.data(), nullptr,
                                                       m_state->profiler.watch("transfer", "upload")),
                     "upload");
    // A blocking write only promises that `bytes` was read, not that the queue is empty.
    if (m_state->queuedWrites.size() >= mostQueuedWrites)
        finish();
}

void Stream::writeFrom(const RawBuffer& buffer, const WordSource& source) {
    if (buffer.bytes() > 0)
        m_state->transfer.write(buffer.allocation()->memory, buffer.bytes() / sizeof(std::uint32_t), source);
}

void Stream::readBytes(const RawBuffer& buffer, std::size_t offset, std::span<std::byte> bytes) {
    if (bytes.empty())
        return;
    m_state->require(m_state->queue.enqueueReadBuffer(memoryOf(buffer, offset, bytes.size()), CL_TRUE, offset,
                                                      bytes.size(), bytes.data(), nullptr,
                                                      m_state->profiler.watch("transfer", "download")),
                     "download");
    m_state->drained();
}

void Stream::readRecords(const RawBuffer& buffer, std::size_t recordBytes, const RecordSink& sink) {
    if (buffer.bytes() < recordBytes)
        return;
    m_state->transfer.read(buffer.allocation()->memory, buffer.bytes() / recordBytes, recordBytes, sink);
    m_state->drained();
}

void Stream::copyBytes(const RawBuffer& from, std::size_t fromOffset, const RawBuffer& to, std::size_t toOffset,
                       std::size_t size) {
    if (size == 0)
        return;
    m_state->require(m_state->queue.enqueueCopyBuffer(memoryOf(from, fromOffset, size), memoryOf(to, toOffset, size),
                                                      fromOffset, toOffset, size, nullptr,
                                                      m_state->profiler.watch("transfer", "copy")),
                     "copy a buffer");
}

void Stream::enqueue(const Kernel& kernel, Shape shape, std::span<const Argument> arguments) {
    if (shape.itemCount == 0)
        return;
    if (const std::shared_ptr<DeviceMonitor>& monitor = m_state->device->options.monitor)
        monitor->beforeLaunch(kernel.name);
    State::LoadedKernel& loaded = m_state->load(kernel);
    const auto requireThat = [&](bool holds, std::string_view what, std::uint64_t asked, std::uint64_t allowed) {
        if (!holds)
            throw DeviceError(DeviceFault::BadLaunch, fmt::format("Kernel {} was given {} {}, but on {} it takes {}.",
                                                                  kernel.name, asked, what, info().name, allowed));
    };
    requireThat(arguments.size() == loaded.parameterCount, "arguments", arguments.size(), loaded.parameterCount);
    const std::size_t groupSize =
        shape.groupSize ? shape.groupSize : std::min(workGroup(), std::bit_floor(loaded.maxWorkGroup));
    if (groupSize > loaded.maxWorkGroup)
        requireThat(groupSize <= maxWorkGroup(kernel), "items in a work-group", groupSize, maxWorkGroup(kernel));
    const State::ArgumentBytes bytes = State::bind(loaded.kernel, kernel.name, arguments);
    requireThat(bytes.passed <= mostArgumentBytes, "bytes of arguments", bytes.passed, mostArgumentBytes);
    const std::uint64_t localBytes = loaded.fixedLocalBytes + bytes.local;
    requireThat(localBytes <= info().localBytes, "bytes of local memory", localBytes, info().localBytes);

    const std::size_t groups = divideUp(shape.itemCount, groupSize);
    const std::size_t step = m_state->device->options.maxGroups.value_or(groups);
    for (std::size_t first = 0; first < groups; first += step) {
        const LaunchRange range{first * groupSize, std::min(step, groups - first) * groupSize, groupSize};
        cl::Event* event = m_state->profiler.watch("kernel", kernel.name);
        const cl_int status =
            info().platform == poclPlatform
                ? launchOnPocl(m_state->queue, loaded.kernel, kernel.name, range, event)
                : m_state->queue.enqueueNDRangeKernel(loaded.kernel, first ? cl::NDRange(range.first) : cl::NullRange,
                                                      range.count, groupSize, nullptr, event);
        if (status != CL_SUCCESS)
            m_state->require(status, fmt::format("launch {}", kernel.name));
    }
}

void Stream::finish() {
    const TraceScope scope(m_state->device->options.trace.get(), "wait", "finish");
    m_state->require(m_state->queue.finish(), "finish the job");
    m_state->drained();
}

} // namespace seedbed
