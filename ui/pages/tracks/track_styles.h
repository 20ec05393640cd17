// Which tracks the displays draw, and in which colours.
#pragma once

#include "compute/stages/track_picture/track_picture.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

enum class TrackColouring { ByMatch, ByPass, ByCharge, Plain };

struct TrackChoice {
    /// Without it, as many as stay legible, by falling pT. A track that has no pT passes.
    std::optional<double> minPt;
    std::string match; ///< only those with this value in their column `match`; empty for all
    TrackColouring colouring = TrackColouring::ByMatch;
};

struct TrackStyles {
    struct Group {
        ColourKey key;
        std::uint32_t tracks = 0;
    };

    /// The picked track is drawn whatever the choice, and the others then fade.
    TrackStyles(const Table& tracks, const TrackChoice& choice, std::optional<std::uint32_t> pickedTrack);
    TrackStyles() = default;

    std::uint32_t chosenCount() const;
    /// "412 of 8,937 tracks".
    QString note() const;
    std::vector<ColourKey> keys() const;
    /// Lines are the fainter the more there are, and the bolder the closer the view.
    TrackView viewFor(const Camera& camera, shared::Beam beam, const Inks& inks, float pixelsPerDot, double zoom) const;

    std::vector<Group> groups;               ///< later ones lie on top
    std::vector<std::uint32_t> groupOfTrack; ///< NO_STROKE for one that is not chosen
    std::optional<std::uint32_t> picked;
    double chosenPt = 0; ///< the least that is drawn, where the user has named none
};

} // namespace seedbed::ui
