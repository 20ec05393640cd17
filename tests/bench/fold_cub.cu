#include "tests/bench/cuda.cuh"
#include "tests/bench/fold_cub.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>

#include <algorithm>

namespace seedbed::bench {

struct CubGroupSum::Arrays {
    using Words = CudaArray<std::uint32_t>;

    Arrays(const std::vector<std::uint32_t>& hostKeys, const std::vector<std::uint32_t>& hostValues, int bits)
        : count(static_cast<int>(hostKeys.size())),
          keyBits(bits),
          keys(hostKeys),
          values(hostValues),
          sortedKeys(count),
          sortedValues(count),
          groupKeys(std::size_t{1} << bits),
          sums(groupKeys.size()),
          groupCount(1),
          scratch(std::max(sort(nullptr, 0), reduce(nullptr, 0))) {}

    // Without scratch memory, these only say how much they need.
    std::size_t sort(void* memory, std::size_t bytes) const {
        checkCuda(cub::DeviceRadixSort::SortPairs(memory, bytes, keys.data(), sortedKeys.data(), values.data(),
                                                  sortedValues.data(), count, 0, keyBits));
        return bytes;
    }
    std::size_t reduce(void* memory, std::size_t bytes) const {
        checkCuda(cub::DeviceReduce::ReduceByKey(memory, bytes, sortedKeys.data(), groupKeys.data(),
                                                 sortedValues.data(), sums.data(), groupCount.data(),
                                                 cuda::std::plus<>{}, count));
        return bytes;
    }

    int count;
    int keyBits;
    Words keys, values, sortedKeys, sortedValues, groupKeys, sums, groupCount;
    CudaArray<char> scratch;
};

CubGroupSum::CubGroupSum(const std::vector<std::uint32_t>& keys, const std::vector<std::uint32_t>& values, int keyBits)
    : m_arrays(std::make_unique<Arrays>(keys, values, keyBits)) {}

CubGroupSum::~CubGroupSum() = default;

void CubGroupSum::launch() {
    m_arrays->sort(m_arrays->scratch.data(), m_arrays->scratch.size());
    m_arrays->reduce(m_arrays->scratch.data(), m_arrays->scratch.size());
}

void CubGroupSum::wait() {
    checkCuda(cudaDeviceSynchronize());
}

KeySums CubGroupSum::result() const {
    KeySums found{m_arrays->groupKeys.download(), m_arrays->sums.download()};
    found.keys.resize(m_arrays->groupCount.download().front());
    found.sums.resize(found.keys.size());
    return found;
}

} // namespace seedbed::bench
