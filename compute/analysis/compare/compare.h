#pragma once

#include "compute/analysis/compare/particle_changes.h"
#include "compute/analysis/compare/profiles.h"

namespace seedbed {

/// A headline figure that both results have.
template <class Number>
struct FigureChange {
    std::string_view key; ///< as in the summary
    Number reference{};
    Number current{};
};

struct SettingChange {
    std::string key;
    Value reference;
    Value current;
};

struct LossChange {
    std::string reason;
    std::uint64_t reference = 0;
    std::uint64_t current = 0;
    Profile againstEta;
};

struct Comparison {
    std::string referenceName;
    std::string currentName;
    std::vector<FigureChange<Rate>> rates;
    std::vector<FigureChange<std::uint64_t>> counts;
    std::vector<SettingChange> settings;
    std::optional<ParticleChanges> particles;

    // These are empty unless both results have particles. The current result's truth cuts apply to both.
    TruthCuts cuts;
    Profile efficiencyEta;
    Profile efficiencyPt;
    Profile acceptance;
    Profile layers;
    std::vector<LossChange> losses; ///< if both were explained; the commonest first

    std::vector<std::string> notes; ///< what could not be compared, or is not like for like
};

Comparison compare(const Outcome& reference, const Outcome& current);

/// "+1.2 points", "no change", or a dash if either has nothing to count.
std::string changeText(Rate reference, Rate current);
/// "−12.5%", "no change", or "+7" from zero.
std::string changeText(std::uint64_t reference, std::uint64_t current);

/// Columns of text: `setting`, `reference` and `current`.
Table settingsTable(const Comparison& comparison);

std::string toText(const Comparison& comparison);
std::string toJson(const Comparison& comparison);

} // namespace seedbed
