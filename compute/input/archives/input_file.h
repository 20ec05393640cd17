#pragma once

#include <cstdint>
#include <string>

namespace seedbed {

/// A file that was read, as it is stored.
struct InputFile {
    std::string path;
    std::uint64_t bytes = 0;
    std::string checksum;
};

} // namespace seedbed
