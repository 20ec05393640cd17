// Where each event lies in a Parquet file, so that Seedbed can ask for it in pieces.
#pragma once

#include "readers/arrow_status.h"
#include "readers/column_writer.h"

#include <arrow/array.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <algorithm>
#include <optional>

namespace seedbed::readers {

inline double decodedBytesOf(const parquet::RowGroupMetaData& group) {
    double bytes = 0;
    for (int column = 0; column < group.num_columns(); ++column) {
        const std::unique_ptr<parquet::ColumnChunkMetaData> chunk = group.ColumnChunk(column);
        constexpr int bytesOfText = 48;
        const bool isWide = chunk->type() == parquet::Type::INT64 || chunk->type() == parquet::Type::DOUBLE;
        bytes += chunk->num_values() * (chunk->type() == parquet::Type::BYTE_ARRAY ? bytesOfText : isWide ? 8 : 4);
    }
    return bytes;
}

/// Sends a row for each run of rows that have the same value.
class IndexSender {
public:
    explicit IndexSender(TableWriter& table)
        : m_first(table.addColumn("index.first", ValueType::UInt64, false)),
          m_count(table.addColumn("index.count", ValueType::UInt64, false)),
          m_bytes(table.addColumn("index.bytes", ValueType::Double, false)),
          m_value(table.addColumn("index.value", ValueType::UInt64, false)) {}

    void addRow(std::uint64_t value, double bytes) {
        if (value != m_run.value)
            flush();
        m_run = {m_run.first, m_run.count + 1, m_run.bytes + bytes, value};
    }

    void flush() {
        if (m_run.count == 0)
            return;
        m_first.add(m_run.first);
        m_count.add(m_run.count);
        m_bytes.add(m_run.bytes);
        m_value.add(m_run.value);
        m_run = {m_run.first + m_run.count};
    }

private:
    struct Run {
        std::uint64_t first = 0;
        std::uint64_t count = 0;
        double bytes = 0;
        std::uint64_t value = 0;
    };

    ColumnWriter &m_first, &m_count, &m_bytes, &m_value;
    Run m_run;
};

template <class... Typed>
std::uint64_t integerAt(const arrow::Array& array, std::int64_t row, const std::string& name) {
    std::optional<double> number;
    std::uint64_t integer = 0;
    const auto take = [&](const auto& typed) {
        number = typed.Value(row);
        integer = *number >= 0 && *number < 0x1p64 ? static_cast<std::uint64_t>(typed.Value(row)) : 0;
    };
    ((array.type_id() == Typed::TypeClass::type_id ? take(static_cast<const Typed&>(array)) : void()), ...);
    if (array.IsNull(row) || number != static_cast<double>(integer))
        throw Refusal{"column '" + name + "' has a value that is no event's number",
                      "It must be a whole number from 0 in every row"};
    return integer;
}

/// Without a name, each row is a run of its own.
inline void sendIndex(parquet::arrow::FileReader& file, const std::string& name, TableWriter& table) {
    const std::shared_ptr<parquet::FileMetaData> metadata = file.parquet_reader()->metadata();
    IndexSender index(table);
    for (std::int64_t group = 0, row = 0; group < metadata->num_row_groups(); ++group) {
        const std::int64_t rows = metadata->RowGroup(group)->num_rows();
        const double bytes = decodedBytesOf(*metadata->RowGroup(group)) / std::max<double>(rows, 1);
        if (name.empty()) {
            for (const std::int64_t end = row + rows; row < end; ++row)
                index.addRow(row, bytes);
            continue;
        }
        const auto batches =
            valueOf(file.GetRecordBatchReader({static_cast<int>(group)}, {metadata->schema()->ColumnIndex(name)}));
        while (const std::shared_ptr<arrow::RecordBatch> batch = valueOf(batches->Next())) {
            using namespace arrow;
            const std::shared_ptr<Array> values = batch->column(0);
            for (std::int64_t i = 0; i < values->length(); ++i)
                index.addRow(integerAt<UInt32Array, Int64Array, Int32Array, UInt64Array, Int16Array, UInt16Array,
                                       Int8Array, UInt8Array, DoubleArray, FloatArray>(*values, i, name),
                             bytes);
        }
    }
    index.flush();
}

} // namespace seedbed::readers
