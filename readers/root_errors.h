#pragma once

#include <stdexcept>
#include <string>

namespace seedbed::readers {

/// ROOT reports damage and goes on, so its first error is kept for requireNoError().
inline std::string firstError;

inline void requireNoError() {
    if (!firstError.empty())
        throw std::runtime_error(firstError);
}

} // namespace seedbed::readers
