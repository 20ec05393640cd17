#pragma once

#include "compute/input/archives/input_file.h"

#include <filesystem>

namespace seedbed {

struct UnpackedFile {
    InputFile source; ///< as it is stored
    std::string bytes;
};

/// Reads a file or a member of an archive, and undoes any compression. Throws InputError if it is damaged or too large.
UnpackedFile readUnpacked(const std::filesystem::path& path);

} // namespace seedbed
