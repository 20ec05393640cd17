#include "compute/input/columns/hit_roles.h"

#include "compute/input/tables/ids.h"

namespace seedbed {

std::optional<std::string> HitRole::recognisedIn(const TableFile& file) const {
    if (std::optional<std::string> column = firstColumnLike(file.header(), aliases))
        return column;
    // Without a geometry id, tx is in TrackML's truth file, which holds no hits.
    const std::string exact = "t" + std::string(name);
    return isPosition() && file.has("geometry_id") && file.has(exact) ? std::optional(exact) : std::nullopt;
}

const std::vector<HitRole>& hitRoles() {
    using namespace settings;
    using enum ReadAs;
    static const std::vector<HitRole> roles{
        {"hit_id", &inputColumnHitId, Integer, {"hit_id"}},
        {"x", &inputColumnX, Real, {"x", "x_mm", "sp_x", "hit_x", "global_x", "g_x_hit", "rec_gx"}},
        {"y", &inputColumnY, Real, {"y", "y_mm", "sp_y", "hit_y", "global_y", "g_y_hit", "rec_gy"}},
        {"z", &inputColumnZ, Real, {"z", "z_mm", "sp_z", "hit_z", "global_z", "g_z_hit", "rec_gz"}},
        {"event", &inputColumnEvent, Integer, eventNames()},
        {"volume_id", &inputColumnVolume, Label, {"volume_id", "volume"}},
        {"layer_id", &inputColumnLayer, Label, {"layer_id", "layer"}},
        {"module_id", &inputColumnModule, Label, {"module_id", "module", "sensitive_id", "surface_id"}},
        {"particle_id", &inputColumnParticle, Integer, {"particle_id"}}};
    return roles;
}

const HitRole& hitRole(std::string_view name) {
    return *std::ranges::find(hitRoles(), name, &HitRole::name);
}

} // namespace seedbed
