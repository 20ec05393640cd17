#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace seedbed {

struct Allocation;

/// Device memory without its type. Copies share it, and when the last one goes it returns to its stream for reuse.
/// That may be before the kernels that use it have run, which is safe because a stream runs in order.
class RawBuffer {
public:
    RawBuffer() = default;
    RawBuffer(std::shared_ptr<Allocation> allocation, std::size_t bytes)
        : m_allocation(std::move(allocation)), m_bytes(bytes) {}

    std::size_t bytes() const { return m_bytes; }
    const Allocation* allocation() const { return m_allocation.get(); }

protected:
    RawBuffer firstBytes(std::size_t bytes) const { return bytes == 0 ? RawBuffer() : RawBuffer(m_allocation, bytes); }

private:
    std::shared_ptr<Allocation> m_allocation;
    std::size_t m_bytes = 0;
};

/// An array on a device. Use it only on the stream that allocated it.
template <class T>
class Buffer : public RawBuffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    explicit Buffer(RawBuffer raw) : RawBuffer(std::move(raw)) {}

    std::size_t size() const { return bytes() / sizeof(T); }
    bool empty() const { return bytes() == 0; }
    /// It shares this one's memory, and keeps all of it. `count` must be within size().
    Buffer first(std::size_t count) const { return Buffer(firstBytes(count * sizeof(T))); }
};

} // namespace seedbed
