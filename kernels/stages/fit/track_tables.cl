#include "kernels/base/table/cells.h"
#include "kernels/stages/fit/fitted_track.h"
#include "kernels/stages/tracks/found_track.h"
#include "kernels/stages/tracks/track_hit.h"

SHARED global uint* putReal(global uint* cell, ulong stride, float value) {
    return put(cell, stride, as_uint(value), false);
}

SHARED global uint* putParameters(global uint* cell, ulong stride, PerigeeParameters parameters) {
    cell = putReal(cell, stride, parameters.phi);
    cell = putReal(cell, stride, parameters.theta);
    cell = putReal(cell, stride, parameters.qOverP);
    cell = putReal(cell, stride, parameters.d0);
    return putReal(cell, stride, parameters.z0);
}

// One work-item writes one row of the `tracks` table, in the order of tracksSchema.
kernel void describeTracks(global const FoundTrack* restrict tracks, uint count,
                           global const ulong* restrict eventNumbers, global const uint* restrict eventStarts,
                           global uint* restrict table, ulong stride, global const FittedTrack* restrict fitted) {
    const uint number = itemIndex();
    if (number >= count)
        return;
    const FoundTrack found = tracks[number];
    const FittedTrack track = fitted[number];
    global uint* cell = put(table + number, stride, eventNumbers[found.event], true);
    cell = put(cell, stride, number - eventStarts[found.event], false);
    cell = put(cell, stride, found.pass + 1, false);
    cell = put(cell, stride, found.hitCount, false);
    cell = put(cell, stride, found.layerCount, false);
    cell = put(cell, stride, found.holes, false);
    cell = putReal(cell, stride, found.quality);
    cell = putReal(cell, stride, track.chi2);
    cell = put(cell, stride, track.ndf, false);
    cell = putReal(cell, stride, track.charge);
    cell = putReal(cell, stride, track.pt);
    cell = putReal(cell, stride, track.eta);
    cell = putParameters(cell, stride, track.value);
    putParameters(cell, stride, track.sigma);
}

// One work-item writes one row of the `track_hits` table, in the order of trackHitsSchema.
kernel void describeTrackHits(global const FoundTrack* restrict tracks, uint count,
                              global const ulong* restrict eventNumbers, global const uint* restrict eventStarts,
                              global uint* restrict table, ulong stride, global const uint* restrict rows,
                              uint trackCount, global const TrackHit* restrict hits, uint hasWideIds,
                              global const UnbiasedResidual* restrict residuals) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const uint row = rows[i];
    const uint track = trackOfEntry(tracks, trackCount, (uint)i);
    const uint event = tracks[track].event;
    const UnbiasedResidual residual = residuals[i];
    global uint* cell = put(table + i, stride, eventNumbers[event], true);
    cell = put(cell, stride, track - eventStarts[event], false);
    cell = put(cell, stride, hits[row].id, hasWideIds);
    cell = put(cell, stride, hits[row].layer, false);
    cell = putReal(cell, stride, residual.u);
    cell = putReal(cell, stride, residual.v);
    cell = putReal(cell, stride, residual.sigmaU);
    cell = putReal(cell, stride, residual.sigmaV);
    putReal(cell, stride, residual.chi2);
}
