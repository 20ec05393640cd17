#include "kernels/stages/track_picture/track_raster.h"

// One work-item draws the arc that ends at one hit of a track.
kernel void coverTracks(TrackRaster raster, global const float* table, ulong x, ulong y, ulong z, uint count,
                        global const FoundTrack* tracks, global const uint* hits, uint trackCount,
                        global const uint* strokeOfTrack, global const Stroke* strokes, global uint* covers) {
    const size_t entry = itemIndex();
    if (entry >= count)
        return;
    const uint track = trackOfEntry(tracks, trackCount, (uint)entry);
    const uint stroke = strokeOfTrack[track];
    if (stroke == NO_STROKE)
        return;
    const HitPlaces places = {table + x, table + y, table + z};
    coverArc(raster, arcToEntry(tracks[track], raster.beam, places, hits, (uint)entry), strokes[stroke].width,
             covers + (ulong)stroke * raster.width * raster.height);
}

kernel void coverHits(TrackRaster raster, global const float* table, ulong x, ulong y, ulong z, uint count, uint stroke,
                      global const Stroke* strokes, global uint* covers) {
    const HitPlaces places = {table + x, table + y, table + z};
    if (itemIndex() < count)
        coverDot(raster, placeOfRow(places, (uint)itemIndex()), strokes[stroke].width,
                 covers + (ulong)stroke * raster.width * raster.height);
}

kernel void colourCovers(global const Stroke* strokes, uint strokeCount, global const uint* covers, ulong pixelCount,
                         global uint* pixels) {
    if (itemIndex() < pixelCount)
        pixels[itemIndex()] = colourOfCover(strokes, strokeCount, covers, pixelCount, itemIndex());
}
