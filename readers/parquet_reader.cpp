// In place of a tree's name, this reader takes what to send:
//
//     nothing                 all rows
//     rows FIRST END …        those of these rising ranges
//     index [COLUMN]          a row for each run of rows that agree in a column of whole numbers, or else for each row:
//                             `index.first`, `index.count`, `index.bytes` once decoded, and the `index.value`
#include "readers/arrow_status.h"
#include "readers/column_writer.h"
#include "readers/parquet_index.h"

#include <arrow/array.h>
#include <arrow/extension_type.h>
#include <arrow/io/file.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/util/float16.h>
#include <arrow/visit_array_inline.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <sstream>

namespace seedbed::readers {
namespace {

/// Sends batches of rows. A struct's fields are columns of their own, inside a list or around one.
class BatchSender {
public:
    explicit BatchSender(TableWriter& table) : m_table(table) {}

    void send(const arrow::RecordBatch& batch) {
        std::set<std::string> names;
        for (int i = 0; i < batch.num_columns(); ++i) {
            const std::string& name = batch.column_name(i);
            if (!names.insert(name).second)
                throw Refusal{"two columns are named '" + name + "'", "Rename or remove one"};
            if (!name.starts_with("__index_level_")) // the unnamed index of pandas
                send(*batch.column(i), {name});
        }
    }

    struct Target {
        std::string name;
        const std::vector<std::uint32_t>* lengths = nullptr; ///< of the lists that the values are in
    };

    /// Arrow calls this with the array's own class.
    template <class Typed>
    arrow::Status Visit(const Typed& array, const Target& target) { // NOLINT(readability-identifier-naming)
        using Type = arrow::Type;
        constexpr Type::type type = Typed::TypeClass::type_id;
        if constexpr (type == Type::HALF_FLOAT)
            sendValues(array, target,
                       [&](std::int64_t i) { return arrow::util::Float16::FromBits(array.Value(i)).ToFloat(); });
        else if constexpr (type == Type::BOOL || arrow::is_numeric(type) || arrow::is_string(type) ||
                           type == Type::STRING_VIEW)
            sendValues(array, target, [&](std::int64_t i) { return array.GetView(i); });
        else if constexpr (type == Type::DICTIONARY)
            sendCategories(array, target);
        else if constexpr (type == Type::EXTENSION)
            send(*array.storage(), target);
        else if constexpr (type == Type::STRUCT)
            sendFields(array, target);
        else if constexpr (arrow::is_list(type))
            sendLists(array, target);
        else
            leaveOut(target);
        return arrow::Status::OK();
    }

private:
    void send(const arrow::Array& array, const Target& target) {
        require(arrow::VisitArrayInline(array, this, target));
    }

    template <class ValueAt>
    void sendValues(const arrow::Array& array, const Target& target, const ValueAt& valueAt) {
        using Value = decltype(valueAt(0));
        ColumnWriter*& column = m_columns[target.name];
        if (!column)
            column = &m_table.addColumn(target.name, valueTypeOf<Value>(), target.lengths != nullptr);
        for (std::size_t i = 0; target.lengths && i < target.lengths->size(); ++i)
            column->addLength((*target.lengths)[i]);
        for (std::int64_t i = 0; i < array.length(); ++i) {
            const bool isMissing = array.IsNull(i);
            if (isMissing)
                column->markMissing();
            column->add(isMissing ? Value() : valueAt(i));
        }
    }

    /// Parquet gives back only texts as categories.
    void sendCategories(const arrow::DictionaryArray& array, const Target& target) {
        const auto sendAs = [&](const auto& texts) {
            sendValues(array, target, [&](std::int64_t i) { return texts.GetView(array.GetValueIndex(i)); });
        };
        if (array.dictionary()->type_id() == arrow::Type::STRING)
            sendAs(static_cast<const arrow::StringArray&>(*array.dictionary()));
        else if (array.dictionary()->type_id() == arrow::Type::LARGE_STRING)
            sendAs(static_cast<const arrow::LargeStringArray&>(*array.dictionary()));
        else
            leaveOut(target);
    }

    void sendFields(const arrow::StructArray& array, const Target& target) {
        const arrow::ArrayVector fields = valueOf(array.Flatten(arrow::system_memory_pool()));
        for (int i = 0; i < array.num_fields(); ++i)
            send(*fields[i], {target.name + '.' + array.type()->field(i)->name(), target.lengths});
    }

    template <class Typed>
    void sendLists(const Typed& lists, const Target& target) {
        if (target.lengths)
            return holdsHitIds(lists, target) ? sendAsText(lists, target) : leaveOut(target);
        std::vector<std::uint32_t> lengths(lists.length());
        for (std::int64_t i = 0; i < lists.length(); ++i)
            lengths[i] = lists.IsNull(i) ? 0 : lists.value_length(i);
        send(*valueOf(lists.Flatten(arrow::system_memory_pool())), {target.name, &lengths});
    }

