// The rules of the links method, and the grid cells that they leave to search.
#pragma once

#include "kernels/base/core/binning.h"

SHARED_BEGIN

#define NO_LINK 0xffffffffu

typedef struct LinkCuts {
    uint layerGap;
    float phi;
    float reach;
    float kink;
} LinkCuts;
SHARED_SIZE(LinkCuts, 16);

/// A position or a direction. x and y are measured from the beam.
typedef struct LinkVector {
    float x;
    float y;
    float z;
} LinkVector;

/// A hit that looks for neighbours.
typedef struct LinkCentre {
    LinkVector at;
    float phi;
    float along; ///< its coordinate along its layer's axis
    uint alongR;
} LinkCentre;

SHARED LinkCentre linkCentre(LinkVector at, uint alongR) {
    const LinkCentre centre = {at, azimuthOf(at.x, at.y), alongR ? radiusOf(at.x, at.y) : at.z, alongR};
    return centre;
}

SHARED bool isLinkCandidate(LinkCuts cuts, LinkCentre centre, LinkVector other) {
    if (!(fabs((centre.alongR ? radiusOf(other.x, other.y) : other.z) - centre.along) <= cuts.reach))
        return false;
    const float apart = fabs(azimuthOf(other.x, other.y) - centre.phi);
    return min(apart, 2.0f * PI_FLOAT - apart) <= cuts.phi;
}

/// NaN if the two coincide, and then no kink passes.
SHARED LinkVector linkDirection(LinkVector from, LinkVector to) {
    const float x = to.x - from.x;
    const float y = to.y - from.y;
    const float z = to.z - from.z;
    const float scale = 1.0f / sqrt(fma(x, x, fma(y, y, z * z)));
    const LinkVector direction = {x * scale, y * scale, z * scale};
    return direction;
}

SHARED float squaredKink(LinkVector in, LinkVector out) {
    const float x = out.x - in.x;
    const float y = out.y - in.y;
    const float z = out.z - in.z;
    return fma(x, x, fma(y, y, z * z));
}

SHARED float kinkBetween(LinkVector in, LinkVector out) {
    return sqrt(squaredKink(in, out));
}

/// The cells of one layer that can hold a hit's candidates. They lie in runs of consecutive cells: one for each bin
/// along the axis, or two where the window crosses φ = ±π.
typedef struct LinkWindow {
    uint firstBin;
    uint firstPhiBin;
    uint endPhiBin; ///< not above firstPhiBin if the window crosses the seam
    uint phiBins;
    uint runCount;
} LinkWindow;

SHARED LinkWindow linkWindow(LinkCuts cuts, LinkCentre centre, LayerBins layer, Bins phi, GLOBAL const float* edges) {
    LinkWindow window = {0, 0, phi.count, phi.count, layer.bins.count};
    // Both widths are padded past any rounding in isLinkCandidate. A layer binned along the other axis is searched
    // whole.
    if (layer.alongR == centre.alongR) {
        const float reach = cuts.reach + (fabs(centre.along) + cuts.reach) * 1e-6f;
        window.firstBin = findBin(layer.bins, edges, centre.along - reach);
        window.runCount = findBin(layer.bins, edges, centre.along + reach) + 1 - window.firstBin;
    }
    const float width = cuts.phi + 1e-5f;
    if (width > 3.0f)
        return window;
    const float from = centre.phi - width;
    const float to = centre.phi + width;
    const bool crosses = from < -PI_FLOAT || to >= PI_FLOAT;
    const uint first = findBin(phi, edges, from < -PI_FLOAT ? from + 2.0f * PI_FLOAT : from);
    const uint end = findBin(phi, edges, to >= PI_FLOAT ? to - 2.0f * PI_FLOAT : to) + 1;
    if (crosses && end >= first)
        return window;
    window.firstPhiBin = first;
    window.endPhiBin = end;
    window.runCount *= crosses ? 2 : 1;
    return window;
}

/// Rows of the grid's hits, from `first` up to but not including `end`.
typedef struct LinkRun {
    uint first;
    uint end;
} LinkRun;

/// The hits in one run of a window, given its layer's cell starts. Later runs hold later rows.
SHARED LinkRun linkRun(LinkWindow window, GLOBAL const uint* cellStarts, uint run) {
    const bool crosses = window.endPhiBin <= window.firstPhiBin;
    const uint cell = (window.firstBin + (crosses ? run / 2 : run)) * window.phiBins;
    const LinkRun rows = {cellStarts[cell + (crosses && run % 2 == 0 ? 0 : window.firstPhiBin)],
                          cellStarts[cell + (crosses && run % 2 == 1 ? window.phiBins : window.endPhiBin)]};
    return rows;
}

SHARED_END
