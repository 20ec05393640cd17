#include "tests/bench/bench.h"

#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"

#include <fmt/core.h>

namespace seedbed::bench {

Bench::Bench(const Device& device, std::vector<std::string> inputs, bool quick)
    : m_device(device), m_stream(device), m_inputs(std::move(inputs)), m_quick(quick) {
    fmt::print("{}\n{:<44} {:>9}  {:<16} {:>9} {:>8} {:>9} {:>7}  {}\n", device.info().name, "job", "ms", "baseline",
               "ms", "speed-up", "floor ms", "× floor", "equal");
}

bool Bench::hasCub() const {
#ifdef SEEDBED_CUB
    return m_device.info().hasPtx;
#else
    return false;
#endif
}

std::shared_ptr<const Dataset> Bench::data() {
    if (!m_data)
        m_data = loadDataset(Study().set(settings::inputPaths, m_inputs));
    return m_data;
}

double Bench::timeMs(const std::function<void()>& job, const std::function<void()>& wait, int launches) const {
    job(); // compiles, and fills the buffer pool
    wait();
    std::vector<double> rounds(m_quick ? 1 : (launches == 1 ? 21 : 5));
    for (double& round : rounds) {
        const Stopwatch watch;
        for (int i = 0; i < launches; ++i)
            job();
        wait();
        round = watch.elapsedMs() / launches;
    }
    std::ranges::sort(rounds);
    return rounds[rounds.size() / 2];
}

double Bench::timeMs(const std::function<void()>& job, int launches) {
    return timeMs(job, [this] { m_stream.finish(); }, launches);
}

double Bench::floorMs(std::uint64_t bytesMoved) {
    const std::size_t words = divideUp(bytesMoved, 8);
    const auto from = m_stream.allocate<std::uint32_t>(words);
    const auto to = m_stream.allocate<std::uint32_t>(words);
    m_stream.fill(from, 0x5eedbed1);
    return timeMs([&] { m_stream.copy(from, 0, to, 0, words); });
}

void Bench::report(const Measurement& measurement) {
    const auto& [job, ms, baseline, baselineMs, floor, equal] = measurement;
    const auto time = [](double value) { return value > 0 ? fmt::format("{:.3f}", value) : "-"; };
    const auto ratio = [](double value) { return value > 0 ? fmt::format("{:.2f}", value) : "-"; };
    fmt::print("{:<44} {:>9}  {:<16} {:>9} {:>8} {:>9} {:>7}  {}\n", job, time(ms), baseline.empty() ? "-" : baseline,
               time(baselineMs), ratio(baselineMs / ms), time(floor), ratio(floor > 0 ? ms / floor : 0),
               equal ? "yes" : "NO");
    std::fflush(stdout);
    m_allEqual = m_allEqual && equal;
}

} // namespace seedbed::bench
