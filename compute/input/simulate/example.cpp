#include "compute/input/simulate/example.h"

#include "compute/base/core/parallel.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/geometry/geometry_file.h"
#include "compute/input/simulate/simulator.h"
#include "compute/input/tables/csv_writer.h"

#include <fmt/core.h>

#include <atomic>

namespace seedbed {
namespace {

SimulatedEvent simulateEventOf(const Study& study, const ExampleDetector& example, std::uint64_t number) {
    return simulateEvent(example, exampleParticleCount(study, example), study[settings::exampleSeed], number);
}

} // namespace

const ExampleDetector* exampleOf(const Study& study) {
    const std::vector<std::string> paths = study[settings::inputPaths];
    return paths.size() == 1 ? findExample(paths.front()) : nullptr;
}

std::uint32_t exampleParticleCount(const Study& study, const ExampleDetector& example) {
    return study[settings::exampleParticles].value_or(example.usualParticles);
}

FileEvents simulateExample(const Study& study, const ExampleDetector& example, std::uint64_t eventNumber) {
    const SimulatedEvent event = simulateEventOf(study, example, eventNumber);
    RawTruth truth{.labelled = std::vector<std::uint8_t>(event.hits.rowCount(), 1),
                   .particles = describeParticles(event.particles, beamOf(study))};
    const auto owners = event.truth["particle_id"].values<std::uint32_t>();
    for (std::uint32_t row = 0; row < owners.size(); ++row)
        if (owners[row] != 0)
            truth.links.push_back({row, owners[row]});
    FileEvents read{{.format = std::string(example.name)}};
    read.events.push_back({.file = read.format, .hits = event.hits, .truth = std::move(truth)});
    for (const ExampleLayer& layer : example.layers)
        read.declaredLayers[{layer.volumeId, layer.layerId}] = layer.axis;
    return read;
}

std::uint64_t writeExample(const Study& study, const std::filesystem::path& folder, const Progress& progress) {
    const ExampleDetector* example = exampleOf(study);
    if (!example)
        throw InputError("The input is no built-in example", "Give example:silicon or example:tpc");
    std::error_code reportedByWriting;
    const auto next = folder / fmt::format("event{:09}-hits.csv", study[settings::exampleEvents]);
    if (std::filesystem::exists(next, reportedByWriting))
        throw InputError({next.string()}, "would stay, and be read as one more of the new events",
                         "Choose another folder");
    std::filesystem::create_directories(folder, reportedByWriting);
    writeCsv(trackmlGeometryTable(geometryOf(*example)), folder / "detectors.csv");
    std::atomic<std::uint64_t> hits = 0;
    const std::size_t count = study[settings::exampleEvents];
    std::atomic<std::size_t> done = 0;
    parallelFor(count, [&](std::size_t number) {
        const SimulatedEvent event = simulateEventOf(study, *example, number);
        const auto pathOf = [&](std::string_view kind) {
            return folder / fmt::format("event{:09}-{}.csv", number, kind);
        };
        writeCsv(event.particles, pathOf("particles"));
        writeCsv(event.truth, pathOf("truth"));
        writeCsv(event.hits, pathOf("hits"));
        hits += event.hits.rowCount();
        progress.report(++done, count);
    });
    return hits;
}

} // namespace seedbed
