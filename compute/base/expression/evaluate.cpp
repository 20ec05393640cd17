#include "compute/base/expression/evaluate.h"

#include "compute/base/expression/program.h"

#include <bit>

namespace seedbed {
namespace {

constexpr std::uint32_t noFaultyRow = 0xffffffff;
constexpr std::size_t serialTileRows = 512;
constexpr std::size_t rowsPerItem = 4;
constexpr std::size_t interpreterGroup = 128;

struct Tiling {
    Kernel kernel{"base/expression/expression.cl", "evaluateRows"};
    std::size_t groupSize = 1;
    std::uint32_t tileRows = 1;
};

/// The tile shrinks until its registers fit in local memory.
Tiling chooseTiling(Stream& stream, std::size_t registerCount) {
    // Drivers keep a little local memory for themselves.
    const std::size_t bytes = stream.info().localBytes - stream.info().localBytes / 32;
    const std::size_t rows = std::bit_floor(std::max<std::size_t>(bytes / (registerCount * sizeof(std::uint64_t)), 1));
    Tiling tiling;
    if (stream.info().prefersSerialLoops() || rows < rowsPerItem) {
        tiling.tileRows = std::min(rows, serialTileRows);
        return tiling;
    }
    tiling.kernel.defines = "-DROWS_PER_ITEM=" + std::to_string(rowsPerItem);
    tiling.groupSize = std::min({rows / rowsPerItem, interpreterGroup, stream.maxWorkGroup(tiling.kernel)});
    tiling.tileRows = tiling.groupSize * rowsPerItem;
    return tiling;
}

/// The code, with each column's number replaced by the word at which its plane starts.
std::vector<shared::Instruction> addressed(std::vector<shared::Instruction> code, const DeviceTable& from,
                                           const DeviceTable& to) {
    for (shared::Instruction& instruction : code) {
        const std::uint32_t opcode = instruction.opcode;
        const bool stores = opcode >= shared::OpStore && opcode <= shared::OpStoreMarks;
        if (!stores && !expression::isLoad(opcode))
            continue;
        const DeviceTable& table = stores ? to : from;
        const std::size_t column = instruction.immediate;
        const bool marks = opcode == shared::OpLoadMarks || opcode == shared::OpStoreMarks;
        instruction.immediate = (marks ? table.firstPlane(column + 1) - 1 : table.firstPlane(column)) * table.stride();
    }
    return code;
}

} // namespace

Evaluated<Stream> evaluate(Stream& stream, const DeviceTable& table, std::span<const NamedExpression> columns,
                           const std::optional<Expression>& filter) {
    const expression::Program program = expression::link(table.schema(), columns, filter);
    const std::uint32_t rowCount = table.rowCount();
    Evaluated<Stream> result{{stream, program.outputs, rowCount},
                             stream.allocate<std::uint32_t>(filter ? rowCount : 0)};
    if (program.code.empty() || rowCount == 0)
        return result;
    const auto firstFault = stream.upload(std::vector(program.faults.empty() ? 0 : 1, noFaultyRow));
    const auto [kernel, groupSize, tileRows] = chooseTiling(stream, program.registerCount);
    stream.launch(kernel, Shape::groups(divideUp(rowCount, tileRows), groupSize),
                  stream.upload(addressed(program.code, table, result.columns)),
                  static_cast<std::uint32_t>(program.code.size()), stream.upload(program.lookUps), table.words(),
                  table.stride(), rowCount, result.columns.words(), result.columns.stride(), result.kept, firstFault,
                  tileRows, LocalMemory{sizeof(std::uint64_t) * program.registerCount * tileRows});
    for (const std::uint32_t row : stream.download(firstFault))
        if (row != noFaultyRow)
            expression::reportFault(program, download(stream, gather(stream, table, firstFault)), row);
    return result;
}

} // namespace seedbed
