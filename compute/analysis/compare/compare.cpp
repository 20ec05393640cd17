#include "compute/analysis/compare/compare.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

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

std::string settingText(const std::string& key, const Value& value) {
    if (const auto* layout = std::get_if<Layout>(&value))
        return counted(layout->size(), "layer");
    return describeValue(findSetting(key), value);
}

void compareFigures(Comparison& comparison, const Outcome& reference, const Outcome& current) {
    comparison.counts = {{"events", reference.events, current.events}, {"hits", reference.hits, current.hits}};
    if (reference.events != current.events)
        comparison.notes.push_back(fmt::format("The counts are totals over {} and over {}.",
                                               counted(reference.events, "event"), counted(current.events, "event")));
    if (!reference.booklet || !current.booklet)
        return;
    const BookletFigures& before = *reference.booklet;
    const BookletFigures& after = *current.booklet;
    comparison.counts.insert(comparison.counts.end(), {{"pairs", before.pairs, after.pairs},
                                                       {"triplets", before.triplets, after.triplets},
                                                       {"seeds", before.seeds, after.seeds}});
    if (!before.truth || !after.truth)
        return;
    comparison.counts.insert(comparison.counts.end(), {{"targets", before.truth->targets, after.truth->targets},
                                                       {"found", before.truth->found, after.truth->found}});
    comparison.rates = {{"efficiency", before.truth->efficiency(), after.truth->efficiency()},
                        {"acceptance", before.truth->acceptance(), after.truth->acceptance()},
                        {"fake_rate", before.truth->fakeRate(), after.truth->fakeRate()},
                        {"duplicate_rate", before.truth->duplicateRate(), after.truth->duplicateRate()}};
}

/// Empty if it has particles.
std::string whyNoParticles(const Outcome& outcome) {
    if (!outcome.booklet)
        return outcome.name + " has no seeds. Write it with `seedbed booklet` or `seedbed explain`.";
    if (!outcome.booklet->truth)
        return outcome.name + " has no truth, so rates and particles are not compared.";
    if (outcome.particles.rowCount() == 0)
        return outcome.name + " has no table of particles, so only its figures are compared.";
    return {};
}

Table targetsOf(const Table& particles) {
    const auto isTarget = particles["target"].values<std::uint32_t>();
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < isTarget.size(); ++row)
        if (isTarget[row])
            rows.push_back(row);
    return particles.gather(rows);
}

std::vector<LossChange> compareLosses(const Table& reference, const Table& current, const TruthCuts& cuts) {
    std::map<std::string, LossChange> byReason;
    for (const auto& [targets, count] :
         {std::pair(&reference, &LossChange::reference), std::pair(&current, &LossChange::current)}) {
        const Column& reasons = (*targets)["reason"];
        for (std::size_t row = 0; row < reasons.size(); ++row)
            if (const std::string reason = reasons.toText(row); !reason.empty())
                ++(byReason[reason].*count);
    }
    std::vector<LossChange> losses;
    losses.reserve(byReason.size());
    for (const auto& [reason, loss] : byReason)
        losses.push_back({reason, loss.reference, loss.current, lossProfile(reference, current, cuts, reason)});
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
    comparison.acceptance = acceptanceProfile(reference.particles, current.particles, cuts);
    comparison.layers = layersProfile(reference.particles, current.particles, cuts);

    comparison.particles = findParticleChanges(reference, current);
    if (!comparison.particles)
        comparison.notes.emplace_back("The results do not share their particles, so none are gained or lost.");
    else if (const std::uint64_t unshared = comparison.particles->unsharedTargets)
        comparison.notes.push_back(fmt::format("The particles gained and lost leave out {} that only one result lists.",
                                               counted(unshared, "target")));

    if (reference.isExplained() && current.isExplained())
        comparison.losses = compareLosses(targetsOf(reference.particles), targetsOf(current.particles), cuts);
    else
        comparison.notes.emplace_back("Loss reasons are compared only if `seedbed explain` wrote both results.");
}

} // namespace

Comparison compare(const Outcome& reference, const Outcome& current) {
    Comparison comparison{
        .referenceName = reference.name, .currentName = current.name, .cuts = truthCuts(current.study)};
    for (const std::string& key : differingKeys(reference.study, current.study))
        comparison.settings.push_back({key, reference.study.value(key), current.study.value(key)});
    compareFigures(comparison, reference, current);
    if (!comparison.rates.empty() && std::ranges::any_of(comparison.settings, [](const SettingChange& change) {
            return findSetting(change.key).stage == Stage::Truth;
        }))
        comparison.notes.emplace_back("The truth cuts differ. Figures and loss reasons keep each result's own targets; "
                                      "the other curves apply the current cuts to both.");

    const std::size_t notes = comparison.notes.size();
    for (const Outcome* outcome : {&reference, &current})
        if (std::string why = whyNoParticles(*outcome); !why.empty())
            comparison.notes.push_back(std::move(why));
    if (comparison.notes.size() == notes)
        compareParticles(comparison, reference, current);
    return comparison;
}

std::string changeText(Rate reference, Rate current) {
    if (!reference.value() || !current.value())
        return "–";
    const double points = 100 * (*current.value() - *reference.value());
    return points == 0 ? "no change" : signedText(points, 1, " points");
}

std::string changeText(std::uint64_t reference, std::uint64_t current) {
    if (reference == current)
        return "no change";
    if (reference == 0)
        return "+" + withCommas(current);
    return signedText(100 * (static_cast<double>(current) / static_cast<double>(reference) - 1), 1, "%");
}

Table settingsTable(const Comparison& comparison) {
    std::vector<std::string> keys;
    std::vector<std::string> before;
    std::vector<std::string> after;
    for (const auto& [key, reference, current] : comparison.settings) {
        keys.push_back(key);
        before.push_back(settingText(key, reference));
        after.push_back(settingText(key, current));
    }
    return {{"setting", Column::text(keys)}, {"reference", Column::text(before)}, {"current", Column::text(after)}};
}

} // namespace seedbed
