#include "compute/core/files.h"
#include "compute/io/csv_reader.h"
#include "compute/io/csv_writer.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace seedbed::bench {
namespace {

constexpr std::string_view readingScript = R"(
import pathlib, statistics, sys, timeit
try:
    import pandas
except ImportError:
    sys.exit()
path = pathlib.Path(sys.argv[0]).with_name("hits.csv")
seconds = timeit.repeat(lambda: pandas.read_csv(path), number=1, repeat=int(sys.argv[1]))
table = pandas.read_csv(path)
total = sum(table[name].to_numpy("float32").view("uint32").sum(dtype="uint64").item() for name in "xyz")
path.with_name("answer").write_text(f"{1000 * statistics.median(seconds)} {len(table)} {total}")
)";

struct PandasReading {
    double ms = 0;
    std::uint64_t rows = 0;
    std::uint64_t positionBits = 0;
};

/// Nothing if the system's Python lacks pandas.
std::optional<PandasReading> readWithPandas(const std::filesystem::path& folder, int rounds) {
    const std::string script = (folder / "read.py").string();
    writeFile(script, readingScript);
    const std::string count = std::to_string(rounds);
    const std::array<const char*, 4> arguments{"/usr/bin/python3", script.c_str(), count.c_str(), nullptr};
    pid_t child = 0;
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, const_cast<char* const*>(arguments.data()), environ) == 0)
        waitpid(child, nullptr, 0);
    PandasReading reading;
    return std::ifstream(folder / "answer") >> reading.ms >> reading.rows >> reading.positionBits
               ? std::optional(reading)
               : std::nullopt;
}

std::uint64_t sumOfPositionBits(const Table& hits) {
    std::uint64_t sum = 0;
    for (const char* name : {"x", "y", "z"})
        for (const float value : hits[name].values<float>())
            sum += std::bit_cast<std::uint32_t>(value);
    return sum;
}

/// Both readers take one core, and infer every column's type. Ours also takes the file's checksum.
void benchmarkRead(Bench& bench) {
    const std::filesystem::path folder = scratchNameBeside(std::filesystem::temp_directory_path() / "seedbed");
    std::filesystem::create_directory(folder);
    const Table& hits = bench.data()->fullest->hits;
    writeCsv(hits, folder / "hits.csv");
    Table table;
    const auto read = [&] {
        table = CsvFile(folder / "hits.csv").read([](const std::string&) { return ReadAs::Any; }).table;
    };
    Measurement line{.job = fmt::format("read a CSV of {} hits", hits.rowCount()), .ms = bench.timeMs(read, [] {}, 1)};
    line.equal = toCsv(table) == toCsv(hits);
    if (const std::optional<PandasReading> pandas = readWithPandas(folder, bench.quick() ? 1 : 21)) {
        line.baseline = "pandas.read_csv";
        line.baselineMs = pandas->ms;
        line.equal = line.equal && pandas->rows == table.rowCount() && pandas->positionBits == sumOfPositionBits(hits);
    }
    std::filesystem::remove_all(folder);
    bench.report(line);
}

} // namespace

SEEDBED_BENCHMARK("read", benchmarkRead)

} // namespace seedbed::bench
