#include "compute/analysis/compare/compare.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

std::string signedText(double change, int digits, std::string_view unit) {
    // A real change must not read as zero.
    while (digits < 6 && std::abs(change) < 0.5 * std::pow(10, -digits))
        ++digits;
    return fmt::format("{}{:.{}f}{}", change < 0 ? "−" : "+", std::abs(change), digits, unit);
}

void compareMetrics(Comparison& comparison, const Outcome& reference, const Outcome& current) {
    static const Metric events{.key = "events", .label = "Events"};
    comparison.metrics = {{{&events, {reference.events, 1}}, {&events, {current.events, 1}}}};
    for (const Measurement& now : current.metrics.all())
        if (const Measurement* before = reference.metrics.find(now.metric->key);
            before && now.metric->shown >= Shown::InComparisons)
            comparison.metrics.push_back({*before, now});
    std::ranges::stable_partition(comparison.metrics, &Metric::isQuotient, &MetricChange::metric);
    if (reference.events != current.events)
        comparison.notes.push_back(fmt::format("The counts are totals over {} and over {}.",
                                               counted(reference.events, "event"), counted(current.events, "event")));
}

bool isResolution(const MetricChange& change) {
    return change.metric().key.ends_with("_resolution");
}

/// Empty if it has particles.
std::string whyNoParticles(const Outcome& outcome) {
    if (!outcome.metrics.has("seeds") && !outcome.metrics.has("tracks"))
        return outcome.name + " has no seeds. Write it with `seedbed booklet` or `seedbed explain`.";
    if (!outcome.metrics.has("targets"))
        return outcome.name + " has no truth, so rates and particles are not compared.";
    if (outcome.particles.rowCount() == 0)
        return outcome.name + " has no table of particles, so only its figures are compared.";
    return {};
}

Profile pairedRates(std::span<const CurvePoint> reference, std::span<const CurvePoint> current) {
    return linedUp(shareEstimates(reference), shareEstimates(current));
}

std::vector<LossChange> compareLosses(const Table& reference, const Table& current, const TruthCuts& cuts) {
    std::map<std::string, LossChange> byReason;
    for (const auto& [reason, count] : countLosses(reference))
        byReason[reason].reference = count;
    for (const auto& [reason, count] : countLosses(current))
        byReason[reason].current = count;
    std::vector<LossChange> losses;
    losses.reserve(byReason.size());
    for (const auto& [reason, loss] : byReason)
        losses.push_back({reason, loss.reference, loss.current,
                          pairedRates(lossCurve(reference, cuts, reason), lossCurve(current, cuts, reason))});
    std::ranges::stable_sort(losses, std::greater(),
                             [](const LossChange& loss) { return loss.reference + loss.current; });
    return losses;
}

void compareParticles(Comparison& comparison, const Outcome& reference, const Outcome& current) {
    const TruthCuts& cuts = comparison.cuts;
    const auto efficiency = [&](CurveAxis axis) {
        return pairedRates(efficiencyCurve(reference.particles, cuts, axis),
                           efficiencyCurve(current.particles, cuts, axis));
    };
    comparison.efficiencyEta = efficiency(CurveAxis::Eta);
    comparison.efficiencyPt = efficiency(CurveAxis::Pt);
    comparison.acceptance =
        pairedRates(acceptanceCurve(reference.particles, cuts), acceptanceCurve(current.particles, cuts));
    comparison.layers = linedUp(meanLayers(reference.particles, cuts), meanLayers(current.particles, cuts));

    comparison.particles = findParticleChanges(reference, current);
    if (!comparison.particles)
        comparison.notes.emplace_back("The results do not share their particles, so none are gained or lost.");
    else if (const std::uint64_t unshared = comparison.particles->unsharedTargets)
        comparison.notes.push_back(fmt::format("The particles gained and lost leave out {} that only one result lists.",
                                               counted(unshared, "target")));

    if (reference.isExplained() && current.isExplained())
        comparison.losses = compareLosses(targetsOf(reference.particles), targetsOf(current.particles), cuts);
    else if (!hasOutsideSeeds(reference.study) && !hasOutsideSeeds(current.study) &&
             !hasOutsideTracks(reference.study) && !hasOutsideTracks(current.study))
        comparison.notes.emplace_back("Loss reasons are compared only if `seedbed explain` wrote both results.");
}

} // namespace

Comparison compare(const Outcome& reference, const Outcome& current) {
    Comparison comparison{
        .referenceName = reference.name, .currentName = current.name, .cuts = truthCuts(current.study)};
    for (const std::string& key : differingKeys(reference.study, current.study))
        comparison.settings.push_back({key, reference.study.value(key), current.study.value(key)});
    comparison.differences = settingDifferences(std::array{reference.study, current.study}, allStages());
    compareMetrics(comparison, reference, current);
    if (reference.metrics.has("targets") && current.metrics.has("targets") &&
        differIn({stages::truth}, reference.study, current.study))
        comparison.notes.emplace_back("The truth cuts differ. Figures and loss reasons keep each result's own targets; "
                                      "the other curves apply the current cuts to both.");

    if (std::ranges::any_of(comparison.metrics, isResolution) &&
        (hasOutsideTracks(reference.study) || hasOutsideTracks(current.study)))
        comparison.notes.emplace_back("Another program's resolutions are those of Seedbed's fit to its hits.");
    const std::size_t notes = comparison.notes.size();
    for (const Outcome* outcome : {&reference, &current})
        if (std::string why = whyNoParticles(*outcome); !why.empty())
            comparison.notes.push_back(std::move(why));
    if (reference.metrics.has("tracks") != current.metrics.has("tracks"))
        comparison.notes.emplace_back("Only one result has tracks, so the particles that they find are not compared.");
    if (comparison.notes.size() == notes)
        compareParticles(comparison, reference, current);
    return comparison;
}

std::string changeText(const MetricChange& change) {
    const double before = change.reference.value(), after = change.current.value();
    if (std::isnan(before) || std::isnan(after))
        return "–";
    if (before == after)
        return "no change";
    if (change.metric().kind == MetricKind::Rate)
        return signedText(100 * (after - before), 1, " points");
    return before == 0 ? "+" + briefText(change.current) : signedText(100 * (after / before - 1), 1, "%");
}

Table settingsTable(const Comparison& comparison) {
    const auto texts = [&](Value SettingChange::* side) {
        return Column::text(
            mapped(comparison.settings, [&](const SettingChange& one) { return settingText(one.key, one.*side); }));
    };
    return {{"setting", Column::text(mapped(comparison.settings, &SettingChange::key))},
            {"reference", texts(&SettingChange::reference)},
            {"current", texts(&SettingChange::current)}};
}

} // namespace seedbed
