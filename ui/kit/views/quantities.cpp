#include "ui/kit/views/quantities.h"

#include "ui/kit/basics/plain_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace seedbed::ui {
namespace {

struct Quantity {
    std::string_view column;
    std::string_view symbol;
    std::string_view unit;
};

constexpr auto quantities = std::to_array<Quantity>({
    // clang-format off
    {"x", "x", "mm"}, {"y", "y", "mm"}, {"z", "z", "mm"}, {"r", "r", "mm"},
    {"d0", "d0", "mm"}, {"z0", "z0", "mm"}, {"vz", "vz", "mm"},
    {"phi", "φ", "rad"}, {"eta", "η", ""}, {"pt", "pT", "GeV"},
    {"theta", "θ", "rad"}, {"residual_u", "residual u", "mm"}, {"residual_v", "residual v", "mm"},
    // clang-format on
});

/// The joined columns `true_pt` and `track_pt` are quantities of the same kind as `pt`.
constexpr std::array<std::string_view, 3> joinPrefixes{"", "true_", "track_"};

/// The prefix and the quantity, if the text is one column.
std::optional<std::pair<std::string_view, Quantity>> quantityNamed(std::string_view text) {
    for (const std::string_view prefix : joinPrefixes)
        for (const Quantity& known : quantities)
            if (text.starts_with(prefix) && text.substr(prefix.size()) == known.column)
                return std::pair(prefix, known);
    return std::nullopt;
}

/// What stands in `abs(…)`; empty for any other text.
std::string_view insideAbs(std::string_view text) {
    return text.starts_with("abs(") && text.ends_with(')') ? text.substr(4, text.size() - 5) : std::string_view();
}

} // namespace

QString symbolOf(std::string_view expression) {
    if (quantityNamed(insideAbs(expression)))
        return "|" + symbolOf(insideAbs(expression)) + "|";
    const auto known = quantityNamed(expression);
    return known ? toQt(known->first).replace('_', ' ') + toQt(known->second.symbol) : toQt(expression);
}

QString unitOf(std::string_view expression) {
    constexpr std::string_view minus = " - ";
    if (const auto known = quantityNamed(insideAbs(expression).empty() ? expression : insideAbs(expression)))
        return toQt(known->second.unit);
    const std::size_t sign = expression.find(minus);
    if (sign == std::string_view::npos)
        return {};
    const QString unit = unitOf(expression.substr(0, sign));
    return unit == unitOf(expression.substr(sign + minus.size())) ? unit : QString();
}

QString withUnit(const QString& name, const QString& unit) {
    return unit.isEmpty() ? name : name + " [" + unit + "]";
}

std::string headingOf(std::string_view column) {
    return withUnit(symbolOf(column), unitOf(column)).toStdString();
}

int digitsToResolve(double value, double step) {
    const double digits = std::floor(std::log10(std::abs(value))) - std::floor(std::log10(step)) + 2;
    return digits > floatDigits ? static_cast<int>(std::min<double>(digits, doubleDigits)) : floatDigits;
}

} // namespace seedbed::ui
