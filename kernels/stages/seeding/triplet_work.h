// What the host and the triplet kernels tell each other.
#pragma once

#include "kernels/base/core/numbers.h"
#include "kernels/stages/seeding/triplet_weight.h"

SHARED_BEGIN

/// A work-group weighs so many triplets, and then drops those that have lost.
#define WEIGHED_AT_ONCE 32

/// A CPU tries so many hits or pairs at once, and may go that far past the end of a list.
#define VECTOR_WIDTH 8

/// The words that a sorted top pair takes: one for each of its fields, and one so that vector loads may overshoot.
#define SORTED_PAIR_WORDS 8

typedef struct TripletColumns {
    ulong x;
    ulong y;
    ulong z;
    Planes varianceR;
    Planes varianceZ;
} TripletColumns;
SHARED_SIZE(TripletColumns, 88);

SHARED float radiusAt(GLOBAL const uint* words, TripletColumns columns, Beam beam, uint row) {
    return radiusOf(as_float(words[columns.x + row]) - beam.x, as_float(words[columns.y + row]) - beam.y);
}

typedef struct MiddleTask {
    uint row;
    uint event;
} MiddleTask;
SHARED_SIZE(MiddleTask, 8);

/// A triplet that waits to be weighed. Its siblings, which have the same bottom pair, are listed beside it.
typedef struct __attribute__((aligned(16))) ListedTriplet {
    uint bottom;
    uint top;   ///< at first, its place among the sorted top pairs
    float topR; ///< this and the rest are filled in later
    float curvature;
    float d0;
    float penalty;
    TopsNeeded topsNeeded; ///< only under confirmation
} ListedTriplet;

/// One list holds a middle hit's top pairs until they are sorted, and its triplets after that.
typedef union GroupSlot {
    HitPair top;
    ListedTriplet triplet;
} GroupSlot;
SHARED_SIZE(GroupSlot, 32);

/// What one work-group can hold for the middle hit that it works on.
typedef struct GroupRoom {
    uint pairs;      ///< on each side; also the number of slots
    uint candidates; ///< the triplets that may yet be among its heaviest
} GroupRoom;
SHARED_SIZE(GroupRoom, 8);

/// Above the number of any task.
#define PAUSED 0x80000000u

/// How far the search has come through a list of tasks. Its buffer goes on with each event's numbers of pairs and of
/// triplets, in 64 bits, so that one wait for the device brings them all.
typedef struct SearchProgress {
    uint tasks;
    uint taken;     ///< may pass `tasks`; from PAUSED up once the launch is to end
    uint pausedAt;  ///< the first task that a pause left untaken; else all ones
    uint putOff;    ///< the tasks that found no room, and were listed for another round
    GroupRoom need; ///< enough for all of those
    uint seeds;     ///< those that found no room too
    uint refusedAt; ///< where the first seeds that found no room would have gone; else all ones
    uint lacksTurn; ///< whether some hit has none, so that this is not the usual case
    uint spare[23]; ///< keeps the totals out of the cache line that every task is taken from
} SearchProgress;
SHARED_SIZE(SearchProgress, 128);

SHARED_END
