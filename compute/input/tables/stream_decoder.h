#pragma once

#include "compute/input/tables/entry_table.h"

#include <cstdio>

namespace seedbed {

/// Reads what a reader program writes (column_stream.h). Gives nothing if it breaks off or makes no sense. Throws
/// InputError if the reader refuses the file, is of another version, or sends more than the limit.
std::optional<EntryTable> decodeColumnStream(std::FILE* stream, const Place& place);

} // namespace seedbed
