#pragma once

#include "compute/analysis/compare/particle_changes.h"
#include "compute/analysis/compare/profiles.h"
#include "compute/analysis/compare/setting_differences.h"

namespace seedbed {

/// A metric that both results have.
struct MetricChange {
    Measurement reference;
    Measurement current;

    const Metric& metric() const { return *current.metric; }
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
    std::vector<MetricChange> metrics; ///< rates and ratios first
    std::vector<SettingChange> settings;
    std::vector<SettingDifference> differences; ///< the same, for a reader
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

/// "+1.2 points" for a rate, "−12.5%" for any other or "+7" from zero, "no change", or a dash if either has no value.
std::string changeText(const MetricChange& change);

/// For programs, with keys and whole values. Columns of text: `setting`, `reference` and `current`.
Table settingsTable(const Comparison& comparison);

std::string toText(const Comparison& comparison);
std::string toJson(const Comparison& comparison);

// Of one or more results against the same reference. One alone gives what the two above give.

/// The figures of all side by side, and then each comparison.
std::string toText(std::span<const Comparison> comparisons);
/// The first comparison, with the others under `further`.
std::string toJson(std::span<const Comparison> comparisons);

} // namespace seedbed
