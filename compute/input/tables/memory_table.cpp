#include "compute/input/tables/memory_table.h"

#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/paths.h"
#include "compute/input/archives/text_file.h"
#include "compute/input/tables/table_file.h"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <numeric>

namespace seedbed {
namespace {

constexpr std::size_t checksumDigitsInPath = 12;

struct SharedTables {
    std::mutex mutex;
    std::map<std::filesystem::path, std::weak_ptr<const MemoryTable>> byPath;
};

SharedTables& sharedTables() {
    static SharedTables tables;
    return tables;
}

void requireOneTable(const EntryTable& entries, const Place& place) {
    headerWith(mapped(entries.columns, &EntryTable::Part::name), place); // refuses two of one name
    for (const EntryTable::Part& column : entries.columns) {
        const EntryTable::Part& first = entries.columns.front();
        if (column.entryCount() != first.entryCount())
            throw InputError(place,
                             fmt::format("column {} has {}, and column {} has {}", excerpt(column.name),
                                         counted(column.entryCount(), "row"), excerpt(first.name),
                                         withCommas(first.entryCount())),
                             "Give columns of one length");
        if (column.lengths &&
            std::accumulate(column.lengths->begin(), column.lengths->end(), std::size_t{0}) != column.values.size())
            throw InputError(place, fmt::format("the lists of column {} do not add up", excerpt(column.name)),
                             "Give lengths whose sum is the number of values");
    }
}

InputFile describeTable(std::string_view name, const EntryTable& entries) {
    InputFile source;
    source.checksum = checksum([&](const ByteSink& sink) {
        const auto add = [&](const auto& values) {
            const std::span bytes = std::as_bytes(std::span(values));
            sink(fmt::format("{}\n", bytes.size()));
            sink({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
            source.bytes += bytes.size();
        };
        for (const auto& [title, values, lengths] : entries.columns) {
            add(title);
            sink(fmt::format("{} {}\n", static_cast<int>(values.type()), lengths.has_value()));
            values.visit(add);
            add(values.missingMarks());
            if (lengths)
                add(*lengths);
            if (values.dictionary())
                std::ranges::for_each(*values.dictionary(), add);
        }
    });
    source.path = fmt::format("{}{}/{}", memoryPrefix, source.checksum.substr(0, checksumDigitsInPath), name);
    return source;
}

} // namespace

std::shared_ptr<const MemoryTable> shareTable(std::string_view name, EntryTable entries) {
    if (name.empty() || name.find_first_of("/.") != std::string_view::npos)
        throw InputError(fmt::format("A table cannot be named {}", excerpt(name)),
                         "Give a name such as hits, without an ending or a folder");
    InputFile source = describeTable(name, entries);
    requireOneTable(entries, {source.path});

    SharedTables& tables = sharedTables();
    const std::scoped_lock lock(tables.mutex);
    std::erase_if(tables.byPath, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const MemoryTable>& known = tables.byPath[source.path];
    std::shared_ptr<const MemoryTable> table = known.lock();
    if (!table)
        known = table = std::make_shared<const MemoryTable>(MemoryTable{std::move(source), std::move(entries)});
    return table;
}

std::shared_ptr<const MemoryTable> findMemoryTable(const std::filesystem::path& path) {
    SharedTables& tables = sharedTables();
    const std::scoped_lock lock(tables.mutex);
    const auto found = tables.byPath.find(path);
    return found == tables.byPath.end() ? nullptr : found->second.lock();
}

std::shared_ptr<const MemoryTable> memoryTableAt(const std::filesystem::path& path) {
    if (std::shared_ptr<const MemoryTable> table = findMemoryTable(path))
        return table;
    throw InputError({path.string()}, "this table was in a program's memory, and is not here",
                     "Pass the table again, or name a file in its place");
}

} // namespace seedbed
