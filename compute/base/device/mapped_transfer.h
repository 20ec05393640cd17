#pragma once

#include "compute/base/device/device_state.h"
#include "compute/base/device/queue_profiler.h"
#include "compute/base/device/stream.h"

namespace seedbed {

/// Fills and reads a queue's buffers through mapped memory. A GPU copies pinned memory several times as fast as any
/// other, so there are two pinned areas: one is filled while the other is sent. A CPU's buffers are filled in place.
class MappedTransfer {
public:
    MappedTransfer(const DeviceState& device, cl::CommandQueue queue, QueueProfiler& profiler)
        : m_device(device), m_queue(std::move(queue)), m_profiler(profiler) {}
    MappedTransfer(const MappedTransfer&) = delete;
    MappedTransfer& operator=(const MappedTransfer&) = delete;
    ~MappedTransfer();

    void write(const cl::Buffer& target, std::size_t wordCount, const Stream::WordSource& source);
    void read(const cl::Buffer& source, std::size_t recordCount, std::size_t recordBytes,
              const Stream::RecordSink& sink);

private:
    struct Area {
        cl::Buffer memory;
        std::span<std::uint32_t> words;
        cl::Event sent;
    };

    void writeInPlace(const cl::Buffer& target, std::size_t wordCount, const Stream::WordSource& source);
    void writeThroughAreas(const cl::Buffer& target, std::size_t wordCount, const Stream::WordSource& source);
    std::span<std::uint32_t> map(const cl::Buffer& memory, std::size_t wordCount, cl_map_flags flags);
    void release(Area& area);
    /// The next area in turn, with nothing left to send.
    Area& takeArea(std::size_t wordCount);

    const DeviceState& m_device;
    cl::CommandQueue m_queue;
    QueueProfiler& m_profiler;
    std::array<Area, 2> m_areas;
    std::size_t m_turn = 0;
};

} // namespace seedbed
