#include "compute/input/simulate/simulator.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/repeatable.h"
#include "kernels/base/core/polar.h"

#include <array>
#include <numbers>
#include <numeric>

namespace seedbed {
namespace {

using repeatable::Random;
using repeatable::SinCos;

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double gevPerTeslaMm = 0.000299792458; // its own, so that it can test the others'
constexpr std::uint32_t particlesPerVertex = 50;
constexpr double beamWidth = 0.015;
constexpr double beamLength = 50;

/// A point on a helix. Path lengths are measured across the field.
struct Helix {
    double x, y, z;
    SinCos heading;
    double cotTheta;
    double curvature; ///< positive turns left

    double outwards() const { return x * heading.cos + y * heading.sin; }

    void turn(SinCos by) {
        heading = {heading.sin * by.cos + heading.cos * by.sin, heading.cos * by.cos - heading.sin * by.sin};
    }

    void advance(double path) {
        const SinCos half = repeatable::sinCos(curvature * path / 2);
        const double chord = 2 * half.sin / curvature;
        turn(half);
        x += chord * heading.cos;
        y += chord * heading.sin;
        z += path * cotTheta;
        turn(half);
    }

    /// r² is a quadratic in the tangent of half the angle turned.
    double pathToRadius(double radius) const {
        const double gap = radius * radius - x * x - y * y;
        const double square = 1 + curvature * (y * heading.cos - x * heading.sin) - gap * curvature * curvature / 4;
        const double discriminant = outwards() * outwards() + square * gap;
        if (discriminant <= 0)
            return never;
        const double tangent = curvature / 2 * gap / (outwards() + std::sqrt(discriminant));
        return 2 * shared::azimuthOf(1, static_cast<float>(tangent)) / curvature;
    }
};

struct SimulatedHit {
    const ExampleLayer* layer;
    std::uint32_t moduleId;
    float x, y, z;
    std::uint32_t particleId;
};

class Collisions {
public:
    Collisions(const ExampleDetector& detector, Random random) : m_detector(detector), m_random(random) {
        for (const ExampleLayer& layer : detector.layers) {
            (layer.axis == Axis::Z ? m_barrels : m_discs[layer.position > 0]).push_back(&layer);
            m_directions.emplace_back();
            for (std::uint32_t sector = 0; sector < layer.sectors; ++sector)
                m_directions.back().push_back(layer.directionOf(sector));
            m_firstModules.push_back(m_firstModules.back() + layer.sectors * layer.rings);
        }
        for (auto& discs : m_discs)
            std::ranges::stable_sort(discs, {}, [](const ExampleLayer* disc) { return std::abs(disc->position); });
    }

    SimulatedEvent simulate(std::uint32_t particleCount) {
        std::array<double, 3> vertex{};
        for (std::uint32_t i = 0; i < particleCount; ++i) {
            if (i % particlesPerVertex == 0)
                vertex = {beamWidth * m_random.gaussian(), beamWidth * m_random.gaussian(),
                          beamLength * m_random.gaussian()};
            addParticle(i + 1, vertex);
        }
        const std::uint32_t realHits = m_hits.size();
        for (auto left = static_cast<std::uint32_t>(realHits * m_detector.noiseShare); left > 0; --left)
            addNoise(*m_hits[m_random.below(realHits)].layer);
        return tables();
    }

private:
    SinCos directionOf(const ExampleLayer& layer, std::uint32_t sector) const {
        return m_directions[&layer - m_detector.layers.data()][sector];
    }

    static std::uint32_t sectorOf(const ExampleLayer& layer, const Helix& at) {
        const double turns = shared::azimuthOf(at.x, at.y) / (2 * std::numbers::pi) + 1;
        return std::lround(turns * layer.sectors) % layer.sectors;
    }

    void addParticle(std::uint32_t id, const std::array<double, 3>& vertex) {
        const double slope = m_random.uniform() < 0.03 ? 1.5 : 0.2; // GeV; a few are hard
        const double pt = m_detector.minPt + slope * (m_random.exponential() + m_random.exponential());
        const double charge = m_random.uniform() < 0.5 ? -1 : 1;
        const Helix helix{vertex[0],
                          vertex[1],
                          vertex[2],
                          repeatable::sinCos(m_random.uniform(-std::numbers::pi, std::numbers::pi)),
                          repeatable::sinh(m_random.uniform(-m_detector.maxEta, m_detector.maxEta)),
                          -charge * gevPerTeslaMm * m_detector.fieldTesla / pt};
        const std::array values{
            helix.x, helix.y, helix.z, pt * helix.heading.cos, pt * helix.heading.sin, pt * helix.cotTheta, charge};
        for (std::size_t i = 0; i < values.size(); ++i)
            m_particles[i].push_back(values[i]);
        follow(helix, pt, id);
    }

    /// Outwards, until the particle leaves or turns back.
    void follow(Helix helix, double pt, std::uint32_t id) {
        const auto& discs = m_discs[helix.cotTheta > 0];
        auto barrel = m_barrels.begin();
        auto disc = discs.begin();
        for (;;) {
            const double toBarrel = barrel == m_barrels.end() ? never : helix.pathToRadius((*barrel)->position);
            const double toDisc = disc == discs.end() ? never : ((*disc)->position - helix.z) / helix.cotTheta;
            const double path = std::min(toBarrel, toDisc);
            if (std::abs(path * helix.curvature) > std::numbers::pi)
                return;
            helix.advance(path);
            if (helix.outwards() <= 0)
                return;
            const ExampleLayer& layer = toBarrel < toDisc ? **barrel++ : **disc++;
            if (cross(layer, helix, id))
                scatter(layer, helix, pt);
        }
    }

