#pragma once

#include <cstdint>
#include <string_view>

/// What a reader program writes to its standard output: the greeting, then frames, in the machine's byte order.
///
/// It is started as `PROGRAM MOST_ENTRIES [TREE]`, with the file as its standard input. An entry is a row of a Parquet
/// file or an entry of a tree. For each, a column has one value or a list of them.
namespace seedbed::column_stream {

/// Its number changes with every change to this file.
constexpr std::string_view greeting = "seedbed columns 2\n";

/// Each has the C++ type of its name. Flags are std::uint32_t, and a text is its bytes and a zero.
enum class ValueType : std::uint8_t { Int32, UInt32, Int64, UInt64, Float, Double, Flag, Text };

enum class FrameKind : std::uint32_t {
    Column,  ///< the next column: its ValueType, a byte that is 1 for lists, and its name
    Values,  ///< more values of a column
    Lengths, ///< a std::uint32_t for each of its next lists
    Missing, ///< the std::uint64_t positions, among all its values, of some that are missing
    LeftOut, ///< the name of a column whose type has no ValueType
    Refusal, ///< the cause, a zero byte, and the remedy; it ends the stream
    End
};

struct FrameHeader {
    FrameKind kind;
    std::uint32_t column; ///< counted from 0 in the order of the Column frames
    std::uint64_t bytes;  ///< that follow
};

} // namespace seedbed::column_stream
