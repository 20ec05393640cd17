#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/columns/hit_roles.h"

namespace seedbed {

/// A role, and what fills it in one file.
struct FilledRole : HitRole {
    std::string column;     ///< the file's, if one has this role
    std::string expression; ///< or else the user's

    bool isFilled() const { return !column.empty() || !expression.empty(); }
};

/// With what the user chose, or else with a column that has a usual name.
FilledRole fillRole(const HitRole& role, const TableFile& file, const Study& study);
/// The same where the user's choice was made for another file, and counts only if this one has its columns.
FilledRole fillRoleIfItFits(const HitRole& role, const TableFile& file, const Study& study);

/// Positions in mm, and ids as whole numbers. Throws UnknownColumns if the expression does not fit the rows.
Column valuesOf(const FilledRole& role, FileRows& rows, const TableFile& file, const Study& study);

} // namespace seedbed
