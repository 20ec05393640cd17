#include "compute/input/edm4hep/edm4hep.h"

#include "compute/base/core/mapped.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/columns/hit_columns.h"
#include "compute/input/edm4hep/edm4hep_choice.h"
#include "compute/input/edm4hep/edm4hep_layers.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace edm4hep {
namespace {

Table hitColumnsOf(const Contents& contents, std::span<const std::uint32_t> rows, const Table& layerIds) {
    const Table& all = contents.hits.table;
    Table hits = Table{{"x", all["x"]}, {"y", all["y"]}, {"z", all["z"]}}.gather(rows);
    for (const auto& [name, column] : layerIds.columns())
        hits.set(name, column);
    const std::vector<std::string> names = mapped(contents.collections, &Collection::name);
    hits.set("collection", Column::text(names).gather(contents.collectionIndices.gather(rows).values<std::uint32_t>()));
    hits.set("cell_id", all["cell_id"].gather(rows));
    for (const char* name : {"time", "edep", "var_r", "var_z"})
        if (const Column column = all[name].gather(rows); holdsAValue(column))
            hits.set(name, column);
    return hits;
}

/// Follows hits to their particles.
class TruthFinder {
public:
    TruthFinder(const Contents& contents, std::span<const std::uint32_t> chosenRows)
        : m_contents(contents),
          m_makers(contents.hits.table["maker"].values<std::uint32_t>()),
          m_particles(contents.hits.table["particle"].values<std::uint64_t>()) {
        for (const std::uint32_t row : chosenRows)
            for (const std::uint32_t simulated : contents.simulatedHitsOf(row))
                if (makerOf(simulated) != Maker::Unknown)
                    m_linked.insert(contents.collectionOf(row));
    }

    bool findsAny() const { return !m_linked.empty(); }

    /// In a collection that has links, a hit without any is noise.
    RawTruth truthOf(std::size_t event, std::span<const std::uint32_t> rows, const Study& study) const {
        RawTruth truth{.particles = particlesOf(event, study)};
        for (std::uint32_t i = 0; i < rows.size(); ++i) {
            truth.labelled.push_back(m_linked.contains(m_contents.collectionOf(rows[i])) ? 1 : 0);
            for (const std::uint32_t simulated : m_contents.simulatedHitsOf(rows[i]))
                if (makerOf(simulated) == Maker::Particle)
                    truth.links.push_back({i, m_particles[simulated]});
        }
        return truth;
    }

private:
    Maker makerOf(std::uint32_t row) const { return static_cast<Maker>(m_makers[row]); }

    Table particlesOf(std::size_t event, const Study& study) const {
        const auto& [all, starts] = m_contents.particles;
        Table listed = all.slice(starts[event], starts[event + 1] - starts[event]);
        listed.set("particle_id", listed["id"]);
        for (const char* name : {"vx", "vy", "vz"})
            listed.set(name, inMillimetres(listed[name], study));
        const auto gev = static_cast<float>(gevIn(study[settings::inputMomentumUnit]));
        for (const char* name : {"px", "py", "pz"})
            listed.set(name, mapped(listed[name].values<float>(), [&](float value) { return value * gev; }));
        return describeParticles(listed, beamOf(study));
    }

    const Contents& m_contents;
    std::span<const std::uint32_t> m_makers;
    std::span<const std::uint64_t> m_particles;
    std::set<std::uint32_t> m_linked; ///< collections
};

/// Headers number the events only if each has its own.
void numberByHeaders(FileEvents& read, const Records& headers) {
    const auto numbers = headers.table["number"].values<std::uint64_t>();
    const auto runs = headers.table["run"].values<std::uint64_t>();
    std::set<std::pair<std::uint64_t, std::uint64_t>> distinct;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        distinct.emplace(runs[i], numbers[i]);
    read.numbered = read.followsOn = distinct.size() == read.events.size();
    for (std::size_t i = 0; i < read.events.size(); ++i)
        read.events[i].number = read.numbered ? numbers[i] : i;
}

void refuseFixedRoles(const Study& study, const Place& place) {
    for (const auto* setting :
         {&settings::inputColumnEvent, &settings::inputColumnParticle, &settings::inputColumnHitId})
        if (study[*setting])
            throw InputError(place, "is an EDM4hep file, whose entries are its events and whose links are its truth",
                             fmt::format("Remove {}", setting->key));
}

} // namespace
} // namespace edm4hep

