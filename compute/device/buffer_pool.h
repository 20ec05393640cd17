#pragma once

#include "compute/device/buffer.h"
#include "compute/device/device_state.h"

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
    explicit BufferPool(std::shared_ptr<DeviceState> device) : m_device(std::move(device)) {}

    RawBuffer take(std::size_t bytes);
    std::uint64_t idleBytes() const;

private:
    std::unique_ptr<Allocation> reuse(std::size_t bytes);
    std::unique_ptr<Allocation> create(std::size_t bytes);
    void giveBack(std::unique_ptr<Allocation> allocation);
    void dropOldest();

    std::shared_ptr<DeviceState> m_device;
    mutable std::mutex m_mutex;
    std::list<std::unique_ptr<Allocation>> m_idle; ///< oldest first
    std::uint64_t m_idleBytes = 0;
    std::uint64_t m_busyBytes = 0;
    std::uint64_t m_mostBusyBytes = 0;
};

} // namespace seedbed
