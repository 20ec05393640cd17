// A built-in example as an input: its modules, and its events as a reader would give them.
#pragma once

#include "compute/base/core/progress.h"
#include "compute/input/events/file_events.h"
#include "compute/input/geometry/geometry.h"
#include "compute/input/simulate/simulate.h"
#include "compute/input/simulate/simulator.h"

#include <filesystem>

namespace seedbed {

/// The tables of TrackML's three files.
struct SimulatedEvent {
    Table hits;
    Table truth; ///< row for row with the hits; particle 0 is noise
    Table particles;
};

class Example {
public:
    /// The study's input must be an example without faults. The reference stands in for a simulator that has gone.
    explicit Example(const Study& study, std::weak_ptr<Simulator> simulator = {});

    const std::string& name() const { return m_name; }
    const SimulationPlan& plan() const { return m_plan; }
    Geometry geometry() const;
    SimulatedEvent simulate(std::uint64_t eventNumber) const;
    FileEvents read(std::uint64_t eventNumber) const;

private:
    std::string m_name;
    SimulationPlan m_plan;
    Beam m_beam;
    std::weak_ptr<Simulator> m_simulator;
};

/// Writes the study's example as TrackML-style files, which load back to the same events, and returns the number of
/// hits. Makes the folder if need be. Progress counts events. Throws InputError if the input is no example.
std::uint64_t writeExample(const Study& study, const std::filesystem::path& folder, const Progress& progress = {});

} // namespace seedbed
