#pragma once

#include <cstdint>

namespace seedbed {

/// Where the module number lies in a geometry id. Since 2022 a byte of extra information follows it.
enum class ActsIdLayout { Plain, WithExtraByte };

struct ActsGeometryId {
    std::uint64_t bits = 0;

    std::uint32_t volume() const { return bits >> 56; }
    std::uint32_t layer() const { return bits >> 36 & 0xfff; }
    std::uint32_t module(ActsIdLayout layout) const {
        return (bits & 0xfffffff) >> (layout == ActsIdLayout::Plain ? 0 : 8);
    }
};

} // namespace seedbed
