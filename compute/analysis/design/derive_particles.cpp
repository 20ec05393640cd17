#include "compute/analysis/design/derivation.h"
#include "compute/analysis/design/spectrum.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/quantile.h"
#include "compute/base/core/rounding.h"
#include "compute/base/core/text.h"
#include "compute/input/tables/table_file.h"
#include "compute/input/true_tracks/estimates.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/track_truth/hit_weights.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

namespace seedbed {
namespace {

constexpr std::size_t fewestForASpread = 30;

double withinRangeOf(const SettingInfo& setting, double value) {
    return std::clamp(withDigits(3, value), setting.range.low, setting.range.high);
}

template <class Value>
std::vector<double> knownValuesOf(std::span<const PromptParticle> prompt, const Value& value) {
    std::vector<double> values = mapped(prompt, value);
    std::erase_if(values, [](double each) { return !std::isfinite(each); });
    return values;
}

void addPromptParticles(const Derivation& derivation, std::uint32_t event, std::vector<PromptParticle>& prompt) {
    const Truth& truth = *derivation.events[event]->truth;
    const Table particles = withEstimatedMomenta(truth.particles, truth.curvatures, fieldOf(derivation.study));
    const auto column = [&](std::string_view name) { return realsOf(particles, name); };
    const std::vector<float> pt = column("pt"), eta = column("eta"), charge = column("charge"), vr = column("vr"),
                             vx = column("vx"), vy = column("vy"), vz = column("vz"), statedHits = column("nhits");
    const std::vector<std::uint32_t> labelledHits = countHitsOfParticles(truth);
    const double widestVertex = derivation.study[settings::truthMaxVertexR];
    // A comparison fails for a quantity that the truth lacks, and so lets the particle pass.
    for (std::uint32_t row = 0; row < pt.size(); ++row)
        if ((labelledHits[row] > 0 || statedHits[row] > 0) && std::isfinite(eta[row]) && charge[row] != 0 &&
            !(vr[row] > widestVertex))
            prompt.push_back({event, row, {pt[row], eta[row], std::isnan(vz[row]) ? 0 : vz[row]}, {vx[row], vy[row]}});
}

/// Of the three shapes over the particles' range, the one that is nearest by Kolmogorov's distance.
void deriveSpectrum(ParticleGun& gun, std::vector<double> pts) {
    constexpr double medianInSlopes = 1.72; // of the soft spectrum, above its low end
    std::ranges::sort(pts);
    gun.ptLow = withinRangeOf(settings::examplePt, quantileOf(pts, 0.005)); // a few strays must not set it
    gun.ptHigh = withinRangeOf(settings::examplePt, pts.back());
    gun.slope = withinRangeOf(settings::exampleSlope, (medianOf(pts) - gun.ptLow) / medianInSlopes);
    gun.spectrum = std::ranges::min({Spectrum::Soft, Spectrum::Log, Spectrum::Flat}, {}, [&](Spectrum shape) {
        ParticleGun trial = gun;
        trial.spectrum = shape;
        double distance = 0;
        for (auto above = static_cast<double>(pts.size()); const double pt : pts)
            distance = std::max(distance, std::abs(shareAbove(trial, pt) - --above / static_cast<double>(pts.size())));
        return distance;
    });
}

void takeEtaRange(ParticleGun& gun, double low, double high) {
    gun.etaLow = withinRangeOf(settings::exampleEta, low);
    gun.etaHigh = withinRangeOf(settings::exampleEta, high);
}

/// The even spread that has the same mean and variance.
void deriveEtaRange(ParticleGun& gun, std::span<const double> etas) {
    const auto count = static_cast<double>(etas.size());
    const double mean = std::accumulate(etas.begin(), etas.end(), 0.0) / count;
    const double variance = std::inner_product(etas.begin(), etas.end(), etas.begin(), 0.0) / count - mean * mean;
    const double halfWidth = std::sqrt(3 * std::max(variance, 0.0));
    takeEtaRange(gun, mean - halfWidth, mean + halfWidth);
}

void deriveEtaRangeFromHits(Derivation& derivation) {
    std::vector<double> etas;
    for (const std::shared_ptr<const Event>& event : derivation.events) {
        const auto x = event->hits["x"].values<float>(), y = event->hits["y"].values<float>(),
                   z = event->hits["z"].values<float>();
        const Beam beam = derivation.data.beam;
        for (std::size_t row = 0; row < z.size(); ++row)
            if (const double r = std::hypot(x[row] - beam.x, y[row] - beam.y); r > 0)
                etas.push_back(std::asinh(z[row] / r));
    }
    if (etas.size() >= fewestForASpread)
        takeEtaRange(derivation.description.particles, quantileOf(etas, 0.005), quantileOf(etas, 0.995));
}

/// From the stated vertices if there are enough collisions, and else from `tracks.beam_spot`.
void deriveBeamSpot(Derivation& derivation, std::span<const PromptParticle> prompt) {
    constexpr double sigmasInMedian = 0.6745;
    const auto sigmaOf = [](const std::vector<double>& sizes, double otherwise) {
        const bool areEnough = std::set(sizes.begin(), sizes.end()).size() >= fewestForASpread;
        return withinRangeOf(settings::exampleBeamSpot, areEnough ? medianOf(sizes) / sigmasInMedian : otherwise);
    };
    if (derivation.data.evidence.estimatesVertices)
        prompt = {};
    const std::vector<double> usual = derivation.study[settings::beamSpotSize];
    ParticleGun& gun = derivation.description.particles;
    gun.spotAcross =
        sigmaOf(knownValuesOf(prompt, [](const auto& each) { return std::abs(each.vertexAcross[0]); }), usual[0]);
    gun.spotZ =
        sigmaOf(knownValuesOf(prompt, [](const auto& each) { return std::abs(each.flight.vertexZ); }), usual[1]);
}

} // namespace

std::vector<PromptParticle> promptParticlesOf(const Derivation& derivation) {
    std::vector<PromptParticle> prompt;
    for (std::uint32_t event = 0; event < derivation.events.size(); ++event)
        if (derivation.events[event]->truth)
            addPromptParticles(derivation, event, prompt);
    if (prompt.size() < fewestForASpread)
        prompt.clear();
    return prompt;
}

void deriveParticles(Derivation& derivation, std::span<const PromptParticle> prompt) {
    ParticleGun& gun = derivation.description.particles;
    deriveBeamSpot(derivation, prompt);
    if (prompt.empty()) {
        deriveEtaRangeFromHits(derivation);
        derivation.notes.emplace_back(derivation.events.empty()
                                          ? "There are no events, so the particles are the example's."
                                          : "There is too little truth, so the spectrum is the example's, and the "
                                            "number of particles and their η come from the hits.");
        return;
    }
    const auto events =
        std::ranges::count_if(derivation.events, [](const auto& event) { return event->truth != nullptr; });
    gun.count = std::max<std::uint32_t>((prompt.size() + events / 2) / events, 1);
    deriveEtaRange(gun, knownValuesOf(prompt, [](const auto& each) { return each.flight.eta; }));
    derivation.notes.push_back(fmt::format("The particles follow the {} in {} that start within {} mm of the beam, are "
                                           "charged and leave hits.",
                                           withCommas(prompt.size()), counted(events, "event"),
                                           derivation.study[settings::truthMaxVertexR]));
    if (auto pts = knownValuesOf(prompt, [](const auto& each) { return each.flight.pt; });
        pts.size() >= fewestForASpread)
        deriveSpectrum(gun, std::move(pts));
    else
        derivation.notes.emplace_back("The truth shows no pT, so the spectrum is the example's.");
}

} // namespace seedbed
