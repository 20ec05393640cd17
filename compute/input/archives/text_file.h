#pragma once

#include "compute/input/archives/unpack.h"

#include <filesystem>

namespace seedbed {

struct TextFile {
    InputFile source; ///< as it lies on disk
    std::string text; ///< unpacked, without a byte-order mark
};

/// Reads text in UTF-8 or marked UTF-16, packed or not. Any other file gets an InputError that says what it is.
TextFile readTextFile(const std::filesystem::path& path);
TextFile decodeText(UnpackedFile file);

bool isUtf8(std::string_view text);

/// The start of a user's text in quotes, fit for a message.
std::string excerpt(std::string_view text);

} // namespace seedbed
