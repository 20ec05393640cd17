#include "compute/stages/fold/join.h"

#include "compute/base/primitives/numbers.h"
#include "compute/base/table/side_by_side.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/track_truth/true_perigee.h"
#include "compute/stages/truth/hit_particles.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/truth_stage.h"

#include <cmath>

namespace seedbed {
namespace {

std::vector<std::uint64_t> idsIn(const Column& column) {
    std::vector<std::uint64_t> ids(column.size());
    for (std::size_t row = 0; row < ids.size(); ++row)
        ids[row] = column.integer(row);
    return ids;
}

Column withMissingRows(const Column& column, std::size_t count) {
    const std::size_t size = column.size() + count;
    const Column longer = makeColumn(column.type(), column.dictionary(), [&]<class T>(T) {
        std::vector<T> values(column.values<T>().begin(), column.values<T>().end());
        values.resize(size, std::numeric_limits<T>::quiet_NaN()); // 0 for a whole number
        return values;
    });
    std::vector<std::uint8_t> marks(column.missingMarks().begin(), column.missingMarks().end());
    marks.resize(column.size(), 0);
    marks.resize(size, 1);
    return isReal(column.type()) ? longer : longer.withMissing(std::move(marks));
}

/// Of these columns, those that come from `source`, under their joined names. Missing values follow, in the places
/// of the rows that have no partner.
Table partnerColumns(const Table& source, JoinedFrom from, std::span<const JoinedColumn> columns,
                     std::size_t eventCount) {
    Table picked;
    for (const JoinedColumn& column : columns)
        if (column.from == from)
            picked.set(column.field.name, withMissingRows(source[column.source], 1 + eventCount));
    return picked;
}

bool anyComeFrom(std::span<const JoinedColumn> columns, JoinedFrom from) {
    return std::ranges::count(columns, from, &JoinedColumn::from) > 0;
}

/// Every particle of the batch, with its perigee. Seeds are found only if their counts are wanted.
Table particlesToJoin(auto& batch, std::span<const JoinedColumn> columns) {
    const std::vector<EventTruth>& events = truthIndexOf(batch).events;
    const auto describe = [&](const SeedCounts& counts) {
        return particlesTable(events, counts, batch.study(), std::vector<bool>(events.size()));
    };
    const auto countsSeeds = [](const JoinedColumn& own) { return own.source == "found" || own.source == "seeds"; };
    Table particles = std::ranges::any_of(columns, countsSeeds)
                          ? batch.keep(stages::truth, [&] { return describe(seedMatchOf(batch).counts); })
                          : batch.keep(stages::truth, [&] {
                                return describe({std::vector<std::uint32_t>(truthIndexOf(batch).particleIds.size())});
                            });
    if (std::ranges::all_of(columns, [&](const JoinedColumn& own) { return particles.find(own.source) != nullptr; }))
        return particles;
    const Table& perigees = batch.keep(stages::truth, [&] {
        std::vector<Table> parts{truePerigees({}, 0)};
        for (const EventTruth& event : events)
            if (event.truth)
                parts.push_back(truePerigees(*event.truth, fieldOf(batch.study())));
        return concatenate(parts);
    });
    Host host;
    return sideBySide(host, std::move(particles), perigees);
}

} // namespace

std::vector<std::uint32_t> findPartners(Host& /*host*/, const Table& rows, const Table& partners,
                                        std::string_view key) {
    const Column &events = rows["event"], &keys = rows[key];
    const Column &partnerEvents = partners["event"], &partnerKeys = partners[key];
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> places;
    for (std::uint32_t row = 0; row < partners.rowCount(); ++row)
        places.try_emplace(places.end(), {partnerEvents.integer(row), partnerKeys.integer(row)}, row);
    std::vector<std::uint32_t> found(rows.rowCount(), partners.rowCount());
    for (std::size_t row = 0; row < found.size(); ++row)
        if (const auto place = places.find({events.integer(row), keys.integer(row)});
            place != places.end() && !keys.isMissing(row))
            found[row] = place->second;
    return found;
}

Buffer<std::uint32_t> findPartners(Stream& stream, const DeviceTable& rows, const Table& partners,
                                   std::string_view key) {
    auto found = stream.allocate<std::uint32_t>(rows.rowCount());
    stream.launch({"stages/fold/join.cl", "findPartners"}, Shape::items(rows.rowCount()), rows.words(),
                  primitives::planesOf(columnOf(rows, "event")), primitives::planesOf(columnOf(rows, key)),
                  rows.rowCount(), stream.upload(idsIn(partners["event"])), stream.upload(idsIn(partners[key])),
                  static_cast<std::uint32_t>(partners.rowCount()), found);
    return found;
}

template <class Backend>
typename Backend::Table joinedTable(Batch<Backend>& batch, TableId table, std::span<const JoinedColumn> columns) {
    Backend& backend = batch.backend();
    const auto& own = batch.resident(table);
    auto joined = own;
    const auto append = [&](const Table& source, JoinedFrom from, const auto& partners) {
        if (anyComeFrom(columns, from))
            joined = sideBySide(backend, joined,
                                gather(backend,
                                       upload(backend, partnerColumns(source, from, columns, batch.events().size())),
                                       partners));
    };
    auto named = own; // has each row's `event` and `particle_id`
    if (table.name == "track_hits") {
        const Table tracks = batch.table(tables::tracks);
        const auto partners = findPartners(backend, own, tracks, "track");
        append(tracks, JoinedFrom::Tracks, partners);
        named =
            gather(backend, upload(backend, Table{{"event", tracks["event"]}, {"particle_id", tracks["particle_id"]}}),
                   partners);
    }
    if (anyComeFrom(columns, JoinedFrom::TrackParticles)) {
        const Table particles = batch.table(tables::trackParticles);
        append(particles, JoinedFrom::TrackParticles, findPartners(backend, named, particles, "particle_id"));
    }
    if (anyComeFrom(columns, JoinedFrom::Particles)) {
        const Table particles = particlesToJoin(batch, columns);
        // An input's own `particle_id` may spell noise in several ways, which the truth has already read.
        append(particles, JoinedFrom::Particles,
               table.name == "hits" ? particlesOfHits(batch) : findPartners(backend, own, particles, "particle_id"));
    }
    return joined;
}

template Table joinedTable(Batch<Host>&, TableId, std::span<const JoinedColumn>);
template DeviceTable joinedTable(Batch<Stream>&, TableId, std::span<const JoinedColumn>);

TableId lastTableOf(TableId table, std::span<const JoinedColumn> columns) {
    if (columns.empty())
        return table;
    return anyComeFrom(columns, JoinedFrom::Particles) ? tables::particles : tables::tracks;
}

} // namespace seedbed
