#include "compute/analysis/design/derivation.h"
#include "compute/analysis/design/spectrum.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

constexpr double fewestForARate = 20;

/// What the events show of one layer.
struct LayerRates {
    double hits = 0;
    double hitsWithTruth = 0; ///< in the events that have any
    double labelledHits = 0;
    double promptHits = 0;
    double promptParticles = 0; ///< that leave those
    double probes = 0;          ///< prompt particles that must have crossed it
    double foundProbes = 0;

    /// Whether the truth tells the prompt particles' hits from the others.
    bool isLabelled() const { return labelledHits > 0.9 * hitsWithTruth && promptParticles >= fewestForARate; }
};

/// For each prompt particle, the rows of the description that it has hits in.
using RowsHit = std::vector<std::vector<std::size_t>>;

RowsHit countLayerHits(const Derivation& derivation, std::span<const PromptParticle> prompt,
                       std::span<LayerRates> rates) {
    constexpr std::size_t notPrompt = SIZE_MAX;
    RowsHit rowsHit(prompt.size());
    for (std::size_t i = 0, next = 0; i < derivation.events.size(); ++i) {
        const Event& event = *derivation.events[i];
        std::vector<std::size_t> places(event.truth ? event.truth->particles.rowCount() : 0, notPrompt);
        for (; next < prompt.size() && prompt[next].event == i; ++next)
            places[prompt[next].row] = next;
        for (std::size_t row = 0; row < rates.size(); ++row) {
            const std::optional<std::uint32_t> layer = derivation.sources[row];
            const std::uint32_t first = layer ? event.layerStarts[*layer] : 0,
                                end = layer ? event.layerStarts[*layer + 1] : 0;
            LayerRates& rate = rates[row];
            rate.hits += end - first;
            if (!event.truth)
                continue;
            const Truth& truth = *event.truth;
            rate.hitsWithTruth += end - first;
            rate.labelledHits += std::count(truth.labelled.begin() + first, truth.labelled.begin() + end, 1);
            for (std::uint32_t link = truth.ownerStarts[first]; link < truth.ownerStarts[end]; ++link) {
                if (const std::size_t place = places[truth.owners[link]]; place != notPrompt) {
                    ++rate.promptHits;
                    if (rowsHit[place].empty() || rowsHit[place].back() != row) {
                        rowsHit[place].push_back(row);
                        ++rate.promptParticles;
                    }
                }
            }
        }
    }
    return rowsHit;
}

/// A particle probes a layer that its helix crosses well inside, if it has a hit in the next one, or else in the last
/// before. So one that was absorbed or decayed on the way is no inefficiency.
void probeLayers(const Description& description, Flight flight, std::span<const std::size_t> rowsHit,
                 std::span<LayerRates> rates) {
    constexpr double edgeShare = 0.1, mostSinSlant = 0.5;
    if (std::isnan(flight.pt))
        flight.pt = infinity;
    std::vector<Crossing> crossings = crossingsOf(description, flight);
    std::erase_if(crossings, [&](const Crossing& at) { return !rates[at.row].isLabelled(); });
    const auto hasHit = [&](std::size_t i) { return std::ranges::binary_search(rowsHit, crossings[i].row); };
    for (std::size_t i = 0; crossings.size() > 1 && i < crossings.size(); ++i) {
        const Crossing& at = crossings[i];
        const ExampleLayer& layer = description.layers[at.row];
        const bool isInside =
            std::min(at.along - layer.from, layer.to - at.along) > edgeShare * (layer.to - layer.from);
        if (isInside && at.sinSlant < mostSinSlant && hasHit(i + 1 < crossings.size() ? i + 1 : i - 1)) {
            ++rates[at.row].probes;
            rates[at.row].foundProbes += hasHit(i);
        }
    }
}

