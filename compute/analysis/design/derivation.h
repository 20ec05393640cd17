// The steps of deriveDesign.
#pragma once

#include "compute/analysis/design/crossings.h"
#include "compute/input/dataset/dataset.h"

#include <array>

namespace seedbed {

/// Each step fills in a part of the description.
struct Derivation {
    const Dataset& data;
    const Study& study;
    std::vector<std::shared_ptr<const Event>> events;
    Description description;
    /// For each row of the description, its layer in the data's layout, if it has hits in these events.
    std::vector<std::optional<std::uint32_t>> sources;
    std::vector<std::string> notes;
};

/// A charged particle that comes from the beam, and leaves hits.
struct PromptParticle {
    std::uint32_t event = 0; ///< among the derivation's
    std::uint32_t row = 0;   ///< of Truth::particles
    Flight flight;           ///< whose pT is NaN if the truth has none
    std::array<double, 2> vertexAcross{};
};

/// Their places, sizes, materials and resolutions.
void deriveLayers(Derivation& derivation);

/// None if there are too few to tell anything.
std::vector<PromptParticle> promptParticlesOf(const Derivation& derivation);
void deriveParticles(Derivation& derivation, std::span<const PromptParticle> prompt);

/// The layers' efficiencies, overlaps and noise. Without prompt particles, the number of particles too.
void deriveHitRates(Derivation& derivation, std::span<const PromptParticle> prompt);

} // namespace seedbed
