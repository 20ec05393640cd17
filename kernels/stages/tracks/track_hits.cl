#include "kernels/base/core/binning.h"
#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/hits/hit_numbers.h"
#include "kernels/stages/tracks/layer_census.h"

SHARED InputHit inputHitAt(global const uint* words, InputHitColumns columns, Beam beam, uint row) {
    return (InputHit){as_float(words[columns.x + row]) - beam.x, as_float(words[columns.y + row]) - beam.y,
                      as_float(words[columns.z + row]),          numberAt(words, columns.varianceAround, row),
                      numberAt(words, columns.varianceR, row),   numberAt(words, columns.varianceZ, row)};
}

// One work-item enters one hit in its layer's census.
kernel void takeCensus(global const uint* restrict words, InputHitColumns columns, Beam beam,
                       global const uint* restrict segmentStarts, uint segmentCount, uint layerCount,
                       global const TrackLayer* restrict layers, global LayerCensus* census) {
    const uint row = itemIndex();
    if (row >= segmentStarts[segmentCount])
        return;
    const uint segment = findRun(segmentStarts, segmentCount, row);
    global const TrackLayer* layer = layers + segment % layerCount;
    const InputHit input = inputHitAt(words, columns, beam, row);
    const TrackHit hit = placedHit(input, layer);
    atomic_inc(&census[segment].hits[bandOf(layer, hit.along)]);
    // Hits without variances are all alike, so the first can speak for them.
    const bool hasVariances = columns.varianceAround.type != NO_SUCH_COLUMN ||
                              columns.varianceR.type != NO_SUCH_COLUMN || columns.varianceZ.type != NO_SUCH_COLUMN;
    if (hasVariances || row == segmentStarts[segment]) {
        atomic_max(&census[segment].varianceAround, as_uint(hit.varianceU));
        atomic_max(&census[segment].varianceAlong, as_uint(varianceAlongLayer(hit)));
    }
}

// One work-item completes one band.
kernel void completeCensus(uint segmentCount, uint layerCount, global const TrackLayer* restrict layers,
                           global LayerCensus* census) {
    const size_t segment = itemIndex() / CENSUS_BANDS;
    if (segment < segmentCount)
        completeBand(census + segment, layers + segment % layerCount, (int)(itemIndex() % CENSUS_BANDS));
}

// One work-item writes one hit.
kernel void writeTrackHits(global const uint* restrict words, InputHitColumns columns, Beam beam,
                           global const uint* restrict segmentStarts, uint segmentCount, uint layerCount,
                           global const TrackLayer* restrict layers, global const LayerCensus* restrict census,
                           global TrackHit* restrict hits) {
    const uint row = itemIndex();
    if (row >= segmentStarts[segmentCount])
        return;
    const uint segment = findRun(segmentStarts, segmentCount, row);
    const uint layer = segment % layerCount;
    hits[row] = trackHitOf(inputHitAt(words, columns, beam, row), hitId(words, columns.ids, row), layer, layers + layer,
                           census + segment);
}
