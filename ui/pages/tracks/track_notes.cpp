#include "ui/pages/tracks/track_notes.h"

#include "compute/base/core/text.h"
#include "compute/stages/misalign/misalignment.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/coverage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/common/metric_headlines.h"
#include "ui/studies/study_words.h"

namespace seedbed::ui {

QString describeTrackTruth(const Performance& performance, const PreviewInput& input) {
    if (!performance.hasTruth())
        return "The input has no truth, so there are no rates.";
    return describeTruth(toText(truthCuts(input.study, *input.data)), truthCoverageText(*input.data));
}

QString describeUnknownTracks(const Performance& performance) {
    const std::uint64_t unknown = performance.hasTruth() ? performance.metrics["unknown_tracks"].count() : 0;
    return unknown > 0 ? toQt("Not in the rates: " + counted(unknown, "track") + " with under three labelled hits.")
                       : "";
}

QString describeBypassed(const Study& study) {
    if (hasOutsideTracks(study))
        return toQt("The tracks come from " + outsideName(study, false) +
                    ", so the settings of seeding and following do not apply.");
    return hasOutsideSeeds(study) ? toQt(outsideSeedsNote(study)) : QString();
}

QStringList cautionsAboutTracks(const Performance& performance, const PreviewInput& input) {
    QStringList cautions;
    if (const auto warning = exactPositionsWarning(input.study, *input.data))
        cautions << "⚠ " + toQt(*warning);
    for (const Stage* stage : inOrder(jobs::tracks.ownStages()))
        if (stage->warnings)
            for (const std::string& warning : stage->warnings(performance.metrics, input.study))
                cautions << "⚠ " + toQt(warning);
    if (performance.metrics["tracks"].count() == 0 && input.data->events[input.event].hitCount > 0 &&
        !hasOutsideTracks(input.study))
        cautions << "⚠ There is no track. The Passes tab shows whether seeds or candidates are lacking.";
    return cautions;
}

} // namespace seedbed::ui
