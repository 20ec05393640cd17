// The look that every command's output shares.
#pragma once

#include "compute/core/machine.h"
#include "compute/io/dataset.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace seedbed {

using Json = nlohmann::ordered_json;

constexpr int summaryFormat = 1;

inline Json jsonHead(std::string_view command, std::span<const InputFile> inputs) {
    Json json{{"format", summaryFormat}, {"version", version()}, {"command", command}, {"inputs", Json::array()}};
    for (const InputFile& file : inputs)
        json["inputs"].push_back({{"path", file.path}, {"bytes", file.bytes}, {"checksum", file.checksum}});
    return json;
}

/// A file's name need not be valid UTF-8, so bad bytes are replaced.
inline std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

inline std::string labelled(std::string_view label, std::string_view value) {
    return fmt::format("{:<16}{}\n", label, value);
}

} // namespace seedbed