    bool cross(const ExampleLayer& layer, Helix at, std::uint32_t id) {
        std::uint32_t sector = sectorOf(layer, at);
        SinCos out = directionOf(layer, sector);
        // A barrel's flat modules lie just outside its circle, and the way there can lead into the next sector.
        for (int step = 0; layer.axis == Axis::Z && step < 2; ++step) {
            const double approach = at.heading.cos * out.cos + at.heading.sin * out.sin;
            if (approach < 0.3)
                return false;
            at.advance((layer.position - at.x * out.cos - at.y * out.sin) / approach);
            if (const std::uint32_t reached = sectorOf(layer, at); step == 0 && reached != sector)
                out = directionOf(layer, sector = reached);
        }
        const double around = at.y * out.cos - at.x * out.sin + layer.sigmaAround * m_random.gaussian();
        const double along =
            (layer.axis == Axis::Z ? at.z : at.x * out.cos + at.y * out.sin) + layer.sigmaAlong * m_random.gaussian();
        if (along <= layer.from || along >= layer.to)
            return false;
        addHit(layer, sector, out, around, along, id);
        return true;
    }

    /// Highland's formula, without its logarithm.
    void scatter(const ExampleLayer& layer, Helix& helix, double pt) {
        const double secant = std::sqrt(1 + helix.cotTheta * helix.cotTheta);
        const double slant = layer.axis == Axis::Z ? secant : secant / std::abs(helix.cotTheta);
        const double angle = 0.0136 / (pt * secant) * std::sqrt(layer.radiationLengths * slant);
        helix.turn(repeatable::sinCos(angle * secant * m_random.gaussian()));
        helix.cotTheta += angle * secant * secant * m_random.gaussian();
    }

    void addNoise(const ExampleLayer& layer) {
        const std::uint32_t sector = m_random.below(layer.sectors);
        const double along = m_random.uniform(layer.from, layer.to);
        const double halfWidth = layer.halfWidthAt(along);
        addHit(layer, sector, directionOf(layer, sector), m_random.uniform(-halfWidth, halfWidth), along, 0);
    }

    void addHit(const ExampleLayer& layer, std::uint32_t sector, SinCos out, double around, double along,
                std::uint32_t id) {
        const auto ring =
            std::min(static_cast<std::uint32_t>((along - layer.from) / layer.ringLength()), layer.rings - 1);
        const double radial = layer.axis == Axis::Z ? layer.position : along;
        m_hits.push_back({&layer, layer.moduleId(sector, ring), static_cast<float>(radial * out.cos - around * out.sin),
                          static_cast<float>(radial * out.sin + around * out.cos),
                          static_cast<float>(layer.axis == Axis::Z ? along : layer.position), id});
    }

    /// The hits come module by module, as a detector is read out.
    SimulatedEvent tables() const {
        const auto slotOf = [&](const SimulatedHit& hit) {
            return m_firstModules[hit.layer - m_detector.layers.data()] + hit.moduleId;
        };
        std::vector<std::uint32_t> cursors(m_firstModules.back() + 1);
        for (const SimulatedHit& hit : m_hits)
            ++cursors[slotOf(hit)];
        std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());
        std::vector<SimulatedHit> sorted(m_hits.size());
        for (const SimulatedHit& hit : m_hits)
            sorted[cursors[slotOf(hit) - 1]++] = hit;

        const auto fromOne = [](std::size_t count) {
            std::vector<std::uint32_t> ids(count);
            std::iota(ids.begin(), ids.end(), 1);
            return Column(std::move(ids));
        };
        const Column hitIds = fromOne(sorted.size());
        const auto& [vx, vy, vz, px, py, pz, q] = m_particles;
        return {{{"hit_id", hitIds},
                 {"x", mapped(sorted, &SimulatedHit::x)},
                 {"y", mapped(sorted, &SimulatedHit::y)},
                 {"z", mapped(sorted, &SimulatedHit::z)},
                 {"volume_id", mapped(sorted, [](const SimulatedHit& hit) { return hit.layer->volumeId; })},
                 {"layer_id", mapped(sorted, [](const SimulatedHit& hit) { return hit.layer->layerId; })},
                 {"module_id", mapped(sorted, &SimulatedHit::moduleId)}},
                {{"hit_id", hitIds}, {"particle_id", mapped(sorted, &SimulatedHit::particleId)}},
                {{"particle_id", fromOne(q.size())},
                 {"vx", vx},
                 {"vy", vy},
                 {"vz", vz},
                 {"px", px},
                 {"py", py},
                 {"pz", pz},
                 {"q", q}}};
    }

    const ExampleDetector& m_detector;
    Random m_random;
    std::vector<const ExampleLayer*> m_barrels;
    std::array<std::vector<const ExampleLayer*>, 2> m_discs; ///< towards −z and +z, nearest first
    std::vector<std::vector<SinCos>> m_directions;           ///< of each layer's sectors
    std::vector<std::uint32_t> m_firstModules{0};
    std::vector<SimulatedHit> m_hits;
    std::array<std::vector<float>, 7> m_particles;
};

} // namespace

SimulatedEvent simulateEvent(const ExampleDetector& detector, std::uint32_t particleCount, std::uint64_t seed,
                             std::uint64_t eventNumber) {
    return Collisions(detector, Random{seed, eventNumber}).simulate(particleCount);
}

} // namespace seedbed
