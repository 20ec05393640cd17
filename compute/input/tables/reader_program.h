#pragma once

#include "compute/base/core/open_file.h"
#include "compute/input/tables/entry_table.h"

namespace seedbed {

/// A format that an optional program decodes, so that Seedbed neither needs its large library nor crashes with it.
struct ReaderProgram {
    std::string_view format;
    std::string_view mark; ///< that its files start with
    std::string_view name;
    std::string_view inPython; ///< what reads the format there
};

/// The reader of a file that starts with these bytes, or null.
const ReaderProgram* readerFor(std::string_view start);

/// Reads at least `mostEntries` entries, or all. Throws InputError, also if the program is not installed.
EntryTable runReader(const ReaderProgram& reader, const OpenFile& file, std::size_t mostEntries,
                     const std::string& tree);

} // namespace seedbed
