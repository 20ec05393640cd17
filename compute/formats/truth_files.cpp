#include "compute/formats/truth_files.h"

#include "compute/core/text.h"
#include "compute/formats/acts_ids.h"
#include "compute/formats/hit_columns.h"
#include "compute/formats/open_table.h"
#include "compute/io/ids.h"

#include <fmt/core.h>

#include <unordered_map>

namespace seedbed {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The columns that are needed from a file beside the hits, which holds the same events as they do.
class SideFile {
public:
    SideFile(const std::filesystem::path& path, FileEvents& read, const Study& study, Names ids, Names reals = {}) {
        const std::unique_ptr<TableFile> opened = openTable(path, study);
        const TableFile& file = *opened;
        read.files.push_back(file.source());
        for (const std::string_view name : ids)
            if (!file.has(name) && !(name == "particle_id" && file.has("particle_id_pv")))
                throw file.lacks(name, "Add it, or move this file away from the hits");
        const std::string chosen = lowerCase(study[settings::inputColumnEvent].value_or(""));
        const std::string event =
            !chosen.empty() && file.has(chosen) ? chosen : file.firstOf(eventColumnNames).value_or("");
        if (event.empty() && read.events.size() > 1)
            throw file.lacks("event", "Add it, since the file of hits holds several events");
        m_rows = file.read([&](const std::string& name) {
            if (name == event || isActsIdColumn(name) || std::ranges::find(ids, name) != ids.end())
                return ReadAs::Whole;
            return std::ranges::find(reals, name) != reals.end() ? ReadAs::Real : ReadAs::Skip;
        });
        if (const std::optional<Column> particles = particleIdsOf(m_rows))
            m_rows.table.set("particle_id", *particles);
        if (!event.empty() && read.numbered)
            m_byEvent = rowsById(requireIds(m_rows.table[event], event, m_rows));
    }

