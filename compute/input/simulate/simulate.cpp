#include "compute/input/simulate/simulate.h"

#include "compute/base/core/repeatable.h"
#include "compute/base/primitives/scan.h"
#include "compute/base/primitives/sort.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <numbers>
#include <numeric>

namespace seedbed {
namespace {

shared::Gun sharedGunOf(const ParticleGun& gun) {
    const auto real = [](double value) { return static_cast<float>(value); };
    return {.count = gun.count,
            .spectrum = gun.spectrum == Spectrum::Log    ? shared::GunLog
                        : gun.spectrum == Spectrum::Flat ? shared::GunFlat
                                                         : shared::GunSoft,
            .ptLow = real(gun.ptLow),
            .ptHigh = real(gun.ptHigh),
            .slope = real(gun.slope),
            .hardShare = real(ParticleGun::hardShare),
            .hardSlope = real(ParticleGun::hardSlopeFactor * gun.slope),
            .etaLow = real(gun.etaLow),
            .etaHigh = real(gun.etaHigh),
            .mass = real(gun.mass),
            .spotAcross = real(gun.spotAcross),
            .spotZ = real(gun.spotZ)};
}

shared::SimLayer sharedLayerOf(const ExampleLayer& layer, double usualNoise, std::uint32_t firstModule) {
    shared::SimLayer simulated{.key = std::uint64_t{layer.volumeId} << 32 | layer.layerId,
                               .position = static_cast<float>(layer.position),
                               .from = static_cast<float>(layer.from),
                               .to = static_cast<float>(layer.to),
                               .material = static_cast<float>(layer.material),
                               .isDisc = layer.isDisc()};
    if (layer.isPassive())
        return simulated;
    const auto [sectors, rings] = layer.moduleGrid();
    const repeatable::SinCos edge = repeatable::sinCos(std::numbers::pi / sectors);
    simulated.sigmaAround = static_cast<float>(layer.resolution->around);
    simulated.sigmaAlong = static_cast<float>(layer.resolution->along);
    simulated.efficiency = static_cast<float>(layer.efficiency);
    simulated.overlap = static_cast<float>(layer.overlap);
    simulated.noise = static_cast<float>(layer.noise.value_or(usualNoise));
    simulated.edgeSlope = static_cast<float>(edge.sin / edge.cos);
    simulated.sectors = sectors;
    simulated.rings = rings;
    simulated.firstModule = firstModule;
    return simulated;
}

/// The most that one particle can leave.
std::size_t mostHitsOfParticle(const SimulationPlan& plan) {
    std::size_t most = 0;
    for (const shared::SimLayer& layer : plan.layers)
        most += 2 * (2 + static_cast<std::size_t>(layer.noise));
    return most;
}

template <class T>
std::optional<std::string> firstUnlike(std::string_view what, const std::vector<T>& actual,
                                       const std::vector<T>& expected) {
    if (actual.size() != expected.size())
        return fmt::format("the simulation gives {} {}, not {}", actual.size(), what, expected.size());
    using Bytes = std::array<std::byte, sizeof(T)>;
    for (std::size_t i = 0; i < actual.size(); ++i)
        if (std::bit_cast<Bytes>(actual[i]) != std::bit_cast<Bytes>(expected[i]))
            return fmt::format("the simulated {} differ in row {}", what, i);
    return std::nullopt;
}

} // namespace

SimulationPlan planSimulation(const Description& description, std::uint64_t seed) {
    SimulationPlan plan{.setup = {sharedGunOf(description.particles), static_cast<float>(description.field)},
                        .seed = seed};
    std::vector<ExampleLayer> layers = description.layers;
    std::ranges::sort(layers, {}, &ExampleLayer::key);
    for (const ExampleLayer& layer : layers) {
        const shared::SimLayer& added =
            plan.layers.emplace_back(sharedLayerOf(layer, description.noise, plan.moduleCount));
        plan.moduleCount += added.sectors * added.rings;
        ++(layer.isDisc() ? plan.setup.discCount : plan.setup.barrelCount);
        if (!layer.isPassive())
            plan.sensitive.push_back(layer);
    }
    std::ranges::sort(plan.layers, {}, [](const shared::SimLayer& layer) {
        return std::tuple(layer.isDisc, layer.position, layer.key);
    });
    return plan;
}

Simulated<Host> simulateEvent(Host& /*host*/, const SimulationPlan& plan, std::uint64_t eventNumber) {
    const std::uint64_t eventKey = shared::mixKey(plan.seed, eventNumber);
    Simulated<Host> event;
    std::vector<shared::SimHit> hits, ownHits(mostHitsOfParticle(plan));
    std::vector<std::uint32_t> modules, ownModules(ownHits.size());
    for (std::uint32_t particle = 0; particle < plan.setup.gun.count; ++particle) {
        event.particles.push_back(shootParticle(plan.setup.gun, eventKey, particle));
        shared::HitSink sink{ownHits.data(), ownModules.data(), 0};
        transportParticle(plan.setup, plan.layers.data(), eventKey, particle, event.particles.back(), &sink);
        hits.insert(hits.end(), ownHits.begin(), ownHits.begin() + sink.count);
        modules.insert(modules.end(), ownModules.begin(), ownModules.begin() + sink.count);
    }
    std::vector<std::uint32_t> cursors(plan.moduleCount + 1);
    for (const std::uint32_t module : modules)
        ++cursors[module + 1];
    std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());
    event.hits.resize(hits.size());
    event.modules.resize(hits.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const std::uint32_t row = cursors[modules[i]]++;
        event.hits[row] = hits[i];
        event.modules[row] = modules[i];
    }
    return event;
}

