// A tally in a GPU's global memory. The records start as zeros.
#include "kernels/base/primitives/tally_tile.h"

SHARED void tallyLimbs(global const uint* slots, global const uint* words, Tally tally, global const long* highs,
                       global long* records, TallyWindows windows, Piece piece) {
    const uint subgroup = 1U << windows.subgroupBits;
    const uint limbCount = (piece.end - piece.first) * tally.width;
    for (uint first = placeInSubgroup(windows); first < limbCount; first += subgroup * TALLY_ROWS_PER_ITEM) {
        uint slot[TALLY_ROWS_PER_ITEM];
        RawNumber number[TALLY_ROWS_PER_ITEM];
        FOR_OWN_ROWS (i) {
            const uint row = piece.first + (first + i * subgroup) / tally.width;
            slot[i] = row < piece.end ? slots[row] : NO_SLOT;
            number[i] = loadTallied(words, tally, min(row, piece.end - 1));
        }
        FOR_OWN_ROWS (i) {
            const uint limb = (first + i * subgroup) % tally.width;
            if (slot[i] < tally.slotCount)
                combineAtomically(tally, limb, records + (size_t)slot[i] * tally.width + limb,
                                  termOf(tally, number[i], slot[i], limb, highs));
        }
    }
}

// A subgroup tallies one piece straight into the records. Each window has `shares` work-groups in a row, so that it
// stays in the cache. Neighbouring work-items take the limbs of one row, so that its atomics travel as one transaction.
kernel void tallyGlobal(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                        global const uint* restrict words, Tally tally, global const long* restrict highs,
                        global long* restrict records, uint shares, global const ushort* restrict pieceStarts,
                        TallyWindows windows) {
    const Piece piece =
        pieceOf(pieceStarts, windows, groupIndex() / shares, subgroupIndex(windows, groupIndex() % shares), rowCount);
    SPECIALISED(tally, tallyLimbs(slots + firstSlotWord, words, tally, highs, records, windows, piece));
}
