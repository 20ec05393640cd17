#include "compute/base/primitives/numbers.h"

#include "compute/base/device/tuning.h"

namespace seedbed::primitives {

static_assert(static_cast<int>(ColumnType::Int32) == shared::NumberInt32 &&
              static_cast<int>(ColumnType::UInt64) == shared::NumberUInt64 &&
              static_cast<int>(ColumnType::Real) == shared::NumberReal &&
              static_cast<int>(ColumnType::Double) == shared::NumberDouble);

std::uint32_t numberType(ColumnType type) {
    return static_cast<std::uint32_t>(type <= ColumnType::Double ? type : ColumnType::UInt32);
}

KeyValue keyAt(const Column& column, std::size_t row) {
    if (column.isMissing(row))
        return {.missing = true};
    if (column.type() == ColumnType::Double)
        return {.rank = shared::rankOf(shared::NumberDouble, std::bit_cast<std::uint64_t>(column.number(row)))};
    const bool real = column.type() == ColumnType::Real;
    const std::uint64_t bits = real ? shared::as_uint(column.values<float>()[row]) : column.integer(row);
    return {.rank = shared::rankOf(numberType(column.type()), bits)};
}

shared::Planes planesOf(const DeviceColumn& column) {
    const std::uint64_t stride = column.table.stride();
    const std::uint64_t low = column.table.firstPlane(column.index) * stride;
    return {.low = low,
            .high = isWide(column.type()) ? low + stride : low,
            .marks = (column.table.firstPlane(column.index + 1) - 1) * stride,
            .type = numberType(column.type()),
            .hasMarks = column.field().mayBeMissing};
}

ColumnRange rangeOf(Stream& stream, const DeviceColumn& column, const Buffer<std::uint32_t>& kept) {
    const std::uint32_t rowCount = column.table.rowCount();
    const DeviceInfo& info = stream.info();
    const std::size_t groupSize = info.prefersSerialLoops() ? 1 : std::min<std::size_t>(stream.workGroup(), 256);
    const TallyTuning tuning = tuningFor(info).tally;
    const std::uint64_t share = std::max<std::uint64_t>(divideUp(rowCount, tuning.runs), 1);
    const auto runLength = static_cast<std::uint32_t>(roundUp(share, tuning.shortestRun));
    const auto runs = stream.allocate<ColumnRange>(divideUp(rowCount, runLength));
    const auto launch = [&](std::string_view kernel, const auto&... more) {
        stream.launch({"base/primitives/column_range.cl", kernel}, Shape::groups(runs.size(), groupSize),
                      column.table.words(), planesOf(column), kept, rowCount, runLength, runs, more...);
    };
    if (info.prefersSerialLoops())
        launch("findRangeSerial");
    else
        launch("findRangeGroups", LocalMemory{groupSize * sizeof(ColumnRange)});
    ColumnRange all;
    for (const ColumnRange& run : stream.download(runs))
        all = {std::min(all.least, run.least), std::max(all.greatest, run.greatest), all.odd | run.odd};
    return all;
}

} // namespace seedbed::primitives
