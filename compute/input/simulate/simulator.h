#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

namespace seedbed {

class Device;
class Stream;
struct Host;
struct SimulationPlan;
template <class Backend>
struct Simulated;

/// Simulates events on a device, and keeps its buffers from one edit to the next. Threads share it.
class Simulator {
public:
    /// A null device gives the plain C++ reference.
    explicit Simulator(const Device* device = nullptr);
    ~Simulator();

    /// An event that the device has no room for is left to the reference, which gives the same bytes.
    Simulated<Host> simulate(const SimulationPlan& plan, std::uint64_t eventNumber);

private:
    std::unique_ptr<const Device> m_device;
    std::mutex m_mutex;               ///< for the stream
    std::unique_ptr<Stream> m_stream; ///< from the first event on
};

} // namespace seedbed
