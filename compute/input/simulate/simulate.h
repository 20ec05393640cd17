#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/table/host.h"
#include "compute/input/simulate/description.h"
#include "kernels/input/simulate/transport.h"

namespace seedbed {

/// A description as kernels take it.
struct SimulationPlan {
    shared::SimSetup setup{};
    std::vector<shared::SimLayer> layers;
    std::vector<ExampleLayer> sensitive; ///< in rising order of their ids, which is that of their modules
    std::uint32_t moduleCount = 0;
    std::uint64_t seed = 0;
};

/// The description must have no faults.
SimulationPlan planSimulation(const Description& description, std::uint64_t seed);

/// The hits come module by module, as a detector is read out.
template <class Backend>
struct Simulated {
    typename Backend::template Array<shared::GunParticle> particles;
    typename Backend::template Array<shared::SimHit> hits;
    typename Backend::template Array<std::uint32_t> modules; ///< each hit's, among all of the detector's
};

/// The arguments alone decide every bit.
Simulated<Host> simulateEvent(Host& host, const SimulationPlan& plan, std::uint64_t eventNumber);
Simulated<Stream> simulateEvent(Stream& stream, const SimulationPlan& plan, std::uint64_t eventNumber);

Simulated<Host> download(Stream& stream, const Simulated<Stream>& event);

/// Words the first difference.
std::optional<std::string> firstDifference(const Simulated<Host>& actual, const Simulated<Host>& expected);

} // namespace seedbed
