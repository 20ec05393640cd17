// The parsers' entry points, for libFuzzer and for the seeded test alike.
#pragma once

#include <span>
#include <string_view>

namespace seedbed::fuzz {

struct Target {
    std::string_view name; ///< also of its folder of seeds
    /// Throws Error to refuse the bytes. Any other exception is a fault, as when what was read breaks a promise. In the
    /// bytes, a form feed divides a file from the files beside it.
    void (*read)(std::string_view bytes);
};

std::span<const Target> targets();

} // namespace seedbed::fuzz
