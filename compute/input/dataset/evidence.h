// What an input shows when it is held against itself.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace seedbed {

/// The bounds of a tracker: in mm, on the radius at which its tracks start, and in T.
constexpr double narrowestBeamPipe = 4.5;
constexpr double widestFirstLayer = 5000;
constexpr double strongestTesla = 8;

/// How far the point that the tracks come from is from `input.beam`, in mm.
struct BeamOffset {
    double x = 0;
    double y = 0;
};

/// How many of those that could be judged passed a test.
struct Passes {
    std::uint32_t passed = 0;
    std::uint32_t judged = 0;
};

/// From a sample of one event's particles.
struct EventEvidence {
    Passes onTracks; ///< particles whose hits lie on a track
    Passes aimed;    ///< of those, the ones whose stated direction is their track's
    bool estimatesMomenta = false;
    bool estimatesVertices = false;
    float firstBentRadius = 0; ///< the median r at which central, clearly bent tracks start; 0 if there are none
    std::optional<BeamOffset> beam;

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
    /// Whether it is precise enough to be used. Stiff tracks hardly show a field.
    bool isSharp() const;
    /// Whether a tracker could be like this. If not, a unit is wrong.
    bool isPlausible() const;
};

/// From all events.
struct Evidence {
    std::vector<std::string> contradictions; ///< no rate is given while there is one; each has its cause and remedy
    std::string unlikeFields;                ///< says which events differ in their field; empty if none do
    std::optional<MeasuredField> field;
    std::optional<BeamOffset> beam;
    std::optional<double> firstBentRadius; ///< without stated momenta, only this shows the unit of length
    bool estimatesMomenta = false;
    bool estimatesVertices = false;
};

} // namespace seedbed
