#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace seedbed::edm4hep {

struct BitField {
    int offset = 0;
    int width = 0;
    bool isSigned = false;

    std::int64_t of(std::uint64_t cellId) const;
};

using CellIdFields = std::map<std::string, BitField>;

/// DD4hep's description, such as "system:8,layer:4,x:32:-16": each field is name:[offset:]width, and a negative width
/// means signed. Names are put in lower case. Nothing if it is malformed.
std::optional<CellIdFields> parseCellIdEncoding(std::string_view text);

} // namespace seedbed::edm4hep
