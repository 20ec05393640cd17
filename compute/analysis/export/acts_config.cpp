#include "compute/analysis/export/acts_config.h"

#include "compute/base/core/number_text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace seedbed {
namespace {

/// Python writes two words that JSON lacks.
TextFile asStrictJson(TextFile file) {
    for (const auto& [word, json] :
         {std::pair<std::string_view, std::string_view>("Infinity", "1e300"), {"NaN", "null"}}) {
        std::string strict;
        std::size_t from = 0;
        for (std::size_t at = 0; (at = file.text.find(word, from)) != std::string::npos; from = at + word.size())
            strict.append(file.text, from, at - from).append(json);
        file.text = strict.append(file.text, from);
    }
    return file;
}

} // namespace

ActsConfig::ActsConfig(TextFile file) : m_fields(asStrictJson(std::move(file))) {}

JsonValue ActsConfig::take(std::string_view name) {
    if (!has(name))
        throw m_fields.error("has no '" + std::string(name) + "'",
                             "Dump every field of a GridTripletSeedingAlgorithm's config, as the manual's page on "
                             "export shows");
    m_taken.emplace(name);
    return m_fields[name];
}

double ActsConfig::numberOr(std::string_view name, double otherwise) {
    return std::isnan(take(name).real()) ? otherwise : number(name);
}

bool ActsConfig::flag(std::string_view name) {
    return has(name) && take(name).flag();
}

std::vector<JsonValue> ActsConfig::list(std::string_view name) {
    return has(name) ? take(name).items() : std::vector<JsonValue>();
}

std::vector<std::string> ActsConfig::untaken() const {
    std::vector<std::string> names = m_fields.keys();
    std::erase_if(names, [&](const std::string& name) { return m_taken.contains(name); });
    return names;
}

double ActsConfig::numberOf(const JsonValue& value) {
    const double real = value.real();
    if (std::isnan(real))
        throw value.error("is not a number");
    constexpr double largest = std::numeric_limits<float>::max(); // which ACTS uses for no limit
    const auto single = static_cast<float>(std::clamp(real, -largest, largest));
    return std::abs(single) == largest ? std::copysign(HUGE_VAL, real) : asTyped(single);
}

} // namespace seedbed
