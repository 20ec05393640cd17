// What the fit gives. A value that does not apply is NaN, as in any real column.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/stages/tracks/track_state.h"

SHARED_BEGIN

/// At the closest approach to the beam, which lies at d0 (−sin φ, cos φ).
typedef struct PerigeeParameters {
    float phi;
    float theta;
    float qOverP;
    float d0;
    float z0;
} PerigeeParameters;

typedef struct FittedTrack {
    TrackPoint perigee; ///< to draw it from. If the fit failed, where following left the track
    PerigeeParameters value;
    PerigeeParameters sigma;
    float charge;
    float pt;
    float eta;
    float chi2;
    uint ndf; ///< 0 if the fit failed
} FittedTrack;
SHARED_SIZE(FittedTrack, 92);

/// A hit minus the track that is fitted without it, in the plane of its sensor. u runs around the beam, and v along z
/// in a barrel and away from the beam in a disc.
typedef struct UnbiasedResidual {
    float u;
    float v;
    float sigmaU; ///< with the next, of the hit and that track together
    float sigmaV;
    float chi2; ///< what the track's would fall by without the hit
} UnbiasedResidual;
SHARED_SIZE(UnbiasedResidual, 20);

/// Devices differ in the NaN that arithmetic gives.
SHARED float missingValue(void) {
    return as_float(QUIET_NAN_BITS);
}

SHARED float finiteOrMissing(float value) {
    return isfinite(value) ? value : missingValue();
}

SHARED FittedTrack unfittedTrack(TrackPoint start) {
    const float none = missingValue();
    const PerigeeParameters unknown = {none, none, none, none, none};
    const FittedTrack track = {start, unknown, unknown, none, none, none, none, 0};
    return track;
}

SHARED UnbiasedResidual missingResidual(void) {
    const float none = missingValue();
    const UnbiasedResidual residual = {none, none, none, none, none};
    return residual;
}

SHARED_END
