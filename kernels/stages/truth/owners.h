// Whose a hit is, and whose a run of hits. Particles are numbered through a batch, in the order of its events.
//
// A hit's owners take one word: its only particle, NOBODY for noise, UNLABELLED if the data says nothing of it, or
// SEVERAL_OWNERS with the place of a list. A list rises, and ends with NOBODY.
#pragma once

#include "kernels/stages/seeding/seed.h"

SHARED_BEGIN

#define NOBODY 0x7ffffffeu
#define UNLABELLED 0x7fffffffu
#define SEVERAL_OWNERS 0x80000000u
#define HASH_SLOT_WORDS 3

/// Where the owners of one event's hits are, by hit id: in a plain array, or in a hash table whose slots hold the
/// owners and then the id's two words. Either has UNLABELLED wherever nothing was put.
typedef struct OwnerMap {
    ulong firstWord;
    ulong lowestId; ///< of a plain array
    uint hashSlots; ///< 0 for a plain array
    uint firstList; ///< the places of its lists count from here
} OwnerMap;
SHARED_SIZE(OwnerMap, 24);

/// The word that holds a hit's owners, or that would.
SHARED ulong ownerWordOf(OwnerMap map, GLOBAL const uint* words, ulong id) {
    if (map.hashSlots == 0)
        return map.firstWord + (id - map.lowestId);
    for (ulong slot = (id * 0x9e3779b97f4a7c15ul >> 32) * map.hashSlots >> 32;;) {
        const ulong word = map.firstWord + HASH_SLOT_WORDS * slot;
        if (words[word] == UNLABELLED || ((ulong)words[word + 2] << 32 | words[word + 1]) == id)
            return word;
        slot = slot + 1 == map.hashSlots ? 0 : slot + 1;
    }
}

SHARED uint ownersOfId(OwnerMap map, GLOBAL const uint* words, ulong id) {
    const uint owners = words[ownerWordOf(map, words, id)];
    return owners + (owners >= SEVERAL_OWNERS ? map.firstList : 0);
}

/// A labelled hit's lowest owner from `least` up, or NOBODY.
SHARED uint firstOwnerFrom(uint least, uint owners, GLOBAL const uint* lists) {
    if (owners < SEVERAL_OWNERS)
        return owners >= least ? owners : NOBODY;
    uint place = owners - SEVERAL_OWNERS;
    while (lists[place] < least)
        ++place;
    return lists[place];
}

typedef struct Match {
    uint particle; ///< the lowest that owns all the labelled hits; else NOBODY, or UNLABELLED if there are none
    uint kind;     ///< a MatchKind
} Match;

/// Matches any number of hits, which are rows of `owners`. They are true if one particle owns them all, and unknown if
/// one of them is unlabelled.
SHARED Match matchHits(GLOBAL const uint* hits, uint count, GLOBAL const uint* owners, GLOBAL const uint* lists) {
    uint particle = 0, tried, labelled;
    do { // each hit raises the candidate to an owner of its own, until none has to
        tried = particle;
        labelled = 0;
        for (uint i = 0; i < count; ++i) {
            if (owners[hits[i]] != UNLABELLED) {
                particle = firstOwnerFrom(particle, owners[hits[i]], lists);
                ++labelled;
            }
        }
    } while (particle != tried && particle != NOBODY);
    const uint ifLabelled = particle == NOBODY ? FakeMatch : TrueMatch;
    const Match match = {labelled == 0 ? UNLABELLED : particle, labelled < count ? (uint)UnknownMatch : ifLabelled};
    return match;
}

SHARED_END
