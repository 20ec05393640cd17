// A simulated detector and its collisions as a plain value, and the way between that and a study's settings.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/simulate/example_layer.h"
#include "compute/input/simulate/settings.h"

namespace seedbed {

/// Particles of unit charge and either sign, even in φ and η.
struct ParticleGun {
    std::uint32_t count = 0; ///< in each event
    /// Never Auto. In the soft one, t = pT − ptLow has the density t exp(−t / slope), apart from a hard share.
    Spectrum spectrum = Spectrum::Soft;
    double ptLow = 0;
    double ptHigh = 0;
    double slope = 0;
    double etaLow = 0;
    double etaHigh = 0;
    double mass = 0;
    double spotAcross = 0; ///< with the next, the σ of the vertices
    double spotZ = 0;

    /// Of the soft spectrum, this share has a slope so many times as large.
    static constexpr double hardShare = 0.03;
    static constexpr double hardSlopeFactor = 7.5;

    bool operator==(const ParticleGun&) const = default;
};

struct Description {
    std::vector<ExampleLayer> layers; ///< row for row as in `example.layers`
    double field = 0;
    double noise = 0;
    ParticleGun particles;

    bool operator==(const Description&) const = default;
};

/// A problem of a description, with its place in the table of layers if it has one. Rows count from 0.
struct DescriptionFault {
    Problem problem;
    std::optional<std::size_t> row;
    std::string cell;                    ///< empty if the fault is the whole row's
    std::optional<std::size_t> otherRow; ///< that it overlaps
};

/// The name of the built-in example that is the study's only input, such as "example:tpc".
std::optional<std::string> exampleOf(const Study& study);
bool isBuiltInExample(std::string_view name);

/// The study's `example.*` values over those of its example, which is example:silicon for any other input. It takes
/// faulty layers as far as they can be read, and none if there are too many.
Description descriptionOf(const Study& study);
/// All are blocking. A row has at most one.
std::vector<DescriptionFault> findDescriptionFaults(const Study& study);

/// The value that a key such as `example.field` or `example.layers.1.r` has in the description, given or not.
Value describedValue(const Study& study, std::string_view key);

/// Gives `example.layers`, with ids for new layers, and takes back the values of `example.layers.*`.
Study withLayers(Study study, std::vector<ExampleLayer> layers);
/// The same for all of a description.
Study withDescription(Study study, const Description& description);

} // namespace seedbed
