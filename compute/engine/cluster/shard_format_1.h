#pragma once

#include "compute/engine/results/cbor.h"

namespace seedbed {

/// Gives the shard.cbor of format 1, in which everything went by position, the names of format 2.
Cbor migrateShardSums(Cbor sums);

} // namespace seedbed
