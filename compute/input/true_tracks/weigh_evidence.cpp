#include "compute/base/core/quantile.h"
#include "compute/base/core/text.h"
#include "compute/input/true_tracks/evidence.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

using Events = std::span<const EventEntry>;

/// Whether so few passed that neither loopers nor bad luck in one of `looks` tries can explain it.
bool failsBeyondDoubt(std::uint64_t passed, std::uint64_t judged, std::size_t looks) {
    constexpr double soundShare = 0.7; // the least that is expected
    constexpr double falseAlarms = 1e-3;
    const double share = static_cast<double>(passed) / static_cast<double>(std::max<std::uint64_t>(judged, 1));
    if (share >= 0.6 * soundShare)
        return false;
    // Chernoff's bound on the binomial's tail.
    const double surprise = (passed == 0 ? 0 : share * std::log(share / soundShare)) +
                            (1 - share) * std::log((1 - share) / (1 - soundShare));
    return static_cast<double>(judged) * surprise > std::log(static_cast<double>(looks) / falseAlarms);
}

/// One of the tests that sound data passes for most particles.
struct ParticleTest {
    Passes EventEvidence::* passes;
    std::string_view fault;
    std::string_view passing;
    std::string_view remedy;
};

constexpr std::array particleTests{
    ParticleTest{&EventEvidence::onTracks, "The truth does not fit the hits", "have their hits on a track",
                 "Check that both are of the same event, and that they number the hits alike. To go on without rates, "
                 "move the truth file away. If the tracks really are so rough, set truth.check=false"},
    ParticleTest{&EventEvidence::aimed, "The particles file does not fit the hits", "head towards their hits",
                 "Check that both are of the same event. Without the file, momenta are estimated from the hits"}};

/// In one event, or else in all together, since each may have too few particles to tell.
std::optional<std::string> findFailure(Events events, const ParticleTest& test) {
    const auto worded = [&](const std::string& where, std::uint64_t passed, std::uint64_t judged) {
        return fmt::format("{}{}: of {} examined, {} {}. {}.", test.fault, where, counted(judged, "particle"),
                           withCommas(passed), test.passing, test.remedy);
    };
    std::uint64_t allPassed = 0, allJudged = 0;
    for (const EventEntry& event : events) {
        const auto [passed, judged] = event.evidence.*test.passes;
        if (failsBeyondDoubt(passed, judged, events.size()))
            return worded(fmt::format(" in event {}", event.number), passed, judged);
        allPassed += passed;
        allJudged += judged;
    }
    return failsBeyondDoubt(allPassed, allJudged, 1) ? std::optional(worded("", allPassed, allJudged)) : std::nullopt;
}

/// Stated and estimated momenta choose other targets, so their rates do not add up.
std::optional<std::string> findMissingParticles(Events events) {
    const auto stating = std::ranges::find_if(events, &EventEntry::givesPt);
    const auto lacking = std::ranges::find_if(
        events, [](const EventEntry& event) { return !event.givesPt && event.evidence.onTracks.judged > 0; });
    if (stating == events.end() || lacking == events.end())
        return std::nullopt;
    return fmt::format("The particles of event {} are missing, or have no momenta, while those of event {} have them. "
                       "Add its particles file, or open the other events alone.",
                       lacking->number, stating->number);
}

std::optional<MeasuredField> measureField(Events events) {
    std::vector<double> fields, pts, radii;
    double tracks = 0;
    bool hasSign = true;
    for (const EventEntry& event : events) {
        const EventEvidence& evidence = event.evidence;
        if (evidence.fieldTracks == 0)
            continue;
        fields.insert(fields.end(), evidence.fields.begin(), evidence.fields.end());
        pts.push_back(evidence.pt);
        radii.push_back(evidence.firstRadius);
        tracks += evidence.fieldTracks;
        hasSign = hasSign && evidence.statesCharges;
    }
    if (tracks < 3)
        return std::nullopt;
    if (!hasSign)
        std::ranges::transform(fields, fields.begin(), [](double field) { return std::abs(field); });
    // For a Gaussian, the quartiles are 1.35 σ apart, and the median's error is 1.25 σ / √n. Without a sign, noise
    // raises the median, and more tracks do not help.
    const double width = (quantileOf(fields, 0.75) - quantileOf(fields, 0.25)) / 1.35;
    return MeasuredField{.tesla = medianOf(fields),
                         .error = 1.25 * width / std::sqrt(hasSign ? tracks - 2 : std::min(tracks - 2, 9.0)),
                         .hasSign = hasSign,
                         .pt = medianOf(pts),
                         .firstRadius = medianOf(radii)};
}

