// What an input shows when it is held against itself.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace seedbed {

/// How many of those that could be judged passed a test.
struct Passes {
    std::uint32_t passed = 0;
    std::uint32_t judged = 0;
};

/// From a sample of one event's particles.
struct EventEvidence {
    Passes onTracks;            ///< particles whose hits lie on a track
    Passes aimed;               ///< of those, the ones whose stated direction is their track's
    bool statesMomenta = false; ///< of some particle
    bool estimatesMomenta = false;
    bool estimatesVertices = false;
    float firstBentRadius = 0; ///< the median r at which central, clearly bent tracks start; 0 if there are none

    bool statesCharges = false;    ///< otherwise the fields have no sign
    std::uint32_t fieldTracks = 0; ///< those whose curvature and stated pT gave a field
    std::array<float, 9> fields{}; ///< evenly spaced quantiles of those, in T
    float pt = 0;                  ///< their median
    float firstRadius = 0;         ///< the median r of the tracks' first hits
};

/// The field in which the stated momenta give the tracks' curvature.
struct MeasuredField {
    double tesla = 0;
    double error = 0;
    bool hasSign = false;
    double pt = 0; ///< typical of the tracks, as is the next
    double firstRadius = 0;

    /// Whether this field would do, given the error and that no solenoid is quite uniform.
    bool allows(double field) const;
};

/// From all events.
struct Evidence {
    std::vector<std::string> contradictions; ///< no rate is given while there is one; each has its cause and remedy
    std::string unlikeFields;                ///< says which events differ in their field; empty if none do
    std::optional<MeasuredField> field;
    std::optional<double> firstBentRadius; ///< without stated momenta, only this shows the unit of length
    bool estimatesMomenta = false;
    bool estimatesVertices = false;
};

} // namespace seedbed
