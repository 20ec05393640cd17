#include "kernels/stages/tracks/for_oclgrind.h"
// The line above must come first.
#include "kernels/stages/fit/fit_track.h"
#include "kernels/stages/fit/module_axes.h"
#include "kernels/stages/tracks/found_track.h"

// One work-item turns one hit.
kernel void turnToModules(global TrackHit* restrict hits, uint count, global const uint* restrict modules,
                          global const Transform* restrict transforms, global const Mask* restrict masks) {
    const size_t row = itemIndex();
    if (row < count)
        hits[row] = withModuleAxes(hits[row], transforms + modules[row], masks + modules[row]);
}

// One work-item fits one track.
kernel void fitTracks(MaterialModel material, TrackerShape shape, global const FieldValue* restrict fieldNodes,
                      global const TrackLayer* restrict layers, global const uint* restrict order,
                      global const TrackHit* restrict hits, global const FoundTrack* restrict tracks, uint count,
                      global const uint* restrict rows, global FitStep* restrict steps,
                      global FittedTrack* restrict fitted, global UnbiasedResidual* restrict residuals,
                      global uint* restrict failures, float assumedQOverPt) {
    const size_t number = itemIndex();
    if (number >= count)
        return;
    const FoundTrack found = tracks[number];
    const Fitter fitter = {trackerViewOf(shape, fieldNodes, layers, order),
                           material,
                           hits,
                           rows + found.firstHit,
                           found.hitCount,
                           steps + found.firstHit};
    const FittedTrack track = fitTrack(&fitter, withAssumedPt(&fitter, found.start, assumedQOverPt));
    fitted[number] = track;
    findResiduals(&fitter, track.ndf, residuals + found.firstHit);
    if (track.ndf == 0 && found.hitCount >= FEWEST_FITTED_HITS)
        atomic_inc(failures);
}
