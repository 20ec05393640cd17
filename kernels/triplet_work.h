// What the host and the triplet kernels tell each other.
#pragma once

#include "kernels/portable.h"

SHARED_BEGIN

/// Triplets wait to be weighed until there are so many.
#define WEIGHING_QUEUE 32

enum NumberKind { NumberAbsent, NumberReal, NumberInt32, NumberUInt32, NumberInt64, NumberUInt64 };

/// A column of a DeviceTable, by the words at which its planes start. They are the same one if it has 32 bits.
typedef struct NumberColumn {
    ulong low;
    ulong high;
    ulong kind; ///< a NumberKind
} NumberColumn;
SHARED_SIZE(NumberColumn, 24);

typedef struct TripletColumns {
    ulong x;
    ulong y;
    ulong z;
    NumberColumn varianceR;
    NumberColumn varianceZ;
} TripletColumns;
SHARED_SIZE(TripletColumns, 72);

typedef struct MiddleTask {
    uint row;
    uint event;
} MiddleTask;
SHARED_SIZE(MiddleTask, 8);

/// What one team can hold for the middle hit that it works on.
typedef struct TeamRoom {
    uint pairs; ///< on each side
    uint contenders;
} TeamRoom;
SHARED_SIZE(TeamRoom, 8);

/// A triplet that may be among its middle hit's heaviest.
typedef struct __attribute__((aligned(16))) Contender {
    float weight;
    uint bottom;
    uint top;
    uint sortedTop; ///< its place among the team's sorted top pairs
} Contender;
SHARED_SIZE(Contender, 16);

/// How far the search has come through a list of tasks.
typedef struct SearchProgress {
    uint tasks;
    uint taken;     ///< may pass `tasks`
    uint putOff;    ///< the tasks that found no room, and were listed for another round
    TeamRoom need;  ///< enough for all of those
    uint seeds;     ///< those that found no room too
    uint refusedAt; ///< where the first seeds that found no room would have gone; else all ones
} SearchProgress;
SHARED_SIZE(SearchProgress, 28);

SHARED_END
