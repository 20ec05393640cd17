// How the tiles of a look-back sort learn how often each digit occurs before them.
#pragma once

#include "kernels/base/primitives/look_back.h"

#define DIGIT_BITS 8
#define DIGITS (1 << DIGIT_BITS)
#define STATE_SHIFT 30
#define COUNT_MASK ((1U << STATE_SHIFT) - 1)

/// What the groups of one pass tell each other, in rows of DIGITS words that start as zeros.
typedef struct {
    volatile global uint* tickets;
    global uint* digitStarts;
    volatile global uint* statuses; ///< a row for each tile
} Board;

SHARED Board boardOf(global uint* boards, uint tiles, uint pass) {
    global uint* rows = boards + (size_t)pass * (2 + tiles) * DIGITS;
    const Board board = {rows, rows + DIGITS, rows + 2 * DIGITS};
    return board;
}

SHARED uint digitOf(WORD key, uint pass) {
    return (uint)(key >> (pass * DIGIT_BITS)) % DIGITS;
}

typedef struct {
    global const WORD* keys;
    global const uint* values; ///< null where positions stand in
    global WORD* keysOut;
    global uint* valuesOut;
    Board board;
    uint number;
    uint patience;
} Pass;

SHARED uint awaitStatus(Pass pass, uint tile, uint digit) {
#pragma unroll 1
    for (uint tries = 0; tries < pass.patience; ++tries) {
        const uint status = pass.board.statuses[tile * DIGITS + digit];
        if (status != TilePending)
            return status;
    }
    uint count = 0;
#pragma unroll 1
    for (uint i = 0; i < TILE_SIZE; ++i)
        count += digitOf(pass.keys[tile * TILE_SIZE + i], pass.number) == digit;
    return TileHasTotal << STATE_SHIFT | count;
}

/// How often the digit occurs in earlier tiles.
SHARED uint countBefore(Pass pass, uint tile, uint digit) {
    uint count = 0;
    while (tile > 0) {
        const uint status = awaitStatus(pass, --tile, digit);
        count += status & COUNT_MASK;
        if (status >> STATE_SHIFT == TileHasPrefix)
            break;
    }
    return count;
}
