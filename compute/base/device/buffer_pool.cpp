#include "compute/base/device/buffer_pool.h"

#include "compute/base/core/text.h"
#include "compute/base/device/stream.h"

#include <fmt/core.h>

#include <bit>

namespace seedbed {
namespace {

constexpr std::size_t smallestAllocation = 256;
constexpr std::size_t mostIdleBuffers = 512;
/// Idle buffers hold no more than so many times what the busy ones once did, so a long drag does not pile them up. The
/// passes of a tracker each need other sizes, and with 1 would allocate 40 buffers anew for every event.
constexpr std::uint64_t mostIdlePerBusy = 3;

/// Eight sizes to each doubling, so that the next event or setting usually fits the last one's buffers.
std::size_t sizeClass(std::size_t bytes) {
    return roundUp(bytes, std::max(smallestAllocation, std::bit_floor(bytes) / 8));
}

} // namespace

Allocation::Allocation(std::shared_ptr<DeviceState> owner, std::size_t bytes)
    : device(std::move(owner)), capacity(bytes) {
    const TraceScope scope(device->options.trace.get(), "memory", "allocate");
    if (device->options.monitor)
        device->options.monitor->beforeAllocation(bytes);
    cl_int status = CL_SUCCESS;
    memory = cl::Buffer(device->context, CL_MEM_READ_WRITE, capacity, nullptr, &status);
    check(status, "allocate a buffer", device->info.name);
    const std::uint64_t held = device->heldBytes += capacity;
    for (std::uint64_t peak = device->peakBytes; peak < held && !device->peakBytes.compare_exchange_weak(peak, held);) {
    }
}

Allocation::~Allocation() {
    device->heldBytes -= capacity;
}

RawBuffer BufferPool::take(std::size_t bytes) {
    if (bytes == 0)
        return {};
    std::unique_lock lock(m_mutex);
    std::unique_ptr<Allocation> allocation = reuse(bytes);
    if (!allocation)
        allocation = create(bytes);
    m_busyBytes += allocation->capacity;
    m_mostBusyBytes = std::max(m_mostBusyBytes, m_busyBytes);
    lock.unlock();
    const auto recycle = [pool = shared_from_this()](Allocation* done) {
        pool->giveBack(std::unique_ptr<Allocation>(done));
    };
    return {std::shared_ptr<Allocation>(allocation.release(), recycle), bytes};
}

std::uint64_t BufferPool::freeBytes() const {
    const std::scoped_lock lock(m_mutex);
    return unallocatedBytes() + m_idleBytes;
}

std::uint64_t BufferPool::unallocatedBytes() const {
    const auto left = [](std::uint64_t most, std::uint64_t used) { return most - std::min(most, used); };
    return std::min(left(m_device->budgetBytes, m_device->heldBytes), left(m_mostBytes, m_busyBytes + m_idleBytes));
}

std::unique_ptr<Allocation> BufferPool::reuse(std::size_t bytes) {
    const std::size_t largest = m_device->options.exactBuffers ? bytes : sizeClass(bytes + bytes / 4);
    auto best = m_idle.end();
    for (auto idle = m_idle.begin(); idle != m_idle.end(); ++idle) {
        const std::size_t capacity = (*idle)->capacity;
        if (capacity >= bytes && capacity <= (best == m_idle.end() ? largest : (*best)->capacity))
            best = idle;
    }
    if (best == m_idle.end())
        return nullptr;
    std::unique_ptr<Allocation> allocation = std::move(*best);
    m_idle.erase(best);
    m_idleBytes -= allocation->capacity;
    return allocation;
}

std::unique_ptr<Allocation> BufferPool::create(std::size_t bytes) {
    const DeviceInfo& info = m_device->info;
    if (bytes > info.maxAllocationBytes)
        throw DeviceError(DeviceFault::OutOfMemory,
                          fmt::format("The job needs a buffer of {}, and {} allows at most {}. Use less data or a "
                                      "smaller grid, or another device.",
                                      bytesText(bytes), info.name, bytesText(info.maxAllocationBytes)));
    const auto fits = [&](std::size_t more) { return more <= unallocatedBytes(); };
    const std::size_t rounded = std::min<std::size_t>(sizeClass(bytes), info.maxAllocationBytes);
    while (!m_idle.empty() &&
           (!fits(rounded) || m_idleBytes > mostIdlePerBusy * m_mostBusyBytes || m_idle.size() > mostIdleBuffers))
        dropOldest();
    if (!fits(bytes))
        throw DeviceError(DeviceFault::OutOfMemory,
                          fmt::format("The job needs over {} on {}. Raise run.memory, or use less data.",
                                      bytesText(std::min(m_device->budgetBytes, m_mostBytes)), info.name));
    return std::make_unique<Allocation>(m_device, m_device->options.exactBuffers || !fits(rounded) ? bytes : rounded);
}

void BufferPool::giveBack(std::unique_ptr<Allocation> allocation) {
    const std::scoped_lock lock(m_mutex);
    m_busyBytes -= allocation->capacity;
    m_idleBytes += allocation->capacity;
    m_idle.push_back(std::move(allocation));
}

void BufferPool::dropOldest() {
    m_idleBytes -= m_idle.front()->capacity;
    m_idle.pop_front();
}

} // namespace seedbed
