#pragma once

#include <cstddef>

namespace seedbed {

/// What the drivers' compilers have done for this process. A program that the cache holds is not counted.
struct Compilations {
    std::size_t begun = 0;
    std::size_t ended = 0;
};

/// Any thread may ask.
Compilations compilationsSoFar();

} // namespace seedbed
