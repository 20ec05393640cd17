#include "compute/input/experiments/side_file.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/input/events/acts_ids.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// The tree that the user chose is the hits'. A side file with one tree may call it otherwise.
OpenedTable openSideTable(const std::filesystem::path& path, const HitSource& source, const Study& study) try {
    return openTableOf(path, study, source.piece);
} catch (const InputError&) {
    if (!study[settings::inputTree])
        throw;
    return openTableOf(path, Study(study).set(settings::inputTree, std::nullopt), source.piece);
}

std::optional<std::uint64_t> numberInSeveralRuns(std::span<const EventKey> keys) {
    std::set<std::uint64_t> seen;
    for (const EventKey& key : keys)
        if (!seen.insert(key.number).second)
            return key.number;
    return std::nullopt;
}

std::vector<EventKey> keysOf(const TableEvents& hits) {
    std::vector<EventKey> keys(hits.events.size());
    for (std::size_t event = 0; event < keys.size(); ++event)
        keys[event] = hits.keyOf(event);
    return keys;
}

std::vector<EventKey> keysOf(const RowsByEvent& events) {
    return mapped(events, [](const auto& entry) { return entry.first; });
}

} // namespace

void TableEvents::addEmptyEvents(std::span<const EventKey> keys) {
    std::map<EventKey, RawEvent> all;
    for (std::size_t event = 0; event < events.size(); ++event) {
        const EventKey key = keyOf(event);
        all.emplace(key, std::move(events[event]));
    }
    for (const EventKey& key : keys)
        if (!all.contains(key))
            all.emplace(key, RawEvent{.number = key.number, .file = files.front().path, .hits = noHits});
    events.clear();
    runs.clear();
    for (auto& [key, event] : all) {
        events.push_back(std::move(event));
        if (hasRunColumn)
            runs.push_back(key.run);
    }
}

std::vector<EventKey> emptyEventsOf(const OpenedTable& table, const Study& study) {
    const TableFile* file = table.emptyEntries.get();
    const FilledRole role = file ? fillRoleIfItFits(hitRole("event"), *file, study) : FilledRole();
    if (!role.isFilled())
        return {};
    FileRows rows =
        file->read([&](const std::string& name) { return name == role.column ? ReadAs::Integer : ReadAs::Any; });
    return keysOf(rowsByEvent(*eventColumnsOf(role, rows, *file, study)));
}

SideFile::SideFile(std::filesystem::path path, const HitSource& source, const Study& study)
    : m_path(std::move(path)), m_source(source), m_study(study), m_table(openSideTable(m_path, source, study)) {}

FilledRole SideFile::roleOf(std::string_view id) const {
    if (id != "hit_id" && id != "particle_id")
        return {{.name = id}, file().has(id) ? std::string(id) : ""};
    FilledRole role = fillRoleIfItFits(hitRole(id), file(), m_study);
    if (!role.isFilled() && id == "particle_id" && m_path != m_source.truth && file().has("id"))
        role.column = "id";
    return role;
}

bool SideFile::gives(std::string_view id) const {
    const auto isFirstPart = [&](const std::string& name) {
        return barcodePartName(name, file().header()) == "particle_id_pv";
    };
    return roleOf(id).isFilled() || (id == "particle_id" && std::ranges::any_of(file().header().names, isFirstPart));
}

void SideFile::read(TableEvents& hits, std::span<const std::string_view> ids, std::span<const std::string> reals,
                    std::span<const std::string> others) {
    hits.files.push_back(file().source());
    std::vector roles{fillRoleIfItFits(hitRole("event"), file(), m_study)};
    for (const std::string_view id : ids) {
        if (!gives(id))
            throw file().lacks(id, id == "particle_id"
                                       ? "Name it in input.columns.particle, or move this file away from the hits"
                                       : "Add it, or move this file away from the hits");
        roles.push_back(roleOf(id));
    }
    const bool evaluates = std::ranges::any_of(roles, [](const FilledRole& role) { return !role.expression.empty(); });
    const std::optional<std::string> run = runColumnOf(file());
    m_rows = file().read([&](const std::string& name) {
        if (std::ranges::find(roles, name, &FilledRole::column) != roles.end() ||
            isActsIdColumn(barcodePartName(name, file().header())))
            return ReadAs::Integer;
        if (std::ranges::find(reals, name) != reals.end())
            return ReadAs::Real;
        return evaluates || name == run || std::ranges::find(others, name) != others.end() ? ReadAs::Any : ReadAs::Skip;
    });
    const std::optional<EventColumns> events = eventColumnsOf(roles.front(), m_rows, file(), m_study);
    Table table = withBarcodePartNames(m_rows.table, file().header());
    for (const FilledRole& role : std::span(roles).subspan(1))
        if (role.setting && role.isFilled())
            table.set(std::string(role.name), valuesOf(role, m_rows, file(), m_study));
    m_rows.table = std::move(table);
    joinBarcodeParts(m_rows);
    matchEvents(hits, events);
}

