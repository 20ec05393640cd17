#include "tests/bench/cuda.cuh"
#include "tests/bench/primitives_baseline.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <memory>

namespace seedbed::bench {
namespace {

template <class T, class From>
std::shared_ptr<CudaArray<T>> sharedArray(const From& from) {
    return std::make_shared<CudaArray<T>>(from);
}

/// `call` is a CUB algorithm, which first says how much scratch memory it needs.
template <class T, class Call, class Result>
PrimitiveBaseline<T> baselineOfCall(Call call, Result result) {
    std::size_t bytes = 0;
    checkCuda(call(nullptr, bytes));
    const auto scratch = sharedArray<char>(bytes);
    return {[=]() mutable { checkCuda(call(scratch->data(), bytes)); }, [] { checkCuda(cudaDeviceSynchronize()); },
            result};
}

} // namespace

PrimitiveBaseline<std::uint64_t> cubSum(const std::vector<std::uint32_t>& values) {
    const auto input = sharedArray<std::uint32_t>(values);
    const auto sum = sharedArray<std::uint64_t>(std::size_t{1});
    return baselineOfCall<std::uint64_t>(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceReduce::Sum(scratch, bytes, input->data(), sum->data(), static_cast<int>(input->size()));
        },
        [=] { return sum->download(); });
}

PrimitiveBaseline<std::uint32_t> cubExclusiveScan(const std::vector<std::uint32_t>& values) {
    const auto input = sharedArray<std::uint32_t>(values);
    const auto sums = sharedArray<std::uint32_t>(values.size());
    return baselineOfCall<std::uint32_t>(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, input->data(), sums->data(),
                                                 static_cast<int>(input->size()));
        },
        [=] { return sums->download(); });
}

template <class Key>
PrimitiveBaseline<Key> cubSortPairs(const std::vector<Key>& keys, const std::vector<std::uint32_t>& values,
                                    unsigned bits) {
    const auto keysIn = sharedArray<Key>(keys);
    const auto keysOut = sharedArray<Key>(keys.size());
    const auto valuesIn = sharedArray<std::uint32_t>(values);
    const auto valuesOut = sharedArray<std::uint32_t>(values.size());
    return baselineOfCall<Key>(
        [=](void* scratch, std::size_t& bytes) {
            return cub::DeviceRadixSort::SortPairs(scratch, bytes, keysIn->data(), keysOut->data(), valuesIn->data(),
                                                   valuesOut->data(), static_cast<int>(keysIn->size()), 0, bits);
        },
        [=] {
            std::vector<Key> both = keysOut->download();
            const std::vector<std::uint32_t> sortedValues = valuesOut->download();
            both.insert(both.end(), sortedValues.begin(), sortedValues.end());
            return both;
        });
}

template PrimitiveBaseline<std::uint32_t> cubSortPairs(const std::vector<std::uint32_t>&,
                                                       const std::vector<std::uint32_t>&, unsigned);
template PrimitiveBaseline<std::uint64_t> cubSortPairs(const std::vector<std::uint64_t>&,
                                                       const std::vector<std::uint32_t>&, unsigned);

} // namespace seedbed::bench
