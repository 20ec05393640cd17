#include "compute/input/simulate/simulator.h"

#include "compute/base/device/device.h"
#include "compute/input/simulate/simulate.h"

namespace seedbed {

Simulator::Simulator(const Device* device) : m_device(device ? std::make_unique<const Device>(*device) : nullptr) {}

Simulator::~Simulator() = default;

Simulated<Host> Simulator::simulate(const SimulationPlan& plan, std::uint64_t eventNumber) {
    if (m_device) {
        // The pipeline shares the device's memory, and cannot ask for these buffers back.
        constexpr std::uint64_t shareOfBudget = 8;
        const std::scoped_lock lock(m_mutex);
        try {
            if (!m_stream)
                m_stream = std::make_unique<Stream>(*m_device, m_device->memoryBudget() / shareOfBudget);
            return download(*m_stream, simulateEvent(*m_stream, plan, eventNumber));
        } catch (const DeviceError& error) {
            if (error.fault() != DeviceFault::OutOfMemory)
                throw;
            m_stream.reset();
        }
    }
    Host host;
    return simulateEvent(host, plan, eventNumber);
}

} // namespace seedbed
