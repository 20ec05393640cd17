// The look that every command's output shares.
#pragma once

#include "compute/input/dataset/dataset.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace seedbed {

using Json = nlohmann::ordered_json;

constexpr int summaryFormat = 1;

Json jsonHead(std::string_view command, std::span<const InputFile> inputs);
/// An object for each row. What is missing is null, and an infinity is text.
Json jsonOfRows(const Table& table);
/// A file's name need not be valid UTF-8, so bad bytes are replaced.
std::string jsonText(const Json& json);

constexpr const char* selfVerificationWarning =
    "The device is the reference, so verifying compares it only with itself. Choose another device to check.";
/// Says what `--verify` found on the device of this name.
std::string verifiedLine(bool same, std::string_view device);

} // namespace seedbed
