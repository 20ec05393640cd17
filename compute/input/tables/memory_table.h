// Tables that a program hands over in place of files. Each has a path, so all that takes a file takes them too.
#pragma once

#include "compute/input/archives/input_file.h"
#include "compute/input/tables/entry_table.h"

#include <filesystem>

namespace seedbed {

/// As TableFile::format().
constexpr const char* memoryFormat = "table";

struct MemoryTable {
    /// Its path is "memory:CHECKSUM/NAME". So a path means the same values in any process and at any time, and a stored
    /// study cannot come to name another table.
    InputFile source;
    EntryTable entries;
};

/// The table can be opened by its path for as long as anyone holds the result. `name` stands for a file's name without
/// its ending. Throws InputError if the columns make no table.
std::shared_ptr<const MemoryTable> shareTable(std::string_view name, EntryTable entries);

/// Null if nobody holds it.
std::shared_ptr<const MemoryTable> findMemoryTable(const std::filesystem::path& path);
/// The same, but it throws InputError.
std::shared_ptr<const MemoryTable> memoryTableAt(const std::filesystem::path& path);

} // namespace seedbed
