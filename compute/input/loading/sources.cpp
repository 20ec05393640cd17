#include "compute/input/loading/sources.h"

#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/discovery/file_pieces.h"
#include "compute/input/experiments/read_source.h"
#include "compute/input/simulate/example.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// One spelling for each place, so that the cache knows it again. The last part may be a link whose name matters.
std::filesystem::path usualSpelling(const std::filesystem::path& path) {
    if (isInMemory(path))
        return path;
    std::error_code unreachable;
    const std::filesystem::path whole = absolute(path, unreachable);
    const bool endsInName = whole.filename() != "." && whole.filename() != "..";
    const std::filesystem::path usual = endsInName
                                            ? weakly_canonical(whole.parent_path(), unreachable) / whole.filename()
                                            : weakly_canonical(whole, unreachable);
    return unreachable ? path : usual;
}

InputFiles findFilesOf(const Study& study) {
    InputFiles found;
    if (!exampleOf(study)) {
        std::vector<std::string> paths;
        for (const std::string& path : study[settings::inputPaths])
            paths.push_back(usualSpelling(path));
        found = findInputFiles(paths, study);
        found.sources = cutIntoPieces(std::move(found.sources), study, largestPieceBytes(study));
    }
    if (const std::string chosen = study[settings::inputDetector].value_or(""); !chosen.empty())
        found.geometry = usualSpelling(chosen);
    return found;
}

/// File times are as coarse as a second on some systems, so a stamp can miss a change to a file this new.
bool isStillWarm(const std::filesystem::path& path) {
    using namespace std::chrono_literals;
    std::error_code insideArchive;
    const auto written = last_write_time(path, insideArchive);
    if (insideArchive)
        return path.has_relative_path() && isStillWarm(path.parent_path());
    return std::chrono::abs(std::filesystem::file_time_type::clock::now() - written) < 2s;
}

std::string stampOfFiles(std::span<const std::filesystem::path> paths) {
    std::string stamp;
    for (const std::filesystem::path& path : paths) {
        const std::string own = stampOf(path);
        if (own.empty() || isStillWarm(path))
            return {};
        stamp += fmt::format("{}\n{}\n", path.string(), own);
    }
    return stamp;
}

/// The same files are read in another way if they have other roles, or if only a piece is wanted.
std::string stampOfPairing(const HitSource& source) {
    std::string stamp;
    for (const std::filesystem::path& path :
         {source.truth, source.particles, source.tracks, source.simHits, source.simHitMap})
        stamp += fmt::format("{:d}{:d}{:d} ", path.empty(), source.named.contains(path), source.shared.contains(path));
    if (source.piece)
        stamp += fmt::format("events {} to {}\n", source.piece->firstEvent, source.piece->lastEvent);
    return stamp;
}

} // namespace

Sources::Sources(Study study, const std::shared_ptr<Simulator>& simulator)
    : m_study(std::move(study)),
      m_example(exampleOf(m_study) ? std::make_shared<const Example>(m_study, simulator) : nullptr),
      m_files(findFilesOf(m_study)),
      m_size(m_example ? m_study[settings::exampleEvents] : m_files.sources.size()) {}

std::string Sources::nameOf(std::size_t source) const {
    return m_example ? m_example->name() : m_files.sources[source].hits.string();
}

std::optional<std::uint64_t> Sources::eventNumberOf(std::size_t source) const {
    return m_example ? source : m_files.sources[source].eventNumber;
}

std::uint64_t Sources::pieceBytesOf(std::size_t source) const {
    return m_example || !m_files.sources[source].piece ? 0 : m_files.sources[source].piece->bytes;
}

bool Sources::canBeReadAgain(std::size_t source) const {
    std::error_code insideArchive;
    return m_example || !is_other(m_files.sources[source].hits, insideArchive);
}

FileEvents Sources::read(std::size_t source, const std::set<std::string>& asText) const {
    return m_example ? m_example->read(source) : readSource(m_files.sources[source], m_study, asText);
}

std::optional<GeometryFile> Sources::readGeometry() const {
    if (m_files.geometry.empty())
        return m_example ? std::optional(GeometryFile{m_example->geometry()}) : std::nullopt;
    GeometryFile file = readGeometryFile(m_files.geometry);
    // Layers that the user made up are not the geometry's.
    if ((m_study[settings::inputColumnLayer] || m_study[settings::inputColumnVolume]) &&
        !m_study[settings::inputColumnModule] && !m_example)
        file.geometry.idsAreShared = false;
    return file;
}

std::string Sources::stampOf(std::size_t source) const {
    constexpr std::size_t eventsSimulatedAtOnce = 32;
    if (m_example)
        return m_size > eventsSimulatedAtOnce ? fmt::format("{} {}", m_example->name(), source) : "";
    const std::string stamp = stampOfFiles(filesOf(m_files.sources[source]));
    return stamp.empty() ? "" : stamp + stampOfPairing(m_files.sources[source]);
}

std::string Sources::commonStamp() const {
    std::string stamp = m_files.geometry.empty() ? "no geometry\n" : stampOfFiles({&m_files.geometry, 1});
    if (stamp.empty())
        return {};
    for (const auto& [key, value] : m_study.changes())
        if (const SettingInfo& info = findSetting(key); info.stage == stages::input && info.changesParsing)
            stamp += fmt::format("{} = {}\n", key, toToml(value));
    return stamp;
}

} // namespace seedbed
