#include "compute/base/core/files.h"
#include "compute/input/tables/csv_reader.h"
#include "compute/input/tables/csv_writer.h"
#include "tests/bench/bench.h"
#include "tests/bench/pandas_baseline.h"
#include "tests/support/csv_text.h"

#include <fmt/core.h>

#include <bit>

namespace seedbed::bench {
namespace {

std::uint64_t sumOfPositionBits(const Table& hits) {
    std::uint64_t sum = 0;
    for (const char* name : {"x", "y", "z"})
        for (const float value : hits[name].values<float>())
            sum += std::bit_cast<std::uint32_t>(value);
    return sum;
}

/// Both readers take one core, and infer every column's type. Ours also takes the file's checksum.
void benchmarkRead(Bench& bench) {
    const std::string file = scratchNameBeside(std::filesystem::temp_directory_path() / "seedbed").string() + ".csv";
    const Table& hits = bench.data()->fullest->hits;
    writeCsv(hits, file);
    Table table;
    const auto read = [&] { table = CsvFile(file).read([](const std::string&) { return ReadAs::Any; }).table; };
    Measurement line{.job = fmt::format("read a CSV of {} hits", hits.rowCount()), .ms = bench.timeMs(read, [] {}, 1)};
    line.equal = toCsv(table) == toCsv(hits);
    if (const auto pandas = runPandas("pandas_read.py", {file, bench.quick() ? "1" : "21"})) {
        line.baseline = "pandas.read_csv";
        line.baselineMs = pandas->ms;
        line.equal = line.equal && pandas->check == sumOfPositionBits(hits);
    }
    std::filesystem::remove(file);
    bench.report(line);
}

} // namespace

SEEDBED_BENCHMARK("read", benchmarkRead)

} // namespace seedbed::bench
