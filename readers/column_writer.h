#pragma once

#include "compute/input/tables/column_stream.h"

#include <cstdio>
#include <deque>
#include <functional>
#include <string>
#include <type_traits>

namespace seedbed::readers {

using column_stream::ValueType;

/// Why a file cannot be read, in the two parts of an InputError.
struct Refusal {
    std::string cause;
    std::string remedy;
};

struct Request {
    std::uint64_t mostEntries = 0;
    std::string tree; ///< empty if the user chose none
};

template <class T>
constexpr ValueType valueTypeOf() {
    if constexpr (std::is_same_v<T, bool>)
        return ValueType::Flag;
    else if constexpr (std::is_floating_point_v<T>)
        return sizeof(T) == 4 ? ValueType::Float : ValueType::Double;
    else if constexpr (std::is_signed_v<T>)
        return sizeof(T) <= 4 ? ValueType::Int32 : ValueType::Int64;
    else if constexpr (std::is_unsigned_v<T>)
        return sizeof(T) <= 4 ? ValueType::UInt32 : ValueType::UInt64;
    else
        return ValueType::Text;
}

/// Collects a column's values, and sends them whenever there are enough.
class ColumnWriter {
public:
    ColumnWriter(std::FILE* stream, std::uint32_t index) : m_stream(stream), m_index(index) {}

    template <class T>
    void add(const T& value) {
        if constexpr (valueTypeOf<T>() == ValueType::Text) {
            const std::string_view text(value);
            m_values.append(text.substr(0, text.find('\0'))).push_back('\0');
        } else if constexpr (sizeof(T) < 4) {
            append(m_values, static_cast<std::int32_t>(+value));
        } else {
            append(m_values, value);
        }
        ++m_count;
        flushIfFull();
    }

    /// Marks the value that comes next, which must still be added.
    void markMissing() { append(m_missing, m_count); }

    void addLength(std::uint32_t length) {
        append(m_lengths, length);
        flushIfFull();
    }

    void flush();

private:
    template <class T>
    static void append(std::string& bytes, T value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }

    void flushIfFull() {
        if (m_values.size() + m_lengths.size() >= 1 << 16)
            flush();
    }

    std::FILE* m_stream;
    std::uint32_t m_index;
    std::uint64_t m_count = 0;
    std::string m_values;
    std::string m_lengths;
    std::string m_missing;
};

class TableWriter {
public:
    explicit TableWriter(std::FILE* stream) : m_stream(stream) {}

    ColumnWriter& addColumn(const std::string& name, ValueType type, bool isList);
    void leaveOut(const std::string& name);
    void finish();

private:
    std::FILE* m_stream;
    std::deque<ColumnWriter> m_columns;
};

/// A reader's `main`. `read` sends the table on the standard input, or throws a Refusal. Any other exception is taken
/// to mean that the file, of this format, is damaged.
int serve(int argc, char** argv, const std::string& format,
          const std::function<void(const Request&, TableWriter&)>& read);

} // namespace seedbed::readers
