#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace seedbed::bench {

/// A job whose inputs are already where it runs.
template <class T>
struct PrimitiveBaseline {
    std::function<void()> run;
    std::function<void()> wait;
    std::function<std::vector<T>()> result; ///< a sort's is its keys, then its values
};

PrimitiveBaseline<std::uint64_t> cubSum(const std::vector<std::uint32_t>& values);
PrimitiveBaseline<std::uint32_t> cubExclusiveScan(const std::vector<std::uint32_t>& values);
template <class Key>
PrimitiveBaseline<Key> cubSortPairs(const std::vector<Key>& keys, const std::vector<std::uint32_t>& values,
                                    unsigned bits);

} // namespace seedbed::bench
