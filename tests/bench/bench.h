#pragma once

#include "compute/base/device/device.h"
#include "compute/base/device/stream.h"
#include "compute/input/dataset/dataset.h"

#include <functional>

namespace seedbed::bench {

/// One job, beside its baseline and its floor, all from the same run and the same clock.
struct Measurement {
    std::string job;
    double ms = 0;
    std::string baseline; ///< empty if this machine has none
    double baselineMs = 0;
    double floorMs = 0; ///< the time to move its bytes once; 0 where bytes do not bound the job
    bool equal = false; ///< its result is the baseline's or the reference's, exactly
};

/// What a benchmark works with.
class Bench {
public:
    Bench(const Device& device, std::vector<std::string> inputs, bool quick);

    const Device& device() const { return m_device; }
    Stream& stream() { return m_stream; }
    /// Use tiny sizes: the run only shows that the benchmark works.
    bool quick() const { return m_quick; }
    /// The CUB baselines were built, and the device is NVIDIA's.
    bool hasCub() const;
    /// The inputs on the command line, or else example:silicon.
    const std::vector<std::string>& inputs() const { return m_inputs; }
    std::shared_ptr<const Dataset> data();

    /// The time of one `job`, as the median of several rounds of `launches` back to back, each ending with `wait`.
    double timeMs(const std::function<void()>& job, const std::function<void()>& wait, int launches = 20) const;
    /// The same, waiting for the stream.
    double timeMs(const std::function<void()>& job, int launches = 20);
    /// The time that a device copy takes to read and write so many bytes in all.
    double floorMs(std::uint64_t bytesMoved);

    void report(const Measurement& measurement);
    bool allEqual() const { return m_allEqual; }

private:
    const Device& m_device;
    Stream m_stream;
    std::vector<std::string> m_inputs;
    std::shared_ptr<const Dataset> m_data;
    bool m_quick;
    bool m_allEqual = true;
};

using Benchmark = void (*)(Bench&);
bool registerBenchmark(std::string_view name, Benchmark benchmark) noexcept;

} // namespace seedbed::bench

/// Makes a `void function(Bench&)` the benchmark that `seedbed-bench NAME` runs.
#define SEEDBED_BENCHMARK(name, function)                                                                              \
    static const bool function##Registered = seedbed::bench::registerBenchmark(name, function);
