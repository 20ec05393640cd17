#include "compute/analysis/explain/loss.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/seeding/optional_settings.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

std::string attemptText(const Loss& loss) {
    return "Hits " + joined(mapped(loss.attempt, [](const TrackHit& hit) { return std::to_string(hit.id); }));
}

std::string weightText(double weight) {
    return fmt::format("{}{:.4g}", weight < 0 ? "−" : "", std::abs(weight));
}

std::string cutText(const Loss& loss, const SettingInfo& cut, double limit) {
    const std::string remedy =
        loss.value ? fmt::format("They would pass at {}", amountText(cut, roundedLooser(cut, *loss.value)))
                   : "No value would pass them";
    if (loss.weight)
        return fmt::format("{} pass every cut, but their middle hit keeps only its best {}. Their seed weight is {}, "
                           "and the last one kept has {}. {}{}.",
                           attemptText(loss), counted(static_cast<std::uint64_t>(limit), "triplet"),
                           weightText(*loss.weight), weightText(loss.rivals.back().weight), remedy,
                           loss.value ? " seeds per middle hit" : "");
    if (loss.tops)
        return fmt::format("{} pass every cut, and have {} with their supporters. {} {}. {}.", attemptText(loss),
                           counted(*loss.tops, "top"),
                           *loss.tops < limit
                               ? "That is fewer than"
                               : "Another triplet of their middle hit is confirmed, which takes more than",
                           limitText(cut, limit), remedy);
    return fmt::format("{} fail {}. {}.", attemptText(loss), limitText(cut, limit), remedy);
}

} // namespace

std::string_view labelOfReason(std::string_view reason) {
    static const std::map<std::string_view, std::string_view> labels{
        {reasons::tooFewHits, "Too few hits"},      {settings::cotThetaMax.key, etaCutLabel},
        {reasons::filtered, "Hits filtered out"},   {reasons::unrecorded, "Hits not recorded"},
        {reasons::linkLost, "Link lost"},           {reasons::foreignStart, "Foreign start hit"},
        {reasons::outweighed, "Outweighed"},        {reasons::sharedHits, "Shared hits"},
        {reasons::unlabelled, "Unlabelled hits"},   {reasons::wrongHit, "Took another's hit"},
        {reasons::unlikelyHit, "Hit too unlikely"}, {reasons::foreignHits, "Too many foreign hits"},
        {reasons::noPath, "No path to its hits"},   {reasons::diverged, "Filter diverged"},
        {reasons::notReached, "Hits not reached"},  {reasons::betterTwin, "Dropped for a twin"},
        {reasons::hitsTaken, "Hits taken"},         {reasons::unjudged, "Too few labelled hits"}};
    const auto known = labels.find(reason);
    return known != labels.end() ? known->second : findSetting(reason).label;
}

std::string toText(const Loss& loss) {
    if (loss.setting && loss.limit)
        return cutText(loss, *loss.setting, *loss.limit) +
               (loss.hitsLeftOut > 0 ? fmt::format(" The hit filter left out {} of its hits.", loss.hitsLeftOut) : "") +
               (loss.hitsUnrecorded > 0 ? fmt::format(" The sensors lost {} of its hits.", loss.hitsUnrecorded) : "");
    if (loss.setting == &settings::middleRanges)
        return fmt::format("{} have their middle hit in no row of {}.", attemptText(loss), quotedLabel(*loss.setting));
    if (loss.reason == reasons::outweighed)
        return fmt::format("{} pass every cut, but confirmation drops them for better triplets that share their hits. "
                           "Their seed weight is {}, and the best of those has {}.",
                           attemptText(loss), weightText(loss.weight.value()), weightText(loss.rivals.front().weight));
    if (loss.chooser && loss.preferred)
        return fmt::format(loss.reason == reasons::linkLost
                               ? fmt::runtime("{} pass every cut, but hit {} found a straighter pair with hit {}.")
                               : fmt::runtime("{} pass every cut, but hit {} links down to hit {}, which is not its "
                                              "own and spoils the seed."),
                           attemptText(loss), loss.chooser->id, loss.preferred->id);
    if (loss.reason == reasons::sharedHits)
        return attemptText(loss) + " make a seed, but it counts for a particle of a lower id that has the same hits.";
    if (loss.reason == reasons::unlabelled)
        return "Hits that the truth does not label may be its own, so it may have been found. No cut can be blamed.";
    if (loss.reason == reasons::filtered)
        return "It had hits in enough layers for a seed until the hit filter left some out.";
    if (loss.reason == reasons::unrecorded)
        return "It had hits in enough layers for a seed, but sensors that are off or inefficient lost some.";
    return "It has too few hits in the right places. A triplet needs three at different radii, and a chain needs five "
           "in an unbroken run of rows, " +
           quotedLabel(settings::rowGap) + " apart.";
}

std::vector<ReasonCount> countReasons(std::span<const Loss> losses) {
    std::map<std::string_view, std::uint64_t> byName;
    for (const Loss& loss : losses)
        ++byName[loss.reason];
    return rankReasons(byName);
}

std::vector<ReasonCount> rankReasons(const std::map<std::string_view, std::uint64_t>& byName) {
    std::vector<ReasonCount> counts;
    counts.reserve(byName.size());
    for (const auto& [reason, count] : byName)
        counts.push_back({reason, count});
    std::ranges::stable_sort(counts, std::greater(), &ReasonCount::count);
    return counts;
}

} // namespace seedbed