void SideFile::matchEvents(TableEvents& hits, const std::optional<EventColumns>& events) {
    if (!events) {
        if (hits.events.size() > 1 || m_source.piece)
            throw file().lacks("event", "Add it, since the file of hits holds several events");
        if (m_source.shared.contains(m_path))
            throw file().lacks(
                "event", "Add it, since there are several files of hits, or name this file as one of them is named");
        return;
    }
    m_byEvent = rowsByEvent(*events);
    if (!hits.hasEventColumn)
        return matchOneEvent(hits);
    for (const EventKey& key : emptyEventsOf(m_table, m_study))
        m_byEvent->try_emplace(key);
    if (m_source.piece)
        std::erase_if(*m_byEvent, [&](const auto& entry) { return !m_source.piece->holds(entry.first.number); });
    matchKeys(hits, events->runs.has_value());
}

/// The hits are one event, which only the name of their file can number.
void SideFile::matchOneEvent(const TableEvents& hits) {
    if (m_byEvent->size() > 1 || m_source.shared.contains(m_path)) {
        std::erase_if(*m_byEvent, [&](const auto& entry) { return entry.first.number != m_source.eventNumber; });
        if (m_byEvent->size() != 1)
            throw InputError({m_rows.file},
                             fmt::format("nothing says which of its events {} holds", hits.files.front().path),
                             "Give the hits a column of events, or their event's number in the file's name");
        m_rows = m_rows.gather(m_byEvent->begin()->second);
    }
    m_byEvent.reset();
}

void SideFile::matchKeys(TableEvents& hits, bool hasRuns) {
    std::vector<EventKey> own = keysOf(*m_byEvent), theirs = keysOf(hits);
    m_matchesRuns = hasRuns && hits.hasRunColumn;
    if (!m_matchesRuns) {
        if (const std::optional<std::uint64_t> number = numberInSeveralRuns(hasRuns ? own : theirs))
            throw InputError({hasRuns ? hits.files.front().path : m_rows.file},
                             fmt::format("there is no column of runs, and several runs of {} have an event {}",
                                         hasRuns ? m_rows.file : hits.files.front().path, *number),
                             "Add a column named run");
        RowsByEvent byNumber;
        for (auto& [key, rows] : *m_byEvent)
            byNumber[{0, key.number}] = std::move(rows);
        m_byEvent = std::move(byNumber);
        for (std::vector<EventKey>* keys : {&own, &theirs})
            for (EventKey& key : *keys)
                key.run = 0;
    }
    const std::size_t common =
        std::ranges::count_if(theirs, [&](const EventKey& key) { return m_byEvent->contains(key); });
    const bool countsEntries = hits.eventsAreEntries || m_table.eventsAreEntries;
    if (countsEntries ? common != theirs.size() || common != own.size()
                      : common == 0 && !own.empty() && !theirs.empty() && !m_source.piece)
        throw InputError({m_rows.file}, fmt::format("its events are not those of {}", hits.files.front().path),
                         "Give both files a column of events with the same numbers");
    if (!hits.eventsAreEntries && !m_source.shared.contains(m_path))
        addOwnEvents(hits);
}

void SideFile::addOwnEvents(TableEvents& hits) const {
    std::set<EventKey> known;
    for (const EventKey& key : keysOf(hits))
        known.insert({m_matchesRuns ? key.run : 0, key.number});
    const std::uint64_t lastRun = hits.runs.empty() ? 0 : hits.runs.back(); // for events that name none
    const bool namesHits = m_path == m_source.truth && m_rows.table.find("hit_id");
    std::vector<EventKey> empty;
    for (const auto& [key, rows] : *m_byEvent) {
        if (known.contains(key) || hits.cutEvents.contains(key.number))
            continue;
        if (namesHits && !rows.empty())
            hits.cutEvents.insert(key.number);
        else
            empty.push_back({m_matchesRuns ? key.run : lastRun, key.number});
    }
    hits.addEmptyEvents(empty);
    if (namesHits && !hits.cutEvents.empty())
        hits.warnings.push_back(fmt::format("Left out {} of {} whose hits {} lacks; the first is event {}.",
                                            counted(hits.cutEvents.size(), "event"), m_rows.file,
                                            hits.files.front().path, *hits.cutEvents.begin()));
}

FileRows SideFile::rowsOf(const TableEvents& hits, std::size_t event) const {
    if (!m_byEvent)
        return m_rows;
    const EventKey key = hits.keyOf(event);
    const auto found = m_byEvent->find({m_matchesRuns ? key.run : 0, key.number});
    return m_rows.gather(found == m_byEvent->end() ? std::span<const std::uint32_t>() : found->second);
}

} // namespace seedbed
