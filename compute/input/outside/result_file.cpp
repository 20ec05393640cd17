#include "compute/input/outside/result_file.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/text_file.h"
#include "compute/input/outside/listed_entries.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace seedbed {
namespace {

using FileRowSpan = std::span<const std::uint32_t>;

/// Missing and negative ids are the usual ways to say "none".
bool namesNothing(const Column& ids, std::uint32_t row) {
    return !(ids.number(row) >= 0);
}

/// Reads "[3,17,42,]", "3 17 42" and the like.
std::vector<std::uint64_t> idsInList(std::string_view text, std::string_view column, const Place& place) {
    constexpr std::string_view separators = "[](){},;| \t\r\n";
    std::vector<std::uint64_t> ids;
    for (std::size_t first = 0; (first = text.find_first_not_of(separators, first)) != std::string_view::npos;) {
        const std::string_view word = text.substr(first, text.find_first_of(separators, first) - first);
        first += word.size();
        std::optional<SignedInteger> id = parseDigits(word);
        if (!id)
            id = parseIntegerReal(word, '.');
        if (!id)
            throw InputError(place, fmt::format("{} in column {} is no hit id", excerpt(word), column),
                             "Write the list in full, as whole numbers such as [3,17,42]");
        if (!id->negative)
            ids.push_back(id->magnitude);
    }
    return ids;
}

FileRows readResultRows(const TableFile& file, const ResultColumns& columns) {
    return file.read([&](const std::string& name) {
        if (std::ranges::count(columns.hits, name) > 0)
            return columns.hitsAreList ? ReadAs::Text : ReadAs::Integer;
        if (name == columns.event || name == columns.group)
            return ReadAs::Integer;
        return name == columns.weight || std::ranges::count(columns.positions, name) > 0 ? ReadAs::Real : ReadAs::Skip;
    });
}

/// As `hit_id` does, once pandas has grouped it by track.
bool startsWithList(const TableFile& file, const std::string& column) {
    const Column first =
        file.readFirst(1, [&](const std::string& name) { return name == column ? ReadAs::Any : ReadAs::Skip; })
            .table[column];
    return first.size() > 0 && first.type() == ColumnType::Text && first.toText(0).starts_with('[');
}

/// Turns a table's rows into lists of hits.
class ListReader {
public:
    ListReader(const TableFile& file, ResultColumns columns)
        : m_columns(std::move(columns)),
          m_rows(readResultRows(file, m_columns)),
          m_groups(m_rows.table.find(m_columns.group)),
          m_weights(realsOf(m_rows.table, m_columns.weight)) {
        for (const std::string& name : m_columns.positions)
            m_positions.push_back(m_rows.table[name].values<float>());
        for (const std::string& name : m_columns.hits)
            m_hits.push_back(m_columns.hasRowForEachHit() ? requireIds(m_rows.table[name], name, m_rows)
                                                          : m_rows.table[name]);
        m_joinsRows = m_columns.hasRowForEachHit() || (m_columns.hitsAreList && listsAreSingleIds());
        if (m_joinsRows && !m_groups && !m_rows.lines.empty())
            throw file.lacks("track_id", "Add it, to say which track each hit is on");
    }

    ResultFile read() {
        const std::map<std::optional<std::uint64_t>, std::vector<std::uint32_t>> events = rowsOfEvents();
        ResultFile file{.ofMeasurements = m_columns.ofMeasurements, .warnings = m_rows.warnings};
        if (m_columns.hasRowForEachHit() && !m_columns.ofMeasurements)
            settleIdZero(events, file.warnings);
        for (const auto& [number, rows] : events) {
            EventLists& lists = file.events.emplace_back(m_joinsRows ? joinedRows(rows) : separateRows(rows));
            lists.event = number;
            lists.line = rows.empty() ? 0 : m_rows.lines[rows.front()];
        }
        if (m_otherWeight && m_columns.likelyKind == ResultKind::Seeds)
            file.warnings.push_back(fmt::format("{}: the rows of a seed differ in {}. It takes that of its first.",
                                                toText(m_rows.placeOf(*m_otherWeight)), m_columns.weight));
        return file;
    }

private:
    /// So they are where a reader, or pandas, has given each item of a list a row.
    bool listsAreSingleIds() const {
        return std::ranges::all_of(*m_hits[0].dictionary(), [](const std::string& text) {
            return text.find_first_of("[({,;| ") == std::string::npos;
        });
    }

    std::map<std::optional<std::uint64_t>, std::vector<std::uint32_t>> rowsOfEvents() const {
        std::map<std::optional<std::uint64_t>, std::vector<std::uint32_t>> events;
        if (m_columns.event.empty()) {
            std::vector<std::uint32_t>& rows = events[std::nullopt];
            rows.resize(m_rows.lines.size());
            std::iota(rows.begin(), rows.end(), 0);
            return events;
        }
        const Column numbers = requireIds(m_rows.table[m_columns.event], m_columns.event, m_rows);
        for (std::uint32_t row = 0; row < numbers.size(); ++row)
            events[numbers.integer(row)].push_back(row);
        return events;
    }

