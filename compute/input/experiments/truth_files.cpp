#include "compute/input/experiments/truth_files.h"

#include "compute/base/core/text.h"
#include "compute/input/columns/particle_columns.h"
#include "compute/input/events/acts_ids.h"
#include "compute/input/experiments/listed_particles.h"
#include "compute/input/experiments/truth_links.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

using IdNames = std::vector<std::string_view>;

FileRows readContributions(const TableFile& file) {
    FileRows rows = file.read([](const std::string&) { return ReadAs::Integer; });
    rows.table = withBarcodePartNames(rows.table, file.header());
    joinBarcodeParts(rows);
    if (!rows.table.find("particle_id"))
        throw file.lacks("particle_id", "A split particle id needs all five parts");
    return rows;
}

FileRows withDistinctParticles(FileRows rows) {
    const Column ids = requireIds(rows.table["particle_id"], "particle_id", rows);
    if (const auto repeat = findRepeatedId(ids))
        throw InputError(
            rows.placeOf(repeat->second),
            fmt::format("particle {} is also on line {}", ids.integer(repeat->first), rows.lines[repeat->first]),
            "List each particle once");
    rows.table.set("particle_id", ids);
    return rows;
}

bool listsParticleZero(const Table& particles) {
    const Column* ids = particles.find("particle_id");
    return ids && ids->visit([](const auto& values) { return std::ranges::any_of(values, std::logical_not()); });
}

/// Why a table of tracks is not one of true particles; nothing if it is.
std::optional<std::string> whyNotParticles(const SideFile& tracks, bool isNamed) {
    const TableHeader& header = tracks.file().header();
    const ParticleColumns columns(header.names, RowKind::Particle);
    if (const std::optional<std::string> column = findFitColumn(header))
        return fmt::format("its column {} shows that it holds fitted tracks", *column);
    if (!tracks.gives("particle_id"))
        return "it has no column of particle ids";
    if (!columns.givesMomenta())
        return "it has no momenta";
    if (!isNamed && !columns.givesVertices())
        return "it has no vertices, so it may hold fitted tracks";
    return std::nullopt;
}

/// Reads the side files of one source, in the order in which they depend on each other.
class TruthReader {
public:
    TruthReader(TableEvents& read, const HitSource& source, const Study& study)
        : m_read(read), m_source(source), m_study(study) {}

    void run() {
        const Table& columns = m_read.noHits;
        const bool hasColumn = columns.find("particle_id") != nullptr;
        const bool byMap =
            !m_source.simHitMap.empty() && (columns.find("measurement_id") || columns.find("measurement_id_1"));
        const bool byPosition =
            m_read.ofMeasurements && columns.find("volume_id") && columns.find("layer_id") && columns.find("module_id");
        const bool bySimHits = !hasColumn && !m_read.contributions && m_source.truth.empty() &&
                               !m_source.simHits.empty() && (byMap || byPosition);
        const bool hasLinks = hasColumn || m_read.contributions || !m_source.truth.empty() || bySimHits;
        if (hasLinks) {
            openParticles(hasColumn);
            readLinkFiles(bySimHits, byMap);
            readParticles();
        } else {
            explainUnusedParticles();
        }
        if (m_read.events.empty() && !m_source.piece)
            becomeOneEmptyEvent();
        for (std::size_t event = 0; hasLinks && event < m_read.events.size(); ++event)
            attach(event);
        if (m_particles)
            requireParticlesOfHits(m_read.events, m_particles->file().source().path);
    }

private:
    void openParticles(bool hasColumn) {
        if (!m_source.truth.empty())
            m_truth.emplace(m_source.truth, m_source, m_study);
        if (!m_source.particles.empty()) {
            m_particles.emplace(m_source.particles, m_source, m_study);
        } else if (m_truth && hasColumn && !m_truth->gives("hit_id")) { // the truth of particles, not of hits
            m_particles.emplace(std::move(*m_truth));
            m_truth.reset();
        } else if (!m_source.tracks.empty()) {
            m_particles.emplace(m_source.tracks, m_source, m_study);
            if (const auto reason = whyNotParticles(*m_particles, m_source.named.contains(m_source.tracks))) {
                m_particles.reset();
                passOver(m_source.tracks, *reason, "Give the true particles in a file whose name ends in particles");
            }
        }
    }

    void readLinkFiles(bool bySimHits, bool byMap) {
        if (m_truth)
            readWithMomenta(*m_truth, {"hit_id", "particle_id"}, {}, {"weight"});
        if (m_read.contributions)
            m_contributions = readContributions(*m_read.contributions);
        if (!bySimHits)
            return;
        m_simHits.emplace(m_source.simHits, m_source, m_study);
        if (byMap) {
            m_map.emplace(m_source.simHitMap, m_source, m_study).read(m_read, IdNames{"measurement_id", "hit_id"});
            readWithMomenta(*m_simHits, {"particle_id"});
            return;
        }
        for (const char* name : {"tx", "ty", "tz"})
            if (!m_simHits->file().has(name))
                throw m_simHits->file().lacks(name, "Add it, or move this file away from the measurements");
        readWithMomenta(*m_simHits, {"particle_id", "volume_id", "layer_id", "sensitive_id"}, {"tx", "ty", "tz"});
    }

