#include "compute/input/edm4hep/edm4hep_cell_id.h"

#include "compute/base/core/text.h"

#include <charconv>
#include <cstdlib>
#include <vector>

namespace seedbed::edm4hep {
namespace {

std::vector<std::string_view> partsBetween(char separator, std::string_view text) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        parts.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::optional<int> bitCountIn(std::string_view text) {
    std::int8_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size() ? std::optional<int>(count) : std::nullopt;
}

} // namespace

std::int64_t BitField::of(std::uint64_t cellId) const {
    const std::uint64_t top = cellId << (64 - offset - width);
    return isSigned ? static_cast<std::int64_t>(top) >> (64 - width) : static_cast<std::int64_t>(top >> (64 - width));
}

std::optional<CellIdFields> parseCellIdEncoding(std::string_view text) {
    CellIdFields fields;
    int next = 0;
    for (const std::string_view field : partsBetween(',', text)) {
        const std::vector<std::string_view> parts = partsBetween(':', field);
        if (parts.size() != 2 && parts.size() != 3)
            return std::nullopt;
        const std::optional<int> offset = parts.size() == 3 ? bitCountIn(parts[1]) : next;
        const std::optional<int> width = bitCountIn(parts.back());
        if (!offset || !width || *offset < 0 || *width == 0 || *offset + std::abs(*width) > 64)
            return std::nullopt;
        fields[lowerCase(parts[0])] = {*offset, std::abs(*width), *width < 0};
        next = *offset + std::abs(*width);
    }
    return fields;
}

} // namespace seedbed::edm4hep
