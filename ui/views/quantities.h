// How the columns that every table names alike are written on axes and in headings.
#pragma once

#include <QString>

#include <string_view>

namespace seedbed::ui {

/// "φ" for `phi`. Any other expression stays as it is.
QString symbolOf(std::string_view expression);
/// "mm" for `z`; empty for any other expression.
QString unitOf(std::string_view expression);
/// "z [mm]", or the name alone.
QString withUnit(const QString& name, const QString& unit);

} // namespace seedbed::ui
