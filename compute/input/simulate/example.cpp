#include "compute/input/simulate/example.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/parallel.h"
#include "compute/input/geometry/build_geometry.h"
#include "compute/input/geometry/geometry_file.h"
#include "compute/input/tables/csv_writer.h"

#include <fmt/core.h>

#include <atomic>
#include <numeric>

namespace seedbed {
namespace {

/// u runs around the beam, and v along the layer's axis.
ModuleRecord moduleOf(const shared::SimLayer& layer, std::uint32_t sector, std::uint32_t ring) {
    const auto [cos, sin] = shared::headingOfSector(sector, layer.sectors);
    const double half = (double{layer.to} - layer.from) / (2 * layer.rings),
                 middle = layer.from + (2 * ring + 1) * half;
    const double r = layer.isDisc ? middle : layer.position, z = layer.isDisc ? layer.position : middle;
    const Vector3 centre{static_cast<float>(r * cos), static_cast<float>(r * sin), static_cast<float>(z)};
    const double taper = layer.isDisc ? half : 0;
    return {{static_cast<std::uint32_t>(layer.key >> 32), static_cast<std::uint32_t>(layer.key),
             ring * layer.sectors + sector + 1},
            layer.isDisc ? Transform{{-sin, cos, 0, cos, sin, 0, 0, 0, -1}, centre}
                         : Transform{{-sin, 0, cos, cos, 0, sin, 0, 1, 0}, centre},
            trapezoidMask(std::max(r - taper, 0.0) * layer.edgeSlope, (r + taper) * layer.edgeSlope, half)};
}

Column countingFromOne(std::size_t count) {
    std::vector<std::uint32_t> ids(count);
    std::iota(ids.begin(), ids.end(), 1);
    return ids;
}

Table simulatedHitsTable(const Simulated<Host>& event, std::span<const ExampleLayer> sensitive) {
    std::vector<std::uint32_t> volumeIds(event.hits.size()), layerIds(event.hits.size()), moduleIds(event.hits.size());
    std::size_t row = 0;
    for (std::uint32_t first = 0; const ExampleLayer& layer : sensitive) {
        const std::uint32_t end = first + layer.moduleGrid().sectors * layer.moduleGrid().rings;
        for (; row < event.modules.size() && event.modules[row] < end; ++row) {
            volumeIds[row] = layer.volumeId;
            layerIds[row] = layer.layerId;
            moduleIds[row] = event.modules[row] - first + 1;
        }
        first = end;
    }
    using shared::SimHit;
    return {{"hit_id", countingFromOne(event.hits.size())},
            {"x", mapped(event.hits, &SimHit::x)},
            {"y", mapped(event.hits, &SimHit::y)},
            {"z", mapped(event.hits, &SimHit::z)},
            {"volume_id", std::move(volumeIds)},
            {"layer_id", std::move(layerIds)},
            {"module_id", std::move(moduleIds)}};
}

Table simulatedParticlesTable(const std::vector<shared::GunParticle>& particles) {
    using shared::GunParticle;
    return {{"particle_id", countingFromOne(particles.size())}, {"vx", mapped(particles, &GunParticle::vx)},
            {"vy", mapped(particles, &GunParticle::vy)},        {"vz", mapped(particles, &GunParticle::vz)},
            {"px", mapped(particles, &GunParticle::px)},        {"py", mapped(particles, &GunParticle::py)},
            {"pz", mapped(particles, &GunParticle::pz)},        {"q", mapped(particles, &GunParticle::charge)}};
}

} // namespace

Example::Example(const Study& study, std::weak_ptr<Simulator> simulator)
    : m_name(exampleOf(study).value()),
      m_plan(planSimulation(descriptionOf(study), study[settings::exampleSeed])),
      m_beam(beamOf(study)),
      m_simulator(std::move(simulator)) {}

Geometry Example::geometry() const {
    std::vector<ModuleRecord> modules(m_plan.moduleCount);
    for (const shared::SimLayer& layer : m_plan.layers)
        for (std::uint32_t i = 0; i < layer.sectors * layer.rings; ++i)
            modules[layer.firstModule + i] = moduleOf(layer, i % layer.sectors, i / layer.sectors);
    return buildGeometry(m_name, modules, [&](std::size_t i) { return toText(modules[i].key); });
}

SimulatedEvent Example::simulate(std::uint64_t eventNumber) const {
    const std::shared_ptr<Simulator> simulator = m_simulator.lock();
    const Simulated<Host> event =
        simulator ? simulator->simulate(m_plan, eventNumber) : Simulator().simulate(m_plan, eventNumber);
    const Table hits = simulatedHitsTable(event, m_plan.sensitive);
    return {hits,
            {{"hit_id", hits["hit_id"]}, {"particle_id", mapped(event.hits, &shared::SimHit::particleId)}},
            simulatedParticlesTable(event.particles)};
}

FileEvents Example::read(std::uint64_t eventNumber) const {
    const SimulatedEvent event = simulate(eventNumber);
    RawTruth truth{.labelled = std::vector<std::uint8_t>(event.hits.rowCount(), 1),
                   .particles = describeParticles(event.particles, m_beam)};
    const auto owners = event.truth["particle_id"].values<std::uint32_t>();
    truth.links.reserve(owners.size());
    for (std::uint32_t row = 0; row < owners.size(); ++row)
        if (owners[row] != 0)
            truth.links.push_back({row, owners[row]});
    FileEvents read{{.format = m_name}};
    read.events.push_back({.file = m_name, .hits = event.hits, .truth = std::move(truth)});
    for (const ExampleLayer& layer : m_plan.sensitive)
        read.declaredLayers[layer.key()] = layer.axis;
    return read;
}

std::uint64_t writeExample(const Study& study, const std::filesystem::path& folder, const Progress& progress) {
    if (!exampleOf(study))
        throw InputError("The input is no built-in example", "Give example:silicon or example:tpc");
    std::error_code reportedByWriting;
    const auto next = folder / fmt::format("event{:09}-hits.csv", study[settings::exampleEvents]);
    if (std::filesystem::exists(next, reportedByWriting))
        throw InputError({next.string()}, "would stay, and be read as one more of the new events",
                         "Choose another folder");
    std::filesystem::create_directories(folder, reportedByWriting);
    const Example example(study);
    writeCsv(trackmlGeometryTable(example.geometry()), folder / "detectors.csv");
    std::atomic<std::uint64_t> hits = 0;
    const std::size_t count = study[settings::exampleEvents];
    std::atomic<std::size_t> done = 0;
    parallelFor(count, [&](std::size_t number) {
        const SimulatedEvent event = example.simulate(number);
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
