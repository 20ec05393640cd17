// What the window says of one track.
#pragma once

#include "compute/analysis/explain/mixtures.h"
#include "compute/base/table/table.h"
#include "compute/stages/track_picture/layer_visits.h"
#include "ui/kit/views/overlay.h"

namespace seedbed::ui {

struct PickedTrack {
    /// For the preview's worker.
    PickedTrack(Pipeline& pipeline, std::uint32_t picked);

    /// The id of a hit in its middle, by which it is known again after an edit.
    std::uint64_t anchor() const;

    /// "Track 12, matched: 9 hits of particle 34".
    QString title() const;
    /// Its fitted parameters.
    QString words() const;
    /// A row for each visit.
    Table listing() const;
    PlotContent pullsPlot() const;
    std::vector<Overlay> marks() const;

    std::uint32_t track;
    Beam beam;
    Table row;  ///< of `tracks`
    Table hits; ///< its rows of `track_hits`
    std::vector<LayerVisit> visits;
    bool isJudged;                       ///< the input has truth
    std::vector<Ingredient> ingredients; ///< if it is a fake
};

/// Outlines a window on its layer.
void addWindow(Overlay& overlay, const SearchedWindow& window, Beam beam);

} // namespace seedbed::ui