    /// Rows of hits stand in for a particles file that there is none of.
    void readWithMomenta(SideFile& side, const IdNames& ids, std::vector<std::string> reals = {},
                         std::vector<std::string> others = {}) {
        if (const ParticleColumns columns(side.file().header().names, RowKind::Hit);
            !m_particles && columns.givesMomenta()) {
            std::ranges::copy(columns.names(), std::back_inserter(reals));
            std::ranges::copy(columns.codeNames(), std::back_inserter(others));
            m_columns = columns;
            m_withMomenta = &side;
        }
        side.read(m_read, ids, reals, others);
    }

    void readParticles() {
        if (!m_particles) {
            std::vector<std::string> names;
            for (const auto& [name, column] : m_read.noHits.columns())
                if (column.type() != ColumnType::Text)
                    names.push_back(name);
            if (const ParticleColumns columns(names, RowKind::Hit);
                !m_columns && columns.givesMomenta() && m_read.noHits.find("particle_id"))
                m_columns = columns;
            return;
        }
        const TableFile& file = m_particles->file();
        m_columns.emplace(file.header().names, RowKind::Particle);
        if (const std::optional<std::string> component = m_columns->missingComponent())
            throw file.lacks(*component, "Give px, py and pz, or pt and eta");
        const bool hasMomenta = m_columns->givesMomenta();
        m_particles->read(m_read, IdNames{"particle_id"}, m_columns->names(),
                          hasMomenta ? m_columns->codeNames() : file.header().names);
        if (hasMomenta)
            return;
        if (const std::vector<std::string> others = m_columns->unexplainedIn(m_particles->allRows()); !others.empty())
            throw InputError(
                file.headerPlace(),
                fmt::format("no columns are known to be momenta, but these may be: {}", joined(others, ", ")),
                "Name momenta px, py and pz, or pt and eta, or p and theta. If these are none, remove them");
        m_read.warnings.push_back(
            fmt::format("{} has no columns that are known to be momenta. Name them px, py and pz, or pt and eta.",
                        file.source().path));
    }

    void becomeOneEmptyEvent() {
        m_read.hasEventColumn = m_read.hasRunColumn = false;
        m_read.events.push_back({.file = m_read.files.front().path, .hits = m_read.noHits});
    }

    void attach(std::size_t index) {
        RawEvent& event = m_read.events[index];
        const auto rowsOf = [&](const SideFile& side) { return side.rowsOf(m_read, index); };
        RawTruth& truth = event.truth.emplace(RawTruth{.labelled = std::vector<std::uint8_t>(event.hits.rowCount())});
        if (m_truth)
            linkByHitId(event, m_read.hasHitIds, rowsOf(*m_truth), m_read.warnings);
        if (event.hits.find("particle_id"))
            linkByColumn(event, m_source.truth);
        else if (m_contributions)
            linkByLine(event, *m_contributions);
        else if (m_map)
            linkByMeasurement(event, rowsOf(*m_map), rowsOf(*m_simHits));
        else if (m_simHits)
            linkByPosition(event, rowsOf(*m_simHits));

        if (m_particles)
            truth.particles = m_columns->describe(withDistinctParticles(rowsOf(*m_particles)).table,
                                                  m_particles->file().source().path, m_study);
        truth.zeroMayBeNoise = !isFromActs() && !listsParticleZero(truth.particles);
        if (m_particles || !m_columns)
            return;
        const FileRows rows = m_withMomenta ? rowsOf(*m_withMomenta) : FileRows{event.file, event.hits};
        truth.particles = m_columns->describeFromHits(rows.table, rows.file, m_study);
        if (truth.zeroMayBeNoise && listsParticleZero(truth.particles)) // it is the first
            truth.particles = truth.particles.slice(1, truth.particles.rowCount() - 1);
    }

    void explainUnusedParticles() {
        for (const std::filesystem::path& path : {m_source.particles, m_source.tracks})
            if (!path.empty() && (path == m_source.particles || m_source.named.contains(path)))
                passOver(path, "nothing says which particle made each hit",
                         "Give a truth file, or name the hits' column of particles in input.columns.particle");
    }

    /// ACTS and TrackML keep tables beside their hits that are of no use here, and no user is surprised by that.
    void passOver(const std::filesystem::path& path, std::string_view reason, std::string_view remedy) {
        if (m_source.named.contains(path))
            throw InputError({path.string()}, fmt::format("cannot be used for particles, because {}", reason),
                             fmt::format("{}, or leave this file out", remedy));
        if (!isFromActs() && m_read.format != "TrackML")
            m_read.warnings.push_back(fmt::format("{} is not used, because {}. {}.", path.string(), reason, remedy));
    }

    bool isFromActs() const { return m_read.format == "ACTS" || m_read.format == "ColliderML"; }

    TableEvents& m_read;
    const HitSource& m_source;
    const Study& m_study;
    std::optional<SideFile> m_truth;
    std::optional<SideFile> m_particles;
    std::optional<SideFile> m_simHits;
    std::optional<SideFile> m_map;
    std::optional<FileRows> m_contributions;
    std::optional<ParticleColumns> m_columns; ///< of the particles, or else of m_withMomenta, or else of the hits
    const SideFile* m_withMomenta = nullptr;
};

} // namespace

void attachTruth(TableEvents& read, const HitSource& source, const Study& study) {
    TruthReader(read, source, study).run();
}

} // namespace seedbed
