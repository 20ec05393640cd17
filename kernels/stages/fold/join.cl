#include "kernels/base/core/numbers.h"

// One work-item finds one row's partner: the place of its event and key among the partners', which rise. A row without
// one gets their count.
kernel void findPartners(global const uint* restrict words, Planes events, Planes keys, uint rowCount,
                         global const ulong* restrict partnerEvents, global const ulong* restrict partnerKeys,
                         uint partnerCount, global uint* restrict partners) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    const ulong event = readNumber(words, events, row).bits;
    const Number key = readNumber(words, keys, row);
    uint place = 0;
    for (uint end = partnerCount; place < end;) {
        const uint middle = place + (end - place) / 2;
        if (partnerEvents[middle] < event || (partnerEvents[middle] == event && partnerKeys[middle] < key.bits))
            place = middle + 1;
        else
            end = middle;
    }
    const bool found =
        !key.missing && place < partnerCount && partnerEvents[place] == event && partnerKeys[place] == key.bits;
    partners[row] = found ? place : partnerCount;
}
