// A work-group of one makes up for its size with vectors, and wants its hits laid out for them.
#pragma once

#include "kernels/stages/seeding/triplet_work.h"

#if GROUP_SIZE == 1
#define LANES VECTOR_WIDTH
#else
#define LANES 1
#endif

// A loop marked so, of whole LANES, should compile to vectors.
#if LANES > 1 && !defined(__SPIR__) // Oclgrind misreads the comparisons in a vectorised loop
#define BY_LANES _Pragma("clang loop vectorize_width(8) interleave_count(1) unroll(disable)")
#else
#define BY_LANES _Pragma("unroll 1")
#endif

SHARED uint inWholeLanes(uint count) {
    return (count + LANES - 1) / LANES * LANES;
}

// `polarHits` has room for `polarRoom` of them. For vectors it holds a plane for each field, and else whole hits.

SHARED PolarHit loadPolarHit(global const PolarHit* polarHits, size_t polarRoom, size_t row) {
    global const float* field = (global const float*)polarHits + row;
    if (LANES > 1)
        return (PolarHit){field[0], field[polarRoom], field[2 * polarRoom], field[3 * polarRoom]};
    return polarHits[row];
}

SHARED void storePolarHit(global PolarHit* polarHits, size_t polarRoom, size_t row, PolarHit hit) {
    global float* field = (global float*)polarHits + row;
    if (LANES > 1) {
        field[0] = hit.r;
        field[polarRoom] = hit.z;
        field[2 * polarRoom] = hit.phi;
        field[3 * polarRoom] = hit.turn;
    } else {
        polarHits[row] = hit;
    }
}
