#include "ui/kit/views/quantities.h"

#include "ui/kit/basics/plain_text.h"

#include <algorithm>
#include <array>
#include <cmath>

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
    // clang-format on
});

} // namespace

QString symbolOf(std::string_view expression) {
    const auto* known = std::ranges::find(quantities, expression, &Quantity::column);
    return toQt(known == quantities.end() ? expression : known->symbol);
}

QString unitOf(std::string_view expression) {
    const auto* known = std::ranges::find(quantities, expression, &Quantity::column);
    return known == quantities.end() ? QString() : toQt(known->unit);
}

QString withUnit(const QString& name, const QString& unit) {
    return unit.isEmpty() ? name : name + " [" + unit + "]";
}

int digitsToResolve(double value, double step) {
    const double digits = std::floor(std::log10(std::abs(value))) - std::floor(std::log10(step)) + 2;
    return digits > floatDigits ? static_cast<int>(std::min<double>(digits, doubleDigits)) : floatDigits;
}

} // namespace seedbed::ui