    FileRows rowsOf(const RawEvent& event) const {
        if (!m_byEvent)
            return m_rows;
        const auto found = m_byEvent->find(event.number);
        const auto picked = found == m_byEvent->end() ? std::span<const std::uint32_t>() : found->second;
        FileRows rows{m_rows.file, m_rows.table.gather(picked)};
        for (const std::uint32_t row : picked)
            rows.lines.push_back(m_rows.lines[row]);
        return rows;
    }

private:
    FileRows m_rows;
    std::optional<std::map<std::uint64_t, std::vector<std::uint32_t>>> m_byEvent;
};

/// A missing id leaves the hit unlabelled, and a negative one makes it noise.
void labelHit(RawTruth& truth, std::uint32_t hit, const Column& particleIds, std::size_t row) {
    const double value = particleIds.number(row);
    truth.labelled[hit] |= std::isnan(value) ? 0 : 1;
    if (value >= 0)
        truth.links.push_back({hit, particleIds.whole(row)});
}

void linkByHitId(RawEvent& event, const FileRows& rows, std::vector<std::string>& warnings) {
    const Column& hitIds = event.hits["hit_id"];
    const Column named = requireIds(rows.table["hit_id"], "hit_id", rows);
    const Column& particleIds = rows.table["particle_id"];
    std::unordered_map<std::uint64_t, std::uint32_t> hitsById; // not needed while the files agree row for row
    std::vector<std::uint32_t> strays;
    for (std::uint32_t row = 0; row < named.size(); ++row) {
        if (row < hitIds.size() && hitIds.whole(row) == named.whole(row)) {
            labelHit(*event.truth, row, particleIds, row);
            continue;
        }
        for (std::uint32_t hit = hitsById.size(); hit < hitIds.size(); ++hit)
            hitsById[hitIds.whole(hit)] = hit;
        if (const auto found = hitsById.find(named.whole(row)); found != hitsById.end())
            labelHit(*event.truth, found->second, particleIds, row);
        else
            strays.push_back(row);
    }
    if (!strays.empty())
        warnings.push_back(fmt::format("{}: the truth names {} that the event lacks, starting here.",
                                       toText(rows.placeOf(strays.front())), counted(strays.size(), "hit")));
}

/// A space point belongs to the particles that made all of its measurements.
void linkByMeasurement(RawEvent& event, const FileRows& map, const FileRows& simHits) {
    std::map<std::uint64_t, std::set<std::uint64_t>> makers;
    const Column measurements = requireIds(map.table["measurement_id"], "measurement_id", map);
    const Column hits = requireIds(map.table["hit_id"], "hit_id", map);
    const Column particles = requireIds(simHits.table["particle_id"], "particle_id", simHits);
    for (std::size_t row = 0; row < hits.size(); ++row) {
        if (hits.whole(row) >= particles.size())
            throw InputError(map.placeOf(row), fmt::format("there is no hit {} in {}", hits.whole(row), simHits.file),
                             "Use files from one run");
        makers[measurements.whole(row)].insert(particles.whole(hits.whole(row)));
    }
    const Column& first = event.hits[event.hits.find("measurement_id") ? "measurement_id" : "measurement_id_1"];
    const Column* second = event.hits.find("measurement_id_2");
    for (std::uint32_t hit = 0; hit < first.size(); ++hit) {
        const bool single = !second || second->whole(hit) == std::numeric_limits<std::uint64_t>::max();
        const auto one = makers.find(first.whole(hit)), other = single ? one : makers.find(second->whole(hit));
        if (one == makers.end() || other == makers.end())
            continue;
        event.truth->labelled[hit] = 1;
        for (const std::uint64_t particle : one->second)
            if (other->second.contains(particle))
                event.truth->links.push_back({hit, particle});
    }
}

bool linkHits(FileEvents& read, const HitSource& source, const Study& study) {
    const Table& columns = read.events.front().hits;
    const auto forEachEvent = [&](const std::function<void(RawEvent&)>& link) {
        for (RawEvent& event : read.events) {
            event.truth = RawTruth{.labelled = std::vector<std::uint8_t>(event.hits.rowCount())};
            link(event);
        }
        return true;
    };
    if (columns.find("particle_id")) {
        return forEachEvent([](RawEvent& event) {
            const Column& ids = event.hits["particle_id"];
            for (std::uint32_t hit = 0; hit < ids.size(); ++hit)
                labelHit(*event.truth, hit, ids, hit);
        });
    }
    if (!source.truth.empty()) {
        const SideFile truth(source.truth, read, study, {"hit_id", "particle_id"});
        return forEachEvent([&](RawEvent& event) { linkByHitId(event, truth.rowsOf(event), read.warnings); });
    }
    if (source.simHits.empty() || source.simHitMap.empty() ||
        !(columns.find("measurement_id") || columns.find("measurement_id_1")))
        return false;
    const SideFile map(source.simHitMap, read, study, {"measurement_id", "hit_id"});
    const SideFile simHits(source.simHits, read, study, {"particle_id"});
    return forEachEvent([&](RawEvent& event) { linkByMeasurement(event, map.rowsOf(event), simHits.rowsOf(event)); });
}

Table particlesFrom(FileRows rows, const Study& study) {
    const Column ids = requireIds(rows.table["particle_id"], "particle_id", rows);
    if (const auto repeat = findRepeatedId(ids))
        throw InputError(
            rows.placeOf(repeat->second),
            fmt::format("particle {} is also on line {}", ids.whole(repeat->first), rows.lines[repeat->first]),
            "List each particle once");
    rows.table.set("particle_id", ids);
    for (const char* name : {"vx", "vy", "vz"})
        if (const Column* column = rows.table.find(name))
            rows.table.set(name, inMillimetres(*column, study));
    return describeParticles(rows.table, beamOf(study));
}

bool listsParticleZero(const Table& particles) {
    const Column* ids = particles.find("particle_id");
    return ids && ids->visit([](const auto& values) { return std::ranges::any_of(values, std::logical_not()); });
}

} // namespace

void attachTruth(FileEvents& read, const HitSource& source, const Study& study) {
    if (read.events.empty() || !linkHits(read, source, study))
        return;
    if (!source.particles.empty()) {
        const SideFile particles(source.particles, read, study, {"particle_id"},
                                 {"px", "py", "pz", "vx", "vy", "vz", "q", "charge", "pt", "eta", "phi"});
        for (RawEvent& event : read.events)
            event.truth->particles = particlesFrom(particles.rowsOf(event), study);
    }
    for (RawEvent& event : read.events)
        event.truth->zeroMayBeNoise = read.format != "ACTS" && !listsParticleZero(event.truth->particles);
}

} // namespace seedbed