bool isEdm4hep(const EntryTable& entries) {
    return !entries.columns.empty() &&
           entries.columns.front().name == std::string(edm4hep::streamPrefix) + "collection.name";
}

Edm4hepFile::Chosen Edm4hepFile::choose(const EntryTable& entries, const Study& study, const Place& place) {
    Chosen chosen{edm4hep::contentsOf(entries)};
    chosen.rows = edm4hep::chooseHits(chosen.contents, study[settings::inputCollections], place, chosen.warnings);
    edm4hep::HitLayers layers = edm4hep::findLayers(chosen.contents, chosen.rows, place);
    chosen.hits = edm4hep::hitColumnsOf(chosen.contents, chosen.rows, layers.ids);
    chosen.axes = std::move(layers.axes);
    return chosen;
}

Edm4hepFile::Edm4hepFile(const InputFile& source, const EntryTable& entries, const Study& study)
    : Edm4hepFile(source, choose(entries, study, {source.path})) {}

Edm4hepFile::Edm4hepFile(const InputFile& source, Chosen chosen)
    : DecodedFile(source, chosen.hits, "EDM4hep", chosen.warnings), m_chosen(std::move(chosen)) {}

FileEvents Edm4hepFile::events(const HitSource& input, const Study& study, const std::set<std::string>& asText) const {
    edm4hep::refuseFixedRoles(study, {source().path});
    const edm4hep::Contents& contents = m_chosen.contents;
    const std::span<const std::uint32_t> rows = m_chosen.rows;
    const FileRows hits = readHitRows(*this, study, asText).rows;
    FileEvents read{{.format = format(), .files = {source()}, .warnings = hits.warnings}};
    if (const std::vector<std::filesystem::path> files = filesOf(input); files.size() > 1)
        read.warnings.push_back(
            fmt::format("Did not read {}, since the truth of an EDM4hep file is in its own links.", files[1].string()));
    if (!study[settings::inputColumnVolume] && !study[settings::inputColumnLayer])
        read.declaredLayers = m_chosen.axes;
    read.exactPositions = std::ranges::any_of(rows, [&](std::uint32_t row) {
        return contents.collections[contents.collectionOf(row)].kind == edm4hep::HitKind::Simulated;
    });
    const edm4hep::TruthFinder truth(contents, rows);
    const bool hasTruth = truth.findsAny() || (rows.empty() && contents.particles.table.rowCount() > 0);
    if (!hasTruth && contents.particles.table.rowCount() > 0)
        read.warnings.push_back(fmt::format("{}: nothing links the hits to its particles, so there is no truth. If it "
                                            "has simulated hits, name those in input.collections.",
                                            source().path));
    for (std::size_t i = 0; i < contents.eventCount(); ++i) {
        const std::size_t first = std::ranges::lower_bound(rows, contents.hits.starts[i]) - rows.begin(),
                          count = std::ranges::lower_bound(rows, contents.hits.starts[i + 1]) - rows.begin() - first;
        RawEvent& event = read.events.emplace_back(
            RawEvent{.file = source().path, .hits = withRowsAsHitIds(hits.table.slice(first, count))});
        if (hasTruth)
            event.truth = truth.truthOf(i, rows.subspan(first, count), study);
    }
    edm4hep::numberByHeaders(read, contents.headers);
    return read;
}

} // namespace seedbed
