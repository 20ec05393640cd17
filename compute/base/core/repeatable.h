// Random numbers and functions that give the same bits on every machine, which <random> and <cmath> do not promise.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace seedbed::repeatable {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

SinCos sinCos(double angle);
/// For a positive, finite value.
double log(double value);
/// For a value of size up to about 10.
double sinh(double value);

/// A SplitMix64 sequence that depends on its keys alone.
class Random {
public:
    Random(std::initializer_list<std::uint64_t> keys);

    /// Between the ends, and never on them.
    double uniform(double low = 0, double high = 1);
    std::uint32_t below(std::uint32_t count) { return (next() >> 32) * count >> 32; }
    double gaussian();

private:
    std::uint64_t next();

    std::uint64_t m_state = 0;
    double m_spareGaussian = 0;
    bool m_hasSpare = false;
};

} // namespace seedbed::repeatable
