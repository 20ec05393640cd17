#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/engine/results/result_folder.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"
#include "compute/input/tables/csv_writer.h"
#include "compute/stages/fold/fold_stage.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace seedbed::bench {
namespace {

namespace fs = std::filesystem;

std::uint64_t residentBytes() {
    std::uint64_t size = 0;
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> size >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

/// The most that a job adds to the memory that the process has in use.
std::uint64_t peakAddedBytes(const std::function<void()>& job) {
    malloc_trim(0);
    const std::uint64_t before = residentBytes();
    std::uint64_t peak = before;
    std::jthread sampler([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); usleep(10'000))
            peak = std::max(peak, residentBytes());
    });
    job();
    sampler = {};
    return peak - before;
}

/// Folders of many events, which are links to a few of the input's, with a column cache of their own.
class EventFolders {
public:
    explicit EventFolders(const Dataset& data) : m_distinct(std::min<std::size_t>(data.events.size(), 4)) {
        fs::create_directory(m_root);
        for (std::size_t i = 0; i < m_distinct; ++i)
            writeCsv(data.event(i)->hits, m_root / std::to_string(i));
        sleep(2); // a file that has only just been written is not cached
        setenv("XDG_CACHE_HOME", (m_root / "cache").c_str(), 1);
    }
    EventFolders(const EventFolders&) = delete;
    EventFolders& operator=(const EventFolders&) = delete;
    ~EventFolders() {
        setenv("XDG_CACHE_HOME", m_usualCache.c_str(), 1);
        std::error_code ignored;
        fs::remove_all(m_root, ignored);
    }

    fs::path out() const { return m_root / "out"; }
    fs::path withEvents(std::size_t count) const {
        fs::path folder = m_root / fmt::format("{}-events", count);
        for (std::size_t i = fs::create_directory(folder) ? 0 : count; i < count; ++i)
            fs::create_symlink(m_root / std::to_string(i % m_distinct), folder / fmt::format("event{:09}-hits.csv", i));
        return folder;
    }

private:
    std::size_t m_distinct;
    fs::path m_root = scratchNameBeside(fs::temp_directory_path() / "seedbed");
    fs::path m_usualCache = cacheFolder().parent_path();
};

struct TimedGo {
    double ms = 0;
    std::uint64_t hostBytes = 0;
    Summary summary;
    std::string fold;
};

/// All that `seedbed fold --tables fold --out` does, from opening the input to the finished folder.
Summary goOnce(const Study& study, std::span<const DeviceInfo> infos, const fs::path& kernels, const fs::path& out) {
    const std::shared_ptr<const Dataset> data = loadDataset(study);
    DeviceOptions options = deviceOptions(study);
    options.cache = kernels;
    std::vector<std::string> warnings;
    const std::vector<Device> devices = openDevices(infos, options, warnings);
    return saveResult(run({jobs::fold, study, data, {0, data->events.size()}, {tables::fold}}, devices), out,
                      Overwrite::Yes);
}

class StreamBench {
public:
    explicit StreamBench(Bench& bench) : m_bench(bench), m_folders(*bench.data()) {}

    void againstOneWorker(std::string_view table, std::size_t events) {
        const TimedGo usual = go(studyOf(table, events));
        const TimedGo serial = go(studyOf(table, events).setText("run.streams", "1"), own(), 1);
        report(fmt::format("fold {} of {}", table, counted(events, "event")), usual, "one worker", serial);
        describe(serial);
        const std::string twice = std::to_string(2 * m_bench.device().workerCount());
        report("the same with twice the workers", go(studyOf(table, events).setText("run.streams", twice)), "the usual",
               usual);
        if (const std::vector<DeviceInfo> all = chooseDevices("all"); all.size() > 1)
            report("the same on all devices", go(studyOf(table, events), all), "one device", usual);
    }

    void againstATenth(std::size_t events) {
        const TimedGo whole = go(studyOf("hits", events).setText("run.memory", "1 GiB"));
        const TimedGo tenth = go(studyOf("hits", events / 10).setText("run.memory", "1 GiB"));
        m_bench.report({.job = fmt::format("fold hits of {} in 1 GiB", counted(events, "event")),
                        .ms = whole.ms,
                        .baseline = "a tenth, 10 times",
                        .baselineMs = 10 * tenth.ms,
                        .equal = whole.summary.events == 10 * tenth.summary.events});
        describe(whole);
        describe(tenth);
    }

    /// So many events that 32 bits cannot count their hits.
    void pastFourBillionHits() {
        const std::uint64_t hits = m_bench.data()->fullest->hits.rowCount();
        const RunRequest request = fromMemory("hits", (1ULL << 32) / hits + 10);
        const Stopwatch watch;
        const Result result = run(request, &m_bench.device());
        const std::uint64_t expected = hits * request.events.size();
        m_bench.report(
            {.job = fmt::format("count {} from memory", counted(expected, "hit")),
             .ms = watch.elapsedMs(),
             .equal = result.fold->rowCount() == expected && result.summary.metrics["hits"].count() == expected});
    }

    /// Long enough for the scheduler to time the slower devices.
    void longRunOnAllDevices() {
        std::vector<std::string> warnings;
        const std::vector<Device> all = openDevices(chooseDevices("all"), m_bench.device().options(), warnings);
        if (all.size() < 2)
            return;
        const RunRequest request = fromMemory("seeds", 12'000);
        const Result alone = run(request, all.data());
        const Result shared = run(request, all);
        m_bench.report({fmt::format("fold seeds of {} from memory, all", counted(request.events.size(), "event")),
                        shared.summary.timingsMs.at("total"), "one device", alone.summary.timingsMs.at("total"), 0,
                        !firstDifference(shared.fold->table, alone.fold->table)});
        for (const DeviceWork& work : shared.summary.devices)
            fmt::print("    {}: {}, {} timing probes, busy {:.0f} ms\n", work.name, counted(work.events, "event"),
                       std::ranges::count(work.timeline, BatchStatus::TimingProbe, &BatchSpan::status), work.busyMs);
    }

private:
    /// A fold of the input's fullest event, so many times over.
    RunRequest fromMemory(std::string_view table, std::size_t count) const {
        const auto data = std::make_shared<Dataset>(*m_bench.data());
        std::vector<Event> events(count, *data->fullest);
        for (std::size_t i = 0; i < count; ++i)
            events[i].number = i;
        holdEvents(*data, std::move(events));
        data->readMs = 0;
        return {jobs::fold, studyOf(table, 1), data, {0, count}};
    }

    Study studyOf(std::string_view table, std::size_t events) const {
        Study study;
        study.set(settings::inputPaths, {m_folders.withEvents(events).string()});
        study.setText("fold.table", table).setText("fold.by", table == "hits" ? "layer" : "row");
        return study.setText("fold.values",
                             table == "hits" ? R"x(["count()", "mean(r)"])x" : R"x(["count()", "mean(pt)"])x");
    }

    std::span<const DeviceInfo> own() const { return {&m_bench.device().info(), 1}; }
    TimedGo go(const Study& study) const { return go(study, own()); }

    /// The median of a few, after the first, which may fill the caches.
    TimedGo go(const Study& study, std::span<const DeviceInfo> devices, std::size_t count = 4) const {
        std::vector<TimedGo> rounds(m_bench.quick() ? 1 : count);
        for (TimedGo& round : rounds) {
            round.hostBytes = peakAddedBytes([&] {
                const Stopwatch watch;
                round.summary = goOnce(study, devices, m_bench.device().options().cache, m_folders.out());
                round.ms = watch.elapsedMs();
            });
            round.fold = readFile(m_folders.out() / "fold.csv");
        }
        std::ranges::sort(rounds.begin() + 1, rounds.end(), {}, &TimedGo::ms);
        return rounds[rounds.size() / 2];
    }

    void report(const std::string& job, const TimedGo& measured, const std::string& name, const TimedGo& baseline) {
        m_bench.report({job, measured.ms, name, baseline.ms, 0, measured.fold == baseline.fold});
        describe(measured);
    }

    static void describe(const TimedGo& go) {
        const Timings& ms = go.summary.timingsMs;
        std::vector<std::string> shares;
        shares.reserve(go.summary.devices.size());
        for (const DeviceWork& work : go.summary.devices)
            shares.push_back(fmt::format("{} in {} batches", work.events, work.batches));
        fmt::print(
            "    {:.0f} events/s ({}); peak {} more resident, {} on devices; busy {:.0f} ms, and over all workers read "
            "{:.0f}, compile {:.0f}, upload {:.0f}, grid {:.0f}, booklet {:.0f}, fold {:.0f}\n",
            1000 * go.summary.events / go.ms, joined(shares), bytesText(go.hostBytes),
            bytesText(go.summary.peakDeviceBytes), go.summary.devices[0].busyMs, msOf(ms, "read"), msOf(ms, "compile"),
            msOf(ms, "upload"), msOf(ms, "grid"), msOf(ms, "booklet"), msOf(ms, "fold"));
    }

    Bench& m_bench;
    EventFolders m_folders;
};

void benchmarkStream(Bench& bench) {
    const bool large = !bench.quick() && bench.device().info().kind != DeviceKind::Cpu;
    const std::size_t events = large ? 1000 : bench.quick() ? 10 : 100;
    StreamBench stream(bench);
    stream.againstOneWorker("hits", events);
    stream.againstATenth(events);
    stream.againstOneWorker("seeds", large ? events : events / 10);
}

/// Too long for a CPU.
void benchmarkLongRuns(Bench& bench) {
    if (bench.quick() || bench.device().info().kind == DeviceKind::Cpu)
        return;
    StreamBench stream(bench);
    stream.pastFourBillionHits();
    stream.longRunOnAllDevices();
}

} // namespace

SEEDBED_BENCHMARK("stream", benchmarkStream)
SEEDBED_BENCHMARK("long", benchmarkLongRuns)

} // namespace seedbed::bench
