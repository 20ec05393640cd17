// The settings of one pass of following.
#pragma once

#include "kernels/stages/tracks/material.h"

SHARED_BEGIN

/// The end of `tracks.branches`' range.
#define MOST_BRANCHES 4

/// Where tracks come from.
typedef struct BeamSpot {
    float varianceAcross;
    float varianceZ;
    float displacedShare; ///< of tracks that start elsewhere, as those from decays do
    float displacedD0;    ///< typical of those
} BeamSpot;

/// Costs are in units of quality.
typedef struct FollowRules {
    MaterialModel material;
    BeamSpot beamSpot;
    float assumedQOverPt; ///< without a field
    float maxChi2;
    float tails; ///< the degrees of freedom of the Student's t that residuals are taken to follow
    float widestWindow;
    float holeCost;
    float edgeCost;
    float overlapCost;
    float overlapDepth;
    float branchMargin;
    float minQuality;
    uint maxHoles; ///< in a row
    uint hitsPerLayer;
    uint branches;
    uint minLayers;
    uint dropsTwins;
} FollowRules;
SHARED_SIZE(FollowRules, 88);

SHARED_END
