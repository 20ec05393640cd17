#include "ui/pages/tracks/track_styles.h"

#include "compute/base/core/text.h"
#include "kernels/stages/track_truth/track_match.h"
#include "ui/kit/basics/plain_text.h"

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

struct Grouping {
    std::vector<ColourKey> keys;
    std::vector<std::uint32_t> ofTrack;
};

template <class Value, class Group>
std::vector<std::uint32_t> groupEach(std::span<const Value> values, const Group& groupOf) {
    std::vector<std::uint32_t> groups(values.size());
    std::ranges::transform(values, groups.begin(), groupOf);
    return groups;
}

Grouping allAlike(const Table& tracks) {
    return {{{"tracks", Ink::Primary}}, std::vector<std::uint32_t>(tracks.rowCount())};
}

/// The rarer and the worse lie on top. Without truth every track is unknown, and takes the plain ink.
Grouping byMatch(const Table& tracks) {
    const auto kinds = tracks["match"].values<std::uint32_t>();
    if (std::ranges::count(kinds, shared::UnknownTrack) == std::ssize(kinds))
        return allAlike(tracks);
    constexpr std::array order{shared::UnknownTrack, shared::MatchedTrack, shared::DuplicateTrack, shared::FakeTrack};
    return {{{"unknown", Ink::Text}, {"matched", Ink::Primary}, {"duplicate", Ink::Good}, {"fake", Ink::Secondary}},
            groupEach(kinds, [&](std::uint32_t kind) { return std::ranges::find(order, kind) - order.begin(); })};
}

Grouping byPass(const Table& tracks) {
    constexpr std::array inks{Ink::Primary, Ink::Good, Ink::Secondary, Ink::Tertiary, Ink::Bad, Ink::Text};
    const auto passes = tracks["found_in_pass"].values<std::uint32_t>();
    if (!tracks["found_in_pass"].missingMarks().empty())
        return {{{"outside tracks", Ink::Primary}}, std::vector<std::uint32_t>(passes.size())};
    Grouping grouping{{}, groupEach(passes, [&](std::size_t pass) { return std::min(pass, inks.size()) - 1; })};
    for (const Ink ink : inks)
        grouping.keys.push_back({QString("pass %1").arg(grouping.keys.size() + 1), ink});
    if (!passes.empty() && std::ranges::max(passes) > inks.size())
        grouping.keys.back().name += " or later";
    return grouping;
}

Grouping byCharge(const Table& tracks) {
    return {{{"no charge measured", Ink::Tertiary}, {"negative", Ink::Primary}, {"positive", Ink::Secondary}},
            groupEach(tracks["qop"].values<float>(), [](float qop) { return (qop < 0) + 2 * (qop > 0); })};
}

/// The pT that a few hundred of the chosen tracks reach, to two digits. One cut for all keeps the colours in
/// proportion.
double legiblePt(const Grouping& grouping, std::span<const float> pt) {
    constexpr std::size_t legibleTracks = 400;
    std::vector<float> chosen;
    for (std::size_t track = 0; track < pt.size(); ++track)
        if (grouping.ofTrack[track] != NO_STROKE && std::isfinite(pt[track]))
            chosen.push_back(pt[track]);
    if (chosen.size() <= legibleTracks)
        return 0;
    std::ranges::nth_element(chosen, chosen.begin() + legibleTracks, std::greater());
    return QString::number(chosen[legibleTracks], 'g', 2).toDouble();
}

} // namespace

TrackStyles::TrackStyles(const Table& tracks, const TrackChoice& choice, std::optional<std::uint32_t> pickedTrack)
    : picked(pickedTrack) {
    Grouping grouping =
        std::array{byMatch, byPass, byCharge, allAlike}.at(static_cast<std::size_t>(choice.colouring))(tracks);
    for (const ColourKey& key : grouping.keys)
        groups.push_back({key});
    const auto kinds = tracks["match"].values<std::uint32_t>();
    const Dictionary& names = *tracks["match"].dictionary();
    for (std::size_t track = 0; track < kinds.size() && !choice.match.empty(); ++track)
        if (names[kinds[track]] != choice.match)
            grouping.ofTrack[track] = NO_STROKE;
    const auto pt = tracks["pt"].values<float>();
    chosenPt = choice.minPt ? 0 : legiblePt(grouping, pt);
    groupOfTrack = std::move(grouping.ofTrack);
    for (std::size_t track = 0; track < pt.size(); ++track) {
        std::uint32_t& group = groupOfTrack[track];
        if (group == NO_STROKE || pt[track] < choice.minPt.value_or(chosenPt))
            group = NO_STROKE;
        else
            ++groups[group].tracks;
    }
}

std::uint32_t TrackStyles::chosenCount() const {
    return groupOfTrack.size() - std::ranges::count(groupOfTrack, NO_STROKE);
}

QString TrackStyles::note() const {
    const std::size_t all = groupOfTrack.size();
    const std::string part = chosenCount() < all ? withCommas(chosenCount()) + " of " : "";
    return toQt(part + counted(all, "track")) + (chosenPt > 0 ? QString(", pT ≥ %1 GeV").arg(chosenPt) : "");
}

std::vector<ColourKey> TrackStyles::keys() const {
    std::vector<ColourKey> used;
    for (const Group& group : groups)
        if (group.tracks > 0)
            used.push_back(group.key);
    return used;
}

TrackView TrackStyles::viewFor(const Camera& camera, shared::Beam beam, const Inks& inks, float pixelsPerDot,
                               double zoom) const {
    // So many lines can be told apart in a view of a million pixels.
    constexpr double distinctLines = 160;
    const double room =
        distinctLines * zoom * std::sqrt(1e-6 * camera.viewport.width * camera.viewport.height) / pixelsPerDot;
    TrackView view{.camera = camera, .beam = beam, .strokeOfTrack = groupOfTrack};
    for (const Group& group : groups) {
        const double opacity = std::min(std::pow(room / std::max(group.tracks, 1U), 0.6), 0.9) * (picked ? 0.2 : 1);
        view.strokes.push_back({inks(group.key.ink).rgb(), static_cast<float>(opacity), 1.1F * pixelsPerDot});
    }
    if (picked) {
        view.strokeOfTrack.at(*picked) = view.strokes.size();
        view.strokes.push_back({inks(Ink::Picked).rgb(), 1, 2.2F * pixelsPerDot});
    }
    return view;
}

} // namespace seedbed::ui
