// Formats that Seedbed does not read, so that a refusal can name them.
#pragma once

#include "compute/base/core/error.h"

#include <filesystem>
#include <optional>

namespace seedbed {

/// Says which format a file that starts with these bytes has, and what to do. Nothing for text, Parquet and ROOT.
std::optional<InputError> refusalOfBytes(std::string_view bytes, const Place& place);

/// The same for a file that was meant to hold a table, which JSON under another name does not. It reads only the
/// start of a file on disk, and nothing of any other.
std::optional<InputError> refusalOfFormat(const std::filesystem::path& path);

} // namespace seedbed
