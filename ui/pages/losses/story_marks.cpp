#include "ui/pages/losses/story_marks.h"

#include "compute/base/core/mapped.h"

#include <cmath>

namespace seedbed::ui {
namespace {

Position placeOfHit(const TrackHit& hit) {
    return {hit.x, hit.y, hit.z};
}

void addPath(Overlay& overlay, std::span<const TrackHit> hits) {
    for (std::size_t i = 0; i < hits.size(); ++i) {
        overlay.addRing(placeOfHit(hits[i]));
        if (i > 0)
            overlay.addSegment(placeOfHit(hits[i - 1]), placeOfHit(hits[i]));
    }
}

/// One loop, which is the window's outline in both projections: its two sides run at the low and at the high ends of
/// both z and φ.
void addOutline(Overlay& overlay, const SearchWindow& window, Beam beam) {
    constexpr int arcSteps = 16;
    const auto across = [&](const WindowSlice& slice, int step) {
        const float share = static_cast<float>(step) / arcSteps;
        const float phi = std::lerp(slice.phiLow, slice.phiHigh, share);
        return Position{beam.x + slice.r * std::cos(phi), beam.y + slice.r * std::sin(phi),
                        std::lerp(slice.zLow, slice.zHigh, share)};
    };
    for (int step = 0; step < arcSteps; ++step)
        for (const WindowSlice& end : {window.slices.front(), window.slices.back()})
            overlay.addSegment(across(end, step), across(end, step + 1));
    for (std::size_t i = 1; i < window.slices.size(); ++i)
        for (const int side : {0, arcSteps})
            overlay.addSegment(across(window.slices[i - 1], side), across(window.slices[i], side));
}

} // namespace

std::vector<Overlay> marksOfStory(const ParticleStory& story, Beam beam) {
    Overlay windows(beam, Ink::Good, "search windows");
    Overlay hits(beam, Ink::Primary, "its hits", 2);
    Overlay filtered(beam, Ink::Caution, "filtered out", 2);
    Overlay rivals(beam, Ink::Secondary, "seeds that beat it", 2);
    Overlay preferred(beam, Ink::Secondary, "preferred hit", 2);
    Overlay attempt(beam, Ink::Picked, "got furthest", 2);
    for (const SearchWindow& window : story.windows)
        addOutline(windows, window, beam);
    for (const TrackHit& hit : story.hits)
        (hit.row ? hits : filtered).addRing(placeOfHit(hit));
    const Loss loss = story.loss.value_or(Loss());
    for (const RivalSeed& rival : loss.rivals)
        addPath(rivals, rival.hits);
    if (loss.chooser && loss.preferred)
        addPath(preferred, std::array{*loss.chooser, *loss.preferred});
    addPath(attempt, loss.attempt);
    std::vector marks{windows, hits, filtered, rivals, preferred, attempt};
    std::erase_if(marks, std::mem_fn(&Overlay::isEmpty));
    return marks;
}

std::vector<Position> placesOfStory(const ParticleStory& story) {
    const Loss loss = story.loss.value_or(Loss());
    std::vector<TrackHit> hits = loss.attempt.empty() ? story.hits : loss.attempt;
    for (const RivalSeed& rival : loss.rivals)
        hits.insert(hits.end(), rival.hits.begin(), rival.hits.end());
    if (loss.preferred)
        hits.push_back(*loss.preferred);
    return mapped(hits, placeOfHit);
}

} // namespace seedbed::ui