/// For each layer, the share of the description's particles that cross it.
std::vector<double> sharesCrossing(const Description& description) {
    constexpr std::size_t count = 4000;
    std::vector<double> shares(description.layers.size());
    double place = 0;
    for (Flight flight : typicalFlights(description.particles, {}, count)) {
        place = std::fmod(place + std::numbers::sqrt2, 1); // evenly, with the beam spot's variance
        flight.vertexZ = (2 * place - 1) * std::numbers::sqrt3 * description.particles.spotZ;
        for (const Crossing& at : crossingsOf(description, flight))
            shares[at.row] += 1.0 / count;
    }
    return shares;
}

double asShare(double value, double most = 1) {
    return std::round(1000 * std::clamp(value, 0.0, most)) / 1000;
}

double asNoise(double hits, double realHits) {
    return asShare(hits / realHits - 1, settings::exampleNoise.range.high);
}

void takeLabelledRates(ExampleLayer& layer, const LayerRates& rate) {
    if (rate.probes >= fewestForARate)
        layer.efficiency = asShare(rate.foundProbes / rate.probes);
    layer.overlap = asShare(rate.promptHits / rate.promptParticles - 1);
    layer.noise = asNoise(rate.hitsWithTruth, (1 + layer.overlap) * rate.promptParticles);
}

/// Nothing fits a labelled layer's hits, so they show whether the description suits the data.
void noteMisfits(Derivation& derivation, std::span<const LayerRates> rates, std::span<const double> shares) {
    constexpr double tolerance = 0.2;
    const double particles = static_cast<double>(derivation.events.size()) * derivation.description.particles.count;
    std::size_t misfits = 0;
    for (std::size_t row = 0; row < rates.size(); ++row) {
        const ExampleLayer& layer = derivation.description.layers[row];
        const double expected =
            particles * shares[row] * layer.efficiency * (1 + layer.overlap) * (1 + layer.noise.value_or(0));
        const double real = rates[row].hits;
        misfits +=
            rates[row].isLabelled() && std::abs(expected - real) > std::max(tolerance * real, 3 * std::sqrt(real));
    }
    if (misfits > 0)
        derivation.notes.push_back(fmt::format("The simulated hits will be over 20% from the real ones in {}. The real "
                                               "particles may be uneven in η, or the layers have gaps.",
                                               counted(misfits, "layer")));
}

} // namespace

void deriveHitRates(Derivation& derivation, std::span<const PromptParticle> prompt) {
    Description& description = derivation.description;
    if (derivation.events.empty())
        return;
    std::vector<LayerRates> rates(description.layers.size());
    const RowsHit rowsHit = countLayerHits(derivation, prompt, rates);
    for (std::size_t i = 0; i < prompt.size(); ++i)
        probeLayers(description, prompt[i].flight, rowsHit[i], rates);

    const auto events = static_cast<double>(derivation.events.size());
    std::vector<double> shares = sharesCrossing(description);
    for (std::size_t row = 0; row < shares.size(); ++row)
        shares[row] *= derivation.sources[row].has_value();
    // The layer that most particles cross is near the beam, and has the least share of other hits.
    if (const std::size_t fullest = std::ranges::max_element(shares) - shares.begin();
        prompt.empty() && shares[fullest] > 0)
        description.particles.count =
            std::ceil(rates[fullest].hits / events / shares[fullest] / (1 + description.noise));

    std::size_t labelled = 0, unlabelled = 0;
    for (std::size_t row = 0; row < rates.size(); ++row) {
        if (rates[row].isLabelled()) {
            takeLabelledRates(description.layers[row], rates[row]);
            ++labelled;
        } else if (shares[row] > 0) {
            description.layers[row].noise =
                asNoise(rates[row].hits / events, description.particles.count * shares[row]);
            ++unlabelled;
        }
    }
    noteMisfits(derivation, rates, shares);
    if (labelled > 0)
        derivation.notes.push_back(fmt::format("The truth gives the efficiency, overlap and noise of {}. The hits of "
                                               "secondaries count as noise, and no particle is absorbed.",
                                               counted(labelled, "layer")));
    if (unlabelled > 0)
        derivation.notes.push_back(
            fmt::format("Too few hits are labelled in {}. There the efficiency is 1, and all hits "
                        "beyond one for each crossing are noise, those of overlaps too.",
                        counted(unlabelled, "layer")));
}

} // namespace seedbed
