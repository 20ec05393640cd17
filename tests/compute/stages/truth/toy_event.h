#pragma once

#include "compute/engine/run/run.h"
#include "compute/engine/run/suited_study.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/compute/input/loading/loading.h"

#include <fmt/core.h>

#include <cmath>
#include <random>

namespace seedbed::test {

/// Exact helices from the origin through four barrels, as the text of TrackML's three files. Particles have either
/// charge, and every other one is above 1 GeV.
struct ToyEvent {
    int particles = 40;
    double field = 2;
    std::uint32_t seed = 1;
    double lengthUnit = 1; ///< in mm
    double momentumUnit = 1;
    double smear = 0; ///< in mm
    int firstId = 1;
    double ptScale = 1;
    double firstRadius = 32;
    double beamX = 0;

    struct Files {
        std::string hits = "hit_id,x,y,z,layer\n";
        std::string truth = "hit_id,particle_id\n";
        std::string particles = "particle_id,vx,vy,vz,px,py,pz,q\n";
    };

    static double ptOf(int particle) { return (particle % 2 == 0 ? 1.5 : 0.7) + 0.001 * particle; }
    static int chargeOf(int particle) { return particle % 4 < 2 ? 1 : -1; }

    Files files() const {
        std::mt19937 random(seed);
        const auto between = [&](double low, double high) { return low + (high - low) * random() / 0x1p32; };
        Files text;
        for (int i = 0, hit = 0; i < particles; ++i) {
            const double pt = ptScale * ptOf(i), phi = between(-3.14, 3.14), slope = std::sinh(between(-1.5, 1.5));
            const double p = pt / momentumUnit, turnPerMm = -chargeOf(i) * 0.000299792458 * field / pt;
            text.particles += fmt::format("{},{},0,0,{},{},{},{}\n", firstId + i, beamX, p * std::cos(phi),
                                          p * std::sin(phi), p * slope, chargeOf(i));
            for (int layer = 0; layer < 4; ++layer) {
                const double r = firstRadius + 42 * layer, halfTurn = std::asin(turnPerMm * r / 2);
                const double path = field == 0 ? r : 2 * halfTurn / turnPerMm;
                const double angle = phi + halfTurn + between(-smear, smear) / r;
                text.hits += fmt::format("{},{:.7g},{:.7g},{:.7g},{}\n", ++hit,
                                         (beamX + r * std::cos(angle)) / lengthUnit, r * std::sin(angle) / lengthUnit,
                                         (path * slope + between(-smear, smear)) / lengthUnit, layer);
                text.truth += fmt::format("{},{}\n", hit, firstId + i);
            }
        }
        return text;
    }
};

/// Leaves out the files that have no text.
inline void writeEvent(const Folder& folder, const ToyEvent::Files& files, int number = 0) {
    for (const auto& [kind, text] :
         {std::pair{"hits", files.hits}, {"truth", files.truth}, {"particles", files.particles}})
        if (!text.empty())
            folder.write(fmt::format("event{}-{}.csv", number, kind), text);
}

/// As `seedbed booklet` does it, on the reference.
inline Result bookletOf(const std::filesystem::path& input, Study study = {}) {
    const std::shared_ptr<const Dataset> data = loadDataset(study.set(settings::inputPaths, {input.string()}));
    return run({jobs::booklet, suitedTo(study, traitsOf(*data)), data, {0, data->events.size()}, {tables::particles}},
               nullptr);
}

inline Result bookletOf(const std::vector<ToyEvent::Files>& events, Edits edits = {}) {
    const Folder folder;
    for (int i = 0; i < std::ssize(events); ++i)
        writeEvent(folder, events[i], i);
    return bookletOf(folder.path(), studyWith(edits));
}

inline Metrics truthOf(const Result& result) {
    return result.summary.metrics;
}

inline std::string refusalOf(const std::vector<ToyEvent::Files>& events, Edits edits = {}) {
    return errorOf([&] { bookletOf(events, edits); });
}

} // namespace seedbed::test
