#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace seedbed::bench {

/// The keys that occur, rising, and the sum of each one's values.
struct KeySums {
    std::vector<std::uint32_t> keys;
    std::vector<std::uint32_t> sums;
};

/// Group-and-sum from CUB's device-wide calls: a radix sort over only the bits in use, then reduce-by-key.
class CubGroupSum {
public:
    CubGroupSum(const std::vector<std::uint32_t>& keys, const std::vector<std::uint32_t>& values, int keyBits);
    ~CubGroupSum();

    void launch();
    static void wait();
    KeySums result() const;

private:
    struct Arrays;
    std::unique_ptr<Arrays> m_arrays;
};

} // namespace seedbed::bench
