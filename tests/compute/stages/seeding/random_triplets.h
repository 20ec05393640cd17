#pragma once

#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test::triplets {

/// Round numbers, so that hits on a lattice often land right on a cut or an edge.
inline Study randomStudy(std::mt19937& random) {
    const std::vector<std::pair<const char*, std::vector<const char*>>> choices{
        {"grid.bins", {"1", "2", "10", "40", "333"}},      {"grid.phi_bins", {"1", "2", "3", "8", "100"}},
        {"grid.axis", {"auto", "auto", "z", "r"}},         {"booklet.min_pt", {"0.01", "0.05", "0.5", "5"}},
        {"booklet.impact_max", {"0", "3", "20", "60"}},    {"booklet.r_max", {"100", "200", "inf"}},
        {"booklet.delta_r_min", {"0.001", "10", "20"}},    {"booklet.delta_r_max", {"40", "100", "inf"}},
        {"booklet.delta_z_max", {"40", "inf", "inf"}},     {"booklet.vertex_z_min", {"-inf", "-250", "0", "20"}},
        {"booklet.vertex_z_max", {"20", "250", "inf"}},    {"booklet.cot_theta_max", {"0", "1", "2", "10", "1e6"}},
        {"booklet.sigma_scattering", {"0", "5", "50"}},    {"booklet.variance_r", {"0", "0", "4"}},
        {"booklet.variance_z", {"0", "0", "9"}},           {"booklet.seeds_per_middle", {"1", "2", "5", "40"}},
        {"booklet.support_limit", {"0", "2", "8"}},        {"booklet.support_delta_r", {"0", "5", "10"}},
        {"booklet.support_curvature", {"0", "3e-5", "1"}}, {"booklet.field", {"2", "2", "-4", "0"}}};
    Study study;
    for (const auto& [key, values] : choices)
        study.setText(key, values[random() % values.size()]);
    return study;
}

/// But for those that narrow the middle hits.
inline Study withRandomOptionalRules(Study study, std::mt19937& random) {
    const std::vector<std::pair<const char*, std::vector<const char*>>> choices{
        {"r_min", {"0", "0", "20"}},
        {"z_min", {"-inf", "-20"}},
        {"z_max", {"inf", "30", "200"}},
        {"delta_phi_max", {"inf", "0", "0.02", "1"}},
        {"max_pt_scattering", {"inf", "0.01", "2"}},
        {"helix_tolerance", {"1", "0.1", "3"}},
        {"impact_weight", {"0", "1", "100"}},
        {"support_in_rz", {"true", "false"}},
        {"support_bonus", {"0", "50"}},
        {"support_bonus_above", {"0", "1"}},
        {"confirm", {"true", "true", "false"}},
        {"confirmed_per_middle", {"auto", "1", "70"}},
        {"confirm_z0_weight", {"0", "1"}},
        {"confirm_split_r", {"30", "140"}},
        {"confirm_inner_tops", {"0", "1", "2", "3"}},
        {"confirm_central_z_max", {"0", "500"}},
        {"confirm_forward_inner_tops", {"auto", "1"}},
        {"confirm_z0_max", {"10", "150"}}};
    for (const auto& [key, values] : choices)
        study.setText(std::string("booklet.") + key, values[random() % values.size()]);
    return study;
}

inline HitList latticeHits(std::mt19937& random) {
    const auto step = [&](int most) { return 10.0f * (static_cast<int>(random() % (2 * most + 1)) - most); };
    HitList hits(200);
    for (Hit& hit : hits) {
        hit = {0, step(12), step(1) * (random() % 2), step(4)};
        hit.layer = random() % 2 == 0 ? std::abs(hit.x) / 20 : 7 + (hit.z > 0) + (hit.z > 20);
    }
    return withIds(hits);
}

} // namespace seedbed::test::triplets
