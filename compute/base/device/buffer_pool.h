#pragma once

#include "compute/base/device/buffer.h"
#include "compute/base/device/device_state.h"

#include <list>
#include <mutex>

namespace seedbed {

/// One OpenCL buffer, counted against its device's budget for as long as it lives.
struct Allocation {
    Allocation(std::shared_ptr<DeviceState> owner, std::size_t bytes);
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    std::shared_ptr<DeviceState> device;
    std::size_t capacity;
    cl::Buffer memory;
};

/// Hands a stream's idle buffers out again, since a driver takes longer to allocate one than most kernels take to run.
class BufferPool : public std::enable_shared_from_this<BufferPool> {
public:
    /// Its buffers, busy and idle, stay within `mostBytes` as well as within the device's budget.
    BufferPool(std::shared_ptr<DeviceState> device, std::uint64_t mostBytes)
        : m_device(std::move(device)), m_mostBytes(mostBytes) {}

    RawBuffer take(std::size_t bytes);
    std::uint64_t freeBytes() const;

private:
    std::unique_ptr<Allocation> reuse(std::size_t bytes);
    std::unique_ptr<Allocation> create(std::size_t bytes);
    void giveBack(std::unique_ptr<Allocation> allocation);
    void dropOldest();
    std::uint64_t unallocatedBytes() const;

    std::shared_ptr<DeviceState> m_device;
    std::uint64_t m_mostBytes;
    mutable std::mutex m_mutex;
    std::list<std::unique_ptr<Allocation>> m_idle; ///< oldest first
    std::uint64_t m_idleBytes = 0;
    std::uint64_t m_busyBytes = 0;
    std::uint64_t m_mostBusyBytes = 0;
};

} // namespace seedbed
