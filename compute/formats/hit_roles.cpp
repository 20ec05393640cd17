#include "compute/formats/hit_roles.h"

namespace seedbed {

std::optional<std::string> HitRole::recognisedIn(const TableFile& file) const {
    if (std::optional<std::string> column = file.firstOf(aliases))
        return column;
    // Without a geometry id, tx is in TrackML's truth file, which holds no hits.
    const std::string exact = "t" + std::string(name);
    return isPosition() && file.has("geometry_id") && file.has(exact) ? std::optional(exact) : std::nullopt;
}

const std::vector<HitRole>& hitRoles() {
    using namespace settings;
    using enum ReadAs;
    static const std::vector<HitRole> roles{
        {"hit_id", &inputColumnHitId, Whole, {"hit_id", "hitid"}},
        {"x", &inputColumnX, Real, {"x", "x_mm", "sp_x", "hit_x", "global_x", "g_x_hit"}},
        {"y", &inputColumnY, Real, {"y", "y_mm", "sp_y", "hit_y", "global_y", "g_y_hit"}},
        {"z", &inputColumnZ, Real, {"z", "z_mm", "sp_z", "hit_z", "global_z", "g_z_hit"}},
        {"event", &inputColumnEvent, Whole, {eventColumnNames.begin(), eventColumnNames.end()}},
        {"volume_id", &inputColumnVolume, Label, {"volume_id", "volumeid", "volume"}},
        {"layer_id", &inputColumnLayer, Label, {"layer_id", "layerid", "layer"}},
        {"module_id", &inputColumnModule, Label, {"module_id", "moduleid", "module", "sensitive_id", "surface_id"}},
        {"particle_id", &inputColumnParticle, Whole, {"particle_id", "particleid"}}};
    return roles;
}

} // namespace seedbed
