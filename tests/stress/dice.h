#pragma once

#include "kernels/base/core/random.h"

#include <initializer_list>

namespace seedbed::test::stress {

/// Random choices that depend on the seed alone, whatever the standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_seed(seed) {}

    std::uint64_t bits() { return shared::mixKey(m_seed, ++m_throws); }
    /// From 0 up to but not including `end`.
    std::uint32_t below(std::uint64_t end) { return static_cast<std::uint32_t>(bits() % end); }
    bool oneIn(std::uint32_t count) { return below(count) == 0; }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53; }

    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::uint64_t m_seed;
    std::uint64_t m_throws = 0;
};

} // namespace seedbed::test::stress