    /// In a TrackML submission 0 collects the hits on no track. Other tables count their tracks from 0, unless that
    /// one is far too long, and so does a submission that has another id for such hits.
    void settleIdZero(const auto& events, std::vector<std::string>& warnings) {
        std::size_t mostOnZero = 0, longestOther = 0;
        Place zero;
        for (const auto& [number, rows] : events) {
            std::map<std::uint64_t, std::size_t> sizes;
            for (const std::uint32_t row : rows) {
                if (namesNothing(*m_groups, row))
                    return;
                const std::uint64_t id = m_groups->integer(row);
                std::size_t& most = id == 0 ? mostOnZero : longestOther;
                most = std::max(most, ++sizes[id]);
                if (id == 0 && zero.line == 0)
                    zero = m_rows.placeOf(row);
            }
        }
        const bool isTooLong = longestOther >= 3 && mostOnZero > 2 * longestOther;
        m_zeroIsNone = m_columns.isSubmission || isTooLong;
        if (isTooLong && !m_columns.isSubmission)
            warnings.push_back(fmt::format("{}: {} 0 has {}, far more than any other, so it is taken to mean none.",
                                           toText(zero), m_columns.group, counted(mostOnZero, "hit")));
        else if (m_columns.isSubmission && mostOnZero >= 3 && mostOnZero <= longestOther)
            warnings.push_back(fmt::format("{}: {} 0 is taken to mean no track, as in a TrackML submission. If it is "
                                           "a track, count the tracks from 1.",
                                           toText(zero), m_columns.group));
    }

    void addHitsOf(std::uint32_t row, EventLists& lists) const {
        const std::size_t before = lists.hits.size();
        const std::uint32_t line = m_rows.lines[row];
        if (m_columns.hitsAreList) {
            for (const std::uint64_t id : idsInList(m_hits[0].toText(row), m_columns.hits[0], m_rows.placeOf(row)))
                lists.hits.push_back({id, line});
        } else {
            for (const Column& ids : m_hits)
                if (!namesNothing(ids, row))
                    lists.hits.push_back({ids.integer(row), line});
        }
        if (m_positions.empty())
            return;
        const bool placesEachHit = m_positions.size() == 3 * (lists.hits.size() - before);
        for (std::size_t i = 0; placesEachHit && i < m_positions.size(); i += 3)
            lists.places.push_back({m_positions[i][row], m_positions[i + 1][row], m_positions[i + 2][row]});
        lists.places.resize(lists.hits.size(), {NAN, NAN, NAN});
    }

    void endList(EventLists& lists, std::uint64_t id, std::uint32_t row) const {
        if (lists.hits.size() == lists.starts.back())
            return;
        lists.starts.push_back(lists.hits.size());
        lists.ids.push_back(id);
        lists.weights.push_back(m_weights[row]);
    }

    EventLists separateRows(FileRowSpan rows) const {
        EventLists lists;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            addHitsOf(rows[i], lists);
            endList(lists, m_groups && !namesNothing(*m_groups, rows[i]) ? m_groups->integer(rows[i]) : i, rows[i]);
        }
        return lists;
    }

    EventLists joinedRows(FileRowSpan rows) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> byGroup;
        std::vector<std::uint32_t> onNone;
        for (const std::uint32_t row : rows) {
            if (namesNothing(*m_groups, row) || (m_zeroIsNone && m_groups->integer(row) == 0))
                onNone.push_back(row);
            else
                byGroup.emplace_back(m_groups->integer(row), row);
        }
        std::ranges::sort(byGroup);
        EventLists lists;
        std::optional<std::uint32_t> weighed; // the group's first row that has a weight
        for (std::size_t i = 0; i < byGroup.size(); ++i) {
            const auto [id, row] = byGroup[i];
            addHitsOf(row, lists);
            if (!std::isnan(m_weights[row]) && !weighed)
                weighed = row;
            else if (!std::isnan(m_weights[row]) && m_weights[row] != m_weights[*weighed] && !m_otherWeight)
                m_otherWeight = row;
            if (i + 1 == byGroup.size() || byGroup[i + 1].first != id)
                endList(lists, id, std::exchange(weighed, std::nullopt).value_or(row));
        }
        for (const std::uint32_t row : onNone)
            addHitsOf(row, lists);
        return lists;
    }

    ResultColumns m_columns;
    FileRows m_rows;
    const Column* m_groups;
    std::vector<float> m_weights;
    std::vector<Column> m_hits;
    std::vector<std::span<const float>> m_positions;
    bool m_joinsRows = false; ///< those that have one id
    bool m_zeroIsNone = false;
    std::optional<std::uint32_t> m_otherWeight; ///< a row whose weight is not that of its group
};

/// Parquet and ROOT give no row for an event whose list of tracks is empty.
void addEventsWithoutRows(const TableFile& entries, const std::string& column, ResultFile& file) {
    const FileRows rows =
        entries.read([&](const std::string& name) { return name == column ? ReadAs::Integer : ReadAs::Skip; });
    const Column numbers = requireIds(rows.table[column], column, rows);
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        const std::optional number = numbers.integer(row);
        const auto place = std::ranges::lower_bound(file.events, number, {}, &EventLists::event);
        if (place == file.events.end() || place->event != number)
            file.events.insert(place, {number});
    }
}

} // namespace

std::uint64_t ResultFile::bytesHeld() const {
    std::uint64_t bytes = 0;
    for (const EventLists& lists : events)
        bytes += std::span(lists.hits).size_bytes() + std::span(lists.places).size_bytes() + 16 * lists.count();
    return bytes;
}

ResultFile readResultFile(const std::filesystem::path& path) {
    const OpenedTable table = openReshaped(path, makeRowsOfListedTracks);
    ResultColumns columns = requireResultColumns(*table.file);
    if (columns.hasRowForEachHit() && startsWithList(*table.file, columns.hits[0])) {
        columns.hitsAreList = true;
        columns.positions.clear();
    }
    ResultFile file = ListReader(*table.file, columns).read();
    file.source = table.file->source();
    if (table.emptyEntries && table.emptyEntries->has(columns.event))
        addEventsWithoutRows(*table.emptyEntries, columns.event, file);
    return file;
}

} // namespace seedbed
