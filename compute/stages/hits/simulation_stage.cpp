#include "compute/stages/hits/simulation_stage.h"

#include "compute/input/simulate/simulate.h"
#include "compute/pipeline/stage.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::optional<std::string> findSimulationDifference(Batch<Host>& /*batch*/) {
    return std::nullopt;
}

std::optional<std::string> findSimulationDifference(Batch<Stream>& batch) {
    if (!exampleOf(batch.study()))
        return std::nullopt;
    const SimulationPlan plan = planSimulation(descriptionOf(batch.study()), batch.study()[settings::exampleSeed]);
    Stream& stream = batch.backend();
    Host host;
    for (std::size_t event = batch.events().first; event < batch.events().end; ++event) {
        throwIfStopped(batch.stopToken());
        if (const auto difference =
                firstDifference(download(stream, simulateEvent(stream, plan, event)), simulateEvent(host, plan, event)))
            return fmt::format("in event {}, {}", event, *difference);
    }
    return std::nullopt;
}

std::vector<SelfTestCase> simulationTestCases(const DeviceInfo& /*info*/) {
    const Job job = Job().with(stages::simulation);
    return {
        SelfTestCase::onFullEvent(job, {}),
        SelfTestCase::onSmallEvents(
            job, {{"example.pt", "0.1, 100"},
                  {"example.spectrum", "log"},
                  {"example.layers",
                   "{ r = 20, half_z = 900, material = 0.01 }, { z = 700, r_min = 25, r_max = 400, material = 0.1 },"
                   "{ r = 50, half_z = 300, material = 0.02, resolution = [0.01, 1], overlap = 0.5, noise = 2.5 },"
                   "{ z = 800, r_min = 25, r_max = 400, material = 0, resolution = [1, 1], efficiency = 0.8 }"}})};
}

const DeclaredStage simulationStage{{
    .id = stages::simulation,
    .reads = {stages::input},
    .timedAs = "read",
    .selfTests = {{simulationSelfTest, simulationTestCases,
                   [](const Study& study) { return exampleOf(study).has_value(); }}},
    .readBack = [](auto& batch) { return findSimulationDifference(batch); },
}};

} // namespace
} // namespace seedbed
