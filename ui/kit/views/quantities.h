// How numbers, and the columns that every table names alike, are written on axes and in headings.
#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace seedbed::ui {

/// "φ" for `phi`. Any other expression stays as it is.
QString symbolOf(std::string_view expression);
/// "mm" for `z`; empty for any other expression.
QString unitOf(std::string_view expression);
/// "z [mm]", or the name alone.
QString withUnit(const QString& name, const QString& unit);

/// "pT [GeV]" for the column `pt`.
std::string headingOf(std::string_view column);

/// The significant digits that a float and a double are sure to keep.
constexpr int floatDigits = 6;
constexpr int doubleDigits = 15;

/// The significant digits of `value` down to the second digit of `step`, from floatDigits to doubleDigits.
int digitsToResolve(double value, double step);

} // namespace seedbed::ui
