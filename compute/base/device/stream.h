#pragma once

#include "compute/base/device/buffer.h"
#include "compute/base/device/device_info.h"

#include <array>
#include <functional>
#include <span>

namespace seedbed {

class Device;
class DeviceTable;

constexpr std::uint64_t divideUp(std::uint64_t count, std::uint64_t step) {
    return (count + step - 1) / step;
}

constexpr std::uint64_t roundUp(std::uint64_t count, std::uint64_t step) {
    return divideUp(count, step) * step;
}

/// A kernel, by its file in kernels/ and its name.
struct Kernel {
    std::string_view file;
    std::string_view name;
    /// "-DNAME=VALUE …" for tuning. Each distinct text costs a compile, so settings never go here.
    std::string defines;
};

/// The size of a launch. An empty one does nothing.
struct Shape {
    /// A work-item for each of `count` things, in groups of the device's usual size. The last group has spare items.
    static Shape items(std::size_t count) { return {count, 0}; }
    static Shape groups(std::size_t count, std::size_t size) { return {count * size, size}; }

    std::size_t itemCount = 0;
    std::size_t groupSize = 0;
};

/// The argument for a kernel's `local T*` parameter.
struct LocalMemory {
    std::size_t bytes = 0;
};

/// One thread's in-order line of work on a device. Only reads, large writes and finish() wait for the device.
/// Failures are thrown as DeviceError.
class Stream {
public:
    template <class T>
    using Array = Buffer<T>;
    using Table = DeviceTable;

    /// Takes the device's least used queue. Its buffers stay within `mostBytes`, as well as the device's budget.
    explicit Stream(const Device& device, std::optional<std::uint64_t> mostBytes = {});
    ~Stream();

    const DeviceInfo& info() const;
    /// The work-group size of kernels that take any.
    std::size_t workGroup() const;
    /// The largest work-group that this kernel can run in, which can be below the device's. Compiles it.
    std::size_t maxWorkGroup(const Kernel& kernel);
    /// What can still be allocated within `run.memory`.
    std::uint64_t freeBytes() const;
    /// The time this stream has spent compiling or loading programs.
    double compileMs() const;

    /// The contents are undefined.
    template <class T>
    Buffer<T> allocate(std::size_t count) {
        return Buffer<T>(allocateBytes(count * sizeof(T)));
    }
    template <class T>
    Buffer<T> zeros(std::size_t count) {
        Buffer<T> buffer = allocate<T>(count);
        fill(buffer, 0);
        return buffer;
    }
    template <class T>
    Buffer<T> upload(const std::vector<T>& values) {
        Buffer<T> buffer = allocate<T>(values.size());
        write(buffer, 0, values);
        return buffer;
    }
    template <class T>
    void write(const Buffer<T>& buffer, std::size_t first, const std::vector<T>& values) {
        writeBytes(buffer, first * sizeof(T), std::as_bytes(std::span(values)));
    }
    template <class T>
    std::vector<T> download(const Buffer<T>& buffer, std::size_t first, std::size_t count) {
        std::vector<T> values(count);
        readBytes(buffer, first * sizeof(T), std::as_writable_bytes(std::span(values)));
        return values;
    }
    template <class T>
    std::vector<T> download(const Buffer<T>& buffer) {
        return download(buffer, 0, buffer.size());
    }
    /// Calls `take(index, record)` for each record of `width` values, on several cores at once. Unlike download(), it
    /// takes no more memory for a longer buffer.
    template <class T, class Take>
    void forEachRecord(const Buffer<T>& buffer, std::size_t width, const Take& take) {
        readRecords(buffer, width * sizeof(T), [&](std::size_t first, std::size_t end, const void* records) {
            for (std::size_t index = first; index < end; ++index)
                take(index, std::span(static_cast<const T*>(records) + (index - first) * width, width));
        });
    }
    template <class T>
    void copy(const Buffer<T>& from, std::size_t fromFirst, const Buffer<T>& to, std::size_t toFirst,
              std::size_t count) {
        copyBytes(from, fromFirst * sizeof(T), to, toFirst * sizeof(T), count * sizeof(T));
    }

    /// Sets every 32-bit word.
    void fill(const RawBuffer& buffer, std::uint32_t word);
    /// `bytes` may be freed as soon as this returns.
    void writeBytes(const RawBuffer& buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// Gives the 32-bit words of a buffer from `first` on.
    using WordSource = std::function<void(std::size_t first, std::span<std::uint32_t> words)>;
    /// Fills the whole buffer through mapped memory, which the source writes straight into, on several cores at once.
    void writeFrom(const RawBuffer& buffer, const WordSource& source);
    void readBytes(const RawBuffer& buffer, std::size_t offset, std::span<std::byte> bytes);
    /// Takes a buffer's records from `first` up to `end`.
    using RecordSink = std::function<void(std::size_t first, std::size_t end, const void* records)>;
    void readRecords(const RawBuffer& buffer, std::size_t recordBytes, const RecordSink& sink);
    void copyBytes(const RawBuffer& from, std::size_t fromOffset, const RawBuffer& to, std::size_t toOffset,
                   std::size_t size);

    /// The one way to run a kernel. It checks the arguments, the group size and the local memory against the kernel
    /// and the device. An argument is a Buffer (null if empty), LocalMemory, or a value of its parameter's size.
    template <class... Arguments>
    void launch(const Kernel& kernel, Shape shape, const Arguments&... arguments) {
        const std::array<Argument, sizeof...(Arguments)> bound{toArgument(arguments)...};
        enqueue(kernel, shape, bound);
    }

    /// Waits for everything sent so far.
    void finish();

private:
    struct State;
    struct Argument {
        const RawBuffer* buffer = nullptr;
        const void* value = nullptr; ///< with neither this nor a buffer, it is local memory
        std::size_t size = 0;
    };

    template <class T>
    static Argument toArgument(const T& argument) {
        if constexpr (std::is_base_of_v<RawBuffer, T>) {
            return {.buffer = &argument};
        } else if constexpr (std::is_same_v<T, LocalMemory>) {
            return {.size = argument.bytes};
        } else {
            static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_same_v<T, bool>);
            return {.value = &argument, .size = sizeof(T)};
        }
    }

    RawBuffer allocateBytes(std::size_t bytes);
    void enqueue(const Kernel& kernel, Shape shape, std::span<const Argument> arguments);

    std::unique_ptr<State> m_state;
};

} // namespace seedbed
