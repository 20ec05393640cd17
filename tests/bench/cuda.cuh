// What the CUB baselines share.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <vector>

namespace seedbed::bench {

inline void checkCuda(cudaError_t status) {
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
class CudaArray {
public:
    explicit CudaArray(std::size_t count) : m_count(count) { checkCuda(cudaMalloc(&m_data, count * sizeof(T))); }
    explicit CudaArray(const std::vector<T>& values) : CudaArray(values.size()) {
        checkCuda(cudaMemcpy(m_data, values.data(), m_count * sizeof(T), cudaMemcpyHostToDevice));
    }
    CudaArray(const CudaArray&) = delete;
    CudaArray& operator=(const CudaArray&) = delete;
    ~CudaArray() { cudaFree(m_data); }

    T* data() const { return m_data; }
    std::size_t size() const { return m_count; }
    std::vector<T> download() const {
        std::vector<T> values(m_count);
        checkCuda(cudaMemcpy(values.data(), m_data, m_count * sizeof(T), cudaMemcpyDeviceToHost));
        return values;
    }

private:
    T* m_data = nullptr;
    std::size_t m_count;
};

} // namespace seedbed::bench