/// Takes the typical first radius, and refuses events of which only some could be in mm.
void compareSizes(Events events, Evidence& evidence) {
    constexpr double otherUnitRatio = 7;
    std::vector<std::pair<double, std::uint64_t>> radii;
    for (const EventEntry& event : events)
        if (event.evidence.firstBentRadius > 0)
            radii.emplace_back(event.evidence.firstBentRadius, event.number);
    if (radii.empty())
        return;
    std::ranges::sort(radii);
    evidence.firstBentRadius = radii[radii.size() / 2].first;
    const auto& [low, lowEvent] = radii.front();
    const auto& [high, highEvent] = radii.back();
    if (high > otherUnitRatio * low && (low < narrowestBeamPipe || high > widestFirstLayer))
        evidence.contradictions.push_back(fmt::format(
            "The tracks of event {} start at r = {:.3g} mm, and those of event {} at {:.3g} mm. Their files "
            "seem to differ in their units. Open them apart, each with its input.unit.",
            lowEvent, low, highEvent, high));
}

std::optional<BeamOffset> typicalBeam(Events events) {
    std::vector<double> x, y;
    for (const EventEntry& event : events) {
        if (const std::optional<BeamOffset>& beam = event.evidence.beam) {
            x.push_back(beam->x);
            y.push_back(beam->y);
        }
    }
    // A few events can each show a decay's vertex.
    return 2 * x.size() <= events.size() ? std::nullopt : std::optional(BeamOffset{medianOf(x), medianOf(y)});
}

/// Compares the events that have the highest and the lowest field, among those that show theirs sharply.
void compareFields(Events events, Evidence& evidence) {
    constexpr std::uint32_t enoughTracks = 8;
    constexpr double sharpSpread = 0.1, unlikeRatio = 1.25, otherUnitRatio = 7, leastTesla = 0.001;
    std::vector<std::pair<double, std::uint64_t>> fields;
    for (const EventEntry& event : events) {
        const auto& quantiles = event.evidence.fields;
        const double median = quantiles[4];
        if (event.evidence.fieldTracks >= enoughTracks && std::abs(median) > leastTesla &&
            quantiles[7] - quantiles[1] < 2 * sharpSpread * std::abs(median))
            fields.emplace_back(evidence.field->hasSign ? median : std::abs(median), event.number);
    }
    if (fields.empty())
        return;
    const auto [low, high] = std::ranges::minmax(fields);
    const double ratio = std::max(std::abs(high.first / low.first), std::abs(low.first / high.first));
    const std::string finding =
        fmt::format("The tracks of event {} bend as in {:.3g} T, and those of event {} as in {:.3g} T.", low.second,
                    low.first, high.second, high.first);
    if (ratio > otherUnitRatio)
        evidence.contradictions.push_back(finding + " Their files seem to differ in their units. Open them apart, "
                                                    "each with its input.unit and input.momentum_unit.");
    else if (ratio > unlikeRatio || low.first * high.first < 0)
        evidence.unlikeFields = finding;
}

} // namespace

Evidence weighEvidence(std::span<const EventEntry> events) {
    Evidence evidence;
    for (const EventEntry& event : events) {
        evidence.estimatesMomenta |= event.evidence.estimatesMomenta;
        evidence.estimatesVertices |= event.evidence.estimatesVertices;
    }
    if (std::optional<std::string> missing = findMissingParticles(events))
        evidence.contradictions.push_back(std::move(*missing));
    // Each test builds on those before it, and the field on all.
    for (const ParticleTest& test : particleTests) {
        if (std::optional<std::string> failure = findFailure(events, test)) {
            evidence.contradictions.push_back(std::move(*failure));
            return evidence;
        }
    }
    compareSizes(events, evidence);
    evidence.beam = typicalBeam(events);
    evidence.field = measureField(events);
    if (evidence.field)
        compareFields(events, evidence);
    return evidence;
}

} // namespace seedbed
