// Where a track runs in a picture: in circular arcs from hit to hit, so that it meets each whatever the field's shape.
#pragma once

#include "kernels/stages/tracks/found_track.h"
#include "kernels/stages/tracks/helix.h"

SHARED_BEGIN

#define MOST_PIECES_IN_ARC 32

/// In the detector's coordinates.
typedef struct Point3 {
    float x;
    float y;
    float z;
} Point3;

typedef struct TrackRaster {
    Point3 across; ///< with the next, the directions in space of the picture's axes; not for r–z
    Point3 up;
    Beam beam;
    float left;
    float top;
    float pixelsAcross; ///< for each mm
    float pixelsDown;
    int width;
    int height;
    uint isRZ;
} TrackRaster;
SHARED_SIZE(TrackRaster, 60);

typedef struct RasterPoint {
    float across;
    float down;
} RasterPoint;

SHARED float reachAlong(Point3 direction, Point3 place) {
    return direction.x * place.x + direction.y * place.y + direction.z * place.z;
}

SHARED RasterPoint rasterPointOf(TrackRaster raster, Point3 place) {
    const float r = radiusOf(place.x - raster.beam.x, place.y - raster.beam.y);
    const float across = raster.isRZ ? place.z : reachAlong(raster.across, place);
    const float up = raster.isRZ ? r : reachAlong(raster.up, place);
    const RasterPoint point = {(across - raster.left) * raster.pixelsAcross, (raster.top - up) * raster.pixelsDown};
    return point;
}

/// The columns of a table of hits.
typedef struct HitPlaces {
    GLOBAL const float* x;
    GLOBAL const float* y;
    GLOBAL const float* z;
} HitPlaces;

SHARED Point3 placeOfRow(HitPlaces places, uint row) {
    const Point3 place = {places.x[row], places.y[row], places.z[row]};
    return place;
}

typedef struct TrackArc {
    Point3 from;
    Point3 to;
    float sine; ///< with the next, of half the angle through which it turns left
    float cosine;
} TrackArc;

/// A track that is already moving towards the beam at its first hit starts there.
SHARED Point3 startOfTrack(TrackPoint atFirstHit, Beam beam) {
    const float path = atMost(pathToClosest(atFirstHit, 0.0f, 0.0f), 0.0f);
    const TrackPoint perigee = alongHelix(atFirstHit, path, arcOf(path * curvatureAt(atFirstHit)));
    const Point3 place = {perigee.x + beam.x, perigee.y + beam.y, perigee.z};
    return place;
}

/// The arc that ends at this entry of the list of all tracks' hits. A track's first comes from its perigee.
SHARED TrackArc arcToEntry(FoundTrack track, Beam beam, HitPlaces places, GLOBAL const uint* hits, uint entry) {
    const Point3 from = entry == track.firstHit ? startOfTrack(track.start, beam) : placeOfRow(places, hits[entry - 1]);
    const Point3 to = placeOfRow(places, hits[entry]);
    const float chord = radiusOf(to.x - from.x, to.y - from.y);
    const float sine = atMost(atLeast(0.5f * chord * curvatureAt(track.start), -1.0f), 1.0f);
    const TrackArc arc = {from, to, sine, sqrt(1.0f - squared(sine))};
    return arc;
}

/// For a share from 0 to 1. Across the beam it is a rational Bézier curve, which is an exact circle.
SHARED Point3 placeOnArc(TrackArc arc, float share) {
    const float mixed = share * (1.0f - share);
    const float perWeight = 1.0f / (1.0f - 2.0f * mixed * (1.0f - arc.cosine));
    const float ahead = (squared(share) + mixed * arc.cosine) * perWeight;
    const float right = mixed * arc.sine * perWeight;
    const float dx = arc.to.x - arc.from.x;
    const float dy = arc.to.y - arc.from.y;
    const Point3 place = {arc.from.x + ahead * dx + right * dy, arc.from.y + ahead * dy - right * dx,
                          arc.from.z + share * (arc.to.z - arc.from.z)};
    return place;
}

/// So many straight pieces stay within a quarter of a pixel of the arc, unless the view is a close one.
SHARED int piecesInArc(TrackRaster raster, TrackArc arc) {
    const RasterPoint from = rasterPointOf(raster, arc.from);
    const RasterPoint to = rasterPointOf(raster, arc.to);
    const RasterPoint middle = rasterPointOf(raster, placeOnArc(arc, 0.5f));
    const float bulge =
        fabs(middle.across - 0.5f * (from.across + to.across)) + fabs(middle.down - 0.5f * (from.down + to.down));
    return (int)atMost(1.0f + 2.0f * sqrt(bulge), (float)MOST_PIECES_IN_ARC);
}

SHARED RasterPoint endOfPiece(TrackRaster raster, TrackArc arc, int piece, int pieces) {
    return rasterPointOf(raster, piece == pieces ? arc.to : placeOnArc(arc, (float)piece / (float)pieces));
}

SHARED_END
