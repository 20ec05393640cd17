#pragma once

#include "compute/input/simulate/simulate.h"
#include "tests/compute/input/loading/loading.h"

namespace seedbed::test {

inline Study exampleWith(Edits edits, const std::string& name = "example:silicon") {
    return studyWith(edits).set(settings::inputPaths, {name});
}

inline SimulationPlan simulationPlanOf(const Study& study) {
    requireValidInput(study);
    return planSimulation(descriptionOf(study), study[settings::exampleSeed]);
}

inline Simulated<Host> simulatedOnHost(const Study& study, std::uint64_t event = 0) {
    Host host;
    return simulateEvent(host, simulationPlanOf(study), event);
}

} // namespace seedbed::test
