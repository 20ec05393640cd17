#include "compute/engine/results/table_scans.h"

#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"

#include <fmt/core.h>

#include <mutex>

namespace seedbed {
namespace {

template <class T>
std::vector<T> numbersAs(const Column& column) {
    std::vector<T> numbers(column.size());
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        if constexpr (std::is_integral_v<T>)
            numbers[row] = column.number(row) >= 0 ? std::min<double>(column.number(row), UINT32_MAX) : 0;
        else
            numbers[row] = column.number(row);
    }
    return numbers;
}

} // namespace

void scanNumbers(const StoredTable& table, const std::vector<std::string>& columns, const std::stop_token& stop,
                 const std::function<void(const Table&)>& use) {
    constexpr std::uint64_t rowsInRun = 32 * CsvRowIndex::rowsPerPage;
    for (const std::string& name : columns)
        if (std::ranges::count(table.names(), name) == 0)
            throw InputError({table.fileName()}, fmt::format("the table has lost its column {}", name), rewriteResult);
    std::mutex turn;
    parallelForRuns(table.rowCount(), rowsInRun, [&](std::size_t first, std::size_t end) {
        throwIfStopped(stop);
        const Table rows = table.read(first, end - first);
        Table numbers;
        for (const std::string& name : columns)
            numbers.set(name, rows[name].numbers());
        const std::scoped_lock lock(turn);
        use(numbers);
    });
}

EfficiencyCurves efficiencyCurves(const StoredTable& particles, const TruthCuts& cuts, const std::stop_token& stop) {
    EfficiencyCurves curves;
    scanNumbers(particles, {"pt", "eta", "charge", "vr", "layers", "found"}, stop, [&](const Table& numbers) {
        Table typed;
        for (const auto& [name, column] : numbers.columns())
            typed.set(name, name == "layers" || name == "found" ? Column(numbersAs<std::uint32_t>(column))
                                                                : Column(numbersAs<float>(column)));
        addCurves(curves, efficiencyCurves(typed, cuts));
    });
    return curves;
}

} // namespace seedbed
