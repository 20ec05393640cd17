#pragma once

#include "compute/base/settings/input_settings.h"
#include "compute/input/tables/table_file.h"

#include <array>

namespace seedbed {

/// A meaning that a column of hits can have.
struct HitRole {
    std::string_view name; ///< of the column that it becomes
    const settings::ColumnSetting* setting = nullptr;
    ReadAs kind = ReadAs::Any;
    std::vector<std::string_view> aliases; ///< the best first

    bool isPosition() const { return kind == ReadAs::Real; }
    /// The file's column that has one of this role's usual names.
    std::optional<std::string> recognisedIn(const TableFile& file) const;
};

/// The hit's id, x, y, z, the event, the volume, the layer, the module and the particle.
const std::vector<HitRole>& hitRoles();
const HitRole& hitRole(std::string_view name);

} // namespace seedbed
