#pragma once

#include "compute/input/dataset/dataset.h"
#include "tests/stress/dice.h"

namespace seedbed::test::stress {

/// Seeding takes a time that grows as the cube of a crowd, so it gets fewer hits, and some that lie on tracks.
enum class DataKind { ManyHits, Tracks };

/// The grid whose edges some hits are put on.
struct CellCounts {
    std::uint32_t bins = 1;
    std::uint32_t phiBins = 1;
};

/// A few events of barrels and discs. Layers and events may be empty, crowded, or of a size at which kernels change
/// their ways. Besides the coordinates there are `small` and `wide` (unsigned), `debt` (signed, 64 bits), `gappy`
/// (signed, with some missing), `energy` (real, of any size, or not finite), `tag` (text), and sometimes `var_z`.
Dataset randomDataset(Dice& dice, DataKind kind, CellCounts cells);

} // namespace seedbed::test::stress