Simulated<Stream> simulateEvent(Stream& stream, const SimulationPlan& plan, std::uint64_t eventNumber) {
    constexpr std::string_view file = "input/simulate/simulate.cl";
    const std::uint64_t eventKey = shared::mixKey(plan.seed, eventNumber);
    const std::uint32_t count = plan.setup.gun.count;
    // An event has few particles for a GPU, and small groups spread them over more of its cores.
    const std::size_t group = std::min<std::size_t>(stream.workGroup(), 32);
    const Shape eachParticle = Shape::groups(divideUp(count + 1, group), group);
    const auto layers = stream.upload(plan.layers);
    const auto particles = stream.allocate<shared::GunParticle>(count);
    const auto starts = stream.allocate<std::uint32_t>(count + 1);
    stream.launch({file, "shootParticles"}, eachParticle, plan.setup, layers, eventKey, particles, starts);
    exclusiveScan(stream, starts, starts);
    const std::uint32_t hitCount = stream.download(starts, count, 1).front();
    if (hitCount == 0)
        return {particles};

    const auto hits = stream.allocate<shared::SimHit>(hitCount), readOut = stream.allocate<shared::SimHit>(hitCount);
    const auto modules = stream.allocate<std::uint32_t>(hitCount);
    stream.launch({file, "leaveHits"}, eachParticle, plan.setup, layers, eventKey, particles, starts, hits, modules);
    const auto sorted = sortPairs(stream, modules, {}, std::bit_width(plan.moduleCount));
    stream.launch({file, "readOutHits"}, Shape::items(hitCount), hits, sorted.values, hitCount, readOut);
    return {particles, readOut, sorted.keys};
}

Simulated<Host> download(Stream& stream, const Simulated<Stream>& event) {
    return {stream.download(event.particles), stream.download(event.hits), stream.download(event.modules)};
}

std::optional<std::string> firstDifference(const Simulated<Host>& actual, const Simulated<Host>& expected) {
    if (auto difference = firstUnlike("particles", actual.particles, expected.particles))
        return difference;
    if (auto difference = firstUnlike("hits", actual.hits, expected.hits))
        return difference;
    return firstUnlike("modules", actual.modules, expected.modules);
}

} // namespace seedbed