    /// ACTS and ColliderML give each event a list of tracks, and each track a list of hits.
    static bool holdsHitIds(const auto& lists, const Target& target) {
        return (target.name.ends_with("hit_ids") || target.name.ends_with("measurement_ids")) &&
               arrow::is_integer(lists.value_type()->id());
    }

    /// Each list as ACTS's CSV has it: "[3,17,42,]".
    void sendAsText(const auto& lists, const Target& target) {
        sendValues(lists, target, [&](std::int64_t i) {
            std::string text = "[";
            for (std::int64_t item = lists.value_offset(i); item < lists.value_offset(i) + lists.value_length(i);
                 ++item)
                text += valueOf(lists.values()->GetScalar(item))->ToString() + ',';
            return text + ']';
        });
    }

    void leaveOut(const Target& target) {
        if (m_columns.try_emplace(target.name).second)
            m_table.leaveOut(target.name);
    }

    TableWriter& m_table;
    std::map<std::string, ColumnWriter*> m_columns;
};

/// A row may be one hit or a whole event, so a batch is sized by its values.
std::int64_t rowsInBatch(const parquet::FileMetaData& file) {
    double values = 1;
    for (int group = 0; group < file.num_row_groups(); ++group) {
        const std::unique_ptr<parquet::RowGroupMetaData> rows = file.RowGroup(group);
        for (int column = 0; column < rows->num_columns(); ++column)
            values += rows->ColumnChunk(column)->num_values();
    }
    constexpr double valuesInBatch = 1 << 20;
    return std::clamp(valuesInBatch * file.num_rows() / values, 1.0, 65536.0);
}

std::unique_ptr<parquet::arrow::FileReader> openParquet(std::uint64_t mostRows) {
    // Arrow's own allocator and threads reserve more address space than a batch job may have.
    arrow::MemoryPool* pool = arrow::system_memory_pool();
    parquet::ReaderProperties properties(pool);
    properties.set_page_checksum_verification(true);
    properties.enable_buffered_stream(); // or each column of a row group would be held whole
    parquet::arrow::FileReaderBuilder builder;
    require(builder.Open(valueOf(arrow::io::ReadableFile::Open(STDIN_FILENO, pool)), properties));
    parquet::ArrowReaderProperties decoding(false);
    decoding.set_pre_buffer(false);
    decoding.set_batch_size(std::clamp<std::uint64_t>(mostRows, 1, rowsInBatch(*builder.raw_reader()->metadata())));
    return valueOf(builder.memory_pool(pool)->properties(decoding)->Build());
}

struct RowRange {
    std::int64_t first = 0;
    std::int64_t end = 0;
};

/// Row groups outside the ranges are never read. Within one, Parquet allows no jumps.
void sendRows(parquet::arrow::FileReader& file, std::span<const RowRange> ranges, TableWriter& table) {
    BatchSender sender(table);
    std::shared_ptr<arrow::Schema> schema;
    require(file.GetSchema(&schema));
    sender.send(*valueOf(arrow::RecordBatch::MakeEmpty(schema, arrow::system_memory_pool())));
    std::int64_t groupEnd = 0;
    for (int group = 0; group < file.num_row_groups() && !ranges.empty(); ++group) {
        std::int64_t row = groupEnd;
        groupEnd += file.parquet_reader()->metadata()->RowGroup(group)->num_rows();
        if (ranges.front().first >= groupEnd)
            continue;
        const std::unique_ptr<arrow::RecordBatchReader> batches = valueOf(file.GetRecordBatchReader({group}));
        while (!ranges.empty() && ranges.front().first < groupEnd && row < groupEnd) {
            const std::shared_ptr<arrow::RecordBatch> batch = valueOf(batches->Next());
            if (!batch)
                throw std::runtime_error("a row group ends early");
            const std::int64_t end = row + batch->num_rows();
            if (ranges.front().first < end)
                require(batch->ValidateFull());
            for (; !ranges.empty() && ranges.front().first < end; ranges = ranges.subspan(1)) {
                const std::int64_t first = std::max(ranges.front().first, row);
                sender.send(*batch->Slice(first - row, std::min(ranges.front().end, end) - first));
                if (ranges.front().end > end)
                    break;
            }
            row = end;
        }
    }
}

void readParquet(const Request& request, TableWriter& table) {
    const std::unique_ptr<parquet::arrow::FileReader> file = openParquet(request.mostEntries);
    std::istringstream words(request.tree);
    std::string selection, column;
    words >> selection;
    if (selection == "index") {
        words.ignore();
        std::getline(words, column);
        return sendIndex(*file, column, table);
    }
    std::vector<RowRange> ranges;
    for (RowRange range; words >> range.first >> range.end;)
        ranges.push_back(range);
    if (selection != "rows" && request.mostEntries > 0)
        ranges = {{0, static_cast<std::int64_t>(std::min<std::uint64_t>(request.mostEntries, INT64_MAX))}};
    sendRows(*file, ranges, table);
}

} // namespace
} // namespace seedbed::readers

int main(int argc, char** argv) {
    return seedbed::readers::serve(argc, argv, "Parquet", seedbed::readers::readParquet);
}
