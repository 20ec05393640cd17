#include "compute/input/outside/listed_entries.h"

#include "compute/base/core/mapped.h"
#include "compute/input/outside/result_columns.h"

#include <algorithm>

namespace seedbed {
namespace {

Column spelledLists(const EntryTable::Part& lists) {
    std::vector<std::string> texts;
    texts.reserve(lists.entryCount());
    std::size_t item = 0;
    for (const std::uint32_t length : lists.lengths.value()) {
        std::string& text = texts.emplace_back("[");
        for (const std::size_t end = item + length; item < end; ++item)
            if (!lists.values.isMissing(item))
                text += lists.values.toText(item) + ',';
        text += ']';
    }
    return Column::text(texts);
}

/// There must be an item. An empty list takes a neighbour's, since it lists no track.
Column firstItems(const EntryTable::Part& lists) {
    std::vector<std::uint32_t> firsts;
    firsts.reserve(lists.entryCount());
    std::size_t item = 0;
    for (const std::uint32_t length : lists.lengths.value()) {
        firsts.push_back(std::min(item, lists.values.size() - 1));
        item += length;
    }
    return lists.values.gather(firsts);
}

} // namespace

void makeRowsOfListedTracks(EntryTable& table) {
    const TableHeader header = headerWith(mapped(table.columns, &EntryTable::Part::name), {});
    const std::optional<ResultColumns> columns = findResultColumns(header);
    const auto listsNamed = [&](const std::string& name) -> EntryTable::Part* {
        const auto found = std::ranges::find(header.names, name);
        EntryTable::Part* part =
            name.empty() || found == header.names.end() ? nullptr : &table.columns[found - header.names.begin()];
        return part && part->lengths ? part : nullptr;
    };
    EntryTable::Part* hits = columns && columns->hits.size() == 1 ? listsNamed(columns->hits[0]) : nullptr;
    if (!hits || hits->values.type() == ColumnType::Text || listsNamed(columns->group))
        return;
    // Grouping a table of hits by track makes lists of these too.
    for (EntryTable::Part* part : {listsNamed(columns->event), listsNamed(columns->weight)})
        if (part && part->lengths == hits->lengths && part->values.size() > 0)
            *part = {part->name, firstItems(*part)};
    *hits = {hits->name, spelledLists(*hits)};
    std::erase_if(table.columns, [](const EntryTable::Part& part) { return part.lengths.has_value(); });
}

} // namespace seedbed
