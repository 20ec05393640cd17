#include "compute/input/loading/source_reader.h"

#include "compute/base/core/files.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/input/columns/measurements.h"
#include "compute/input/dataset/event_store.h"
#include "compute/input/discovery/file_pieces.h"
#include "compute/input/loading/common_schema.h"
#include "compute/input/loading/packing.h"
#include "compute/input/simulate/description.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

ColumnCache openColumnCache(const Study& study) {
    const std::filesystem::path folder = cacheFolder();
    return {folder.empty() ? folder : folder / "columns", cacheLimitBytes(study)};
}

std::uint64_t bytesToParse(const Sources& sources, std::size_t source) {
    constexpr std::uint64_t usual = 96 << 20; // a full TrackML event with its truth takes about a third of this
    return std::max(usual, bytesToParseEach * sources.pieceBytesOf(source));
}

} // namespace

ParserMemory::Turn::Turn(ParserMemory& memory, std::uint64_t bytes)
    : m_memory(memory), m_bytes(std::min(bytes, memory.m_total)) {
    std::unique_lock lock(m_memory.m_mutex);
    m_memory.m_freed.wait(lock, [&] { return m_memory.m_free >= m_bytes; });
    m_memory.m_free -= m_bytes;
}

ParserMemory::Turn::~Turn() {
    const std::scoped_lock lock(m_memory.m_mutex);
    m_memory.m_free += m_bytes;
    m_memory.m_freed.notify_all();
}

std::uint64_t GroupedSource::bytes() const {
    std::uint64_t sum = 0;
    for (const GroupedEvent& event : events)
        sum += bytesOf(asEvent(event)) + std::span(event.layers).size_bytes();
    return sum;
}

SourceReader::SourceReader(Sources sources, std::size_t count)
    : m_sources(std::move(sources)),
      m_commonStamp(m_sources.commonStamp()),
      m_stamps(count),
      m_cache(openColumnCache(m_sources.study())),
      m_parsers(hostBudgetBytes(m_sources.study())),
      m_geometry(std::async(std::launch::async, &SourceReader::readGeometry, this)) {
    parallelFor(m_commonStamp.empty() ? 0 : count, [this](std::size_t i) {
        if (const std::string stamp = m_sources.stampOf(i); !stamp.empty())
            m_stamps[i] = checksum(stamp);
    });
    if (const std::string all = indexKey(); !all.empty())
        m_stampOfAll = checksum(all);
}

SourceReader::ReadGeometry SourceReader::readGeometry() const try {
    return {m_sources.readGeometry()};
} catch (const Error& error) {
    if (m_sources.size() == 0 || exampleOf(m_sources.study()))
        throw;
    if (!m_sources.study()[settings::inputSkipBad])
        throw Error(Failure::Input, fmt::format("{} To go on without a geometry, set input.skip_bad.", error.what()));
    return {.failure = error.what()};
}

const GeometryFile* SourceReader::geometry() const {
    const std::optional<GeometryFile>& file = m_geometry.get().file;
    return file ? &*file : nullptr;
}

const InferredLayers& SourceReader::layersFor(std::size_t source, const FileEvents& read) {
    const std::scoped_lock lock(m_inferredMutex);
    if (!m_inferred)
        m_inferred = learnLayers(source, read);
    return *m_inferred;
}

InferredLayers SourceReader::learnLayers(std::size_t asking, const FileEvents& read) {
    const Beam beam = beamOf(m_sources.study());
    const Column none = std::vector<float>();
    std::vector<Table> sample{{{"x", none}, {"y", none}, {"z", none}}};
    if (geometry())
        return inferLayers(sample.front(), beam, std::make_shared<const Geometry>(geometry()->geometry));
    for (std::size_t source = 0, hits = 0; source < size() && hits < inferenceSampleHits; ++source) {
        try {
            const FileEvents other = source == asking ? FileEvents() : readRaw(source, {});
            for (const RawEvent& event : (source == asking ? read : other).events) {
                if (hits >= inferenceSampleHits || !lacksLayers(event.hits))
                    continue;
                sample.push_back({{"x", event.hits["x"]}, {"y", event.hits["y"]}, {"z", event.hits["z"]}});
                hits += event.hits.rowCount();
            }
        } catch (const Error&) {
            continue; // that source reports its own fault when it is parsed
        }
    }
    return inferLayers(concatenate(sample), beam, nullptr);
}

FileEvents SourceReader::readRaw(std::size_t source, const Reading& reading) {
    if (m_sources.canBeReadAgain(source))
        return m_sources.read(source, reading.asText);
    const std::scoped_lock lock(m_pipesMutex);
    if (!m_pipes.contains(source))
        m_pipes.emplace(source, m_sources.read(source, reading.asText));
    return m_pipes.at(source);
}

GroupedSource SourceReader::parse(std::size_t source, const Reading& reading) {
    const ParserMemory::Turn turn(m_parsers, bytesToParse(m_sources, source));
    FileEvents read = readRaw(source, reading);
    GroupedSource grouped{{read, read.events.size(), actsIdEvidenceOf(read.events)}};
    SourceFacts& facts = grouped.facts;
    ActsIdEvidence geometryIds = facts.geometryIds;
    geometryIds.include(reading.geometryIds);
    const bool needsGeometry = geometryIds.bits != 0; // otherwise it may go on being read
    const ActsIdScheme scheme =
        actsIdSchemeOf(geometryIds, needsGeometry && geometry() ? geometry()->actsLayout : std::nullopt);
    facts.layersInferred =
        m_sources.study()[settings::inputInferLayers] && std::ranges::any_of(read.events, lacksLayers, &RawEvent::hits);
    const InferredLayers* inferred = facts.layersInferred ? &layersFor(source, read) : nullptr;
    if (inferred)
        std::ranges::copy(inferred->warnings, std::back_inserter(facts.warnings));
    for (RawEvent& event : read.events) {
        decodeGeometryIds(event.hits, scheme);
        if (read.ofMeasurements)
            placeMeasurements(event, geometry() ? &geometry()->geometry : nullptr);
        if (inferred && lacksLayers(event.hits))
            event.hits = withInferredLayers(event.hits, *inferred);
        if (read.events.size() > 1)
            event.hits = withOwnDictionaries(event.hits);
        grouped.events.push_back(groupByLayer(event, beamOf(m_sources.study()), facts.leftOut));
        event = {};
    }
    return grouped;
}

std::shared_ptr<const GroupedSource> SourceReader::read(std::size_t source, const Reading& reading) {
    std::string key = keyOf(source, reading);
    for (const std::string& either : {key, inferredKeyOf(key)})
        if (std::optional<GroupedSource> cached = find(either))
            return std::make_shared<const GroupedSource>(std::move(*cached));
    const auto grouped = std::make_shared<const GroupedSource>(parse(source, reading));
    if (grouped->facts.layersInferred)
        key = inferredKeyOf(key);
    const bool isAsStamped = !key.empty() && checksum(m_sources.stampOf(source)) == m_stamps[source];
    if (isAsStamped && geometryFailure().empty())
        m_cache.write(key, grouped->bytes(), grouped->events.size() + 1, [&](std::size_t record) {
            return record == 0 ? packed(grouped->facts) : packed(grouped->events[record - 1]);
        });
    return grouped;
}

std::optional<GroupedSource> SourceReader::find(const std::string& key) const {
    std::optional<std::string> record = key.empty() ? std::nullopt : m_cache.read(key, 0);
    if (!record)
        return std::nullopt;
    GroupedSource source{unpacked<SourceFacts>(*record)};
    while (source.events.size() < source.facts.eventCount) {
        record = m_cache.read(key, source.events.size() + 1);
        if (!record)
            return std::nullopt;
        source.events.push_back(unpacked<GroupedEvent>(*record));
    }
    return source;
}

std::optional<GroupedEvent> SourceReader::findEvent(std::size_t source, std::size_t event,
                                                    const Reading& reading) const {
    const std::string key = keyOf(source, reading);
    for (const std::string& either : {key, inferredKeyOf(key)})
        if (const std::optional<std::string> record = either.empty() ? std::nullopt : m_cache.read(either, event + 1))
            return unpacked<GroupedEvent>(*record);
    return std::nullopt;
}

std::string SourceReader::keyOf(std::size_t source, const Reading& reading) const {
    return m_stamps[source].empty() ? "" : m_commonStamp + m_stamps[source] + packed(reading);
}

std::string SourceReader::inferredKeyOf(const std::string& key) const {
    return key.empty() || m_stampOfAll.empty() ? "" : key + m_stampOfAll;
}

std::string SourceReader::indexKey() const {
    if (m_stamps.empty() || std::ranges::any_of(m_stamps, &std::string::empty))
        return {};
    return "index\n" + m_commonStamp + joined(m_stamps);
}

std::optional<std::string> SourceReader::findIndex() const {
    const std::string key = indexKey();
    return key.empty() ? std::nullopt : m_cache.read(key, 0);
}

void SourceReader::keepIndex(const std::string& bytes) {
    if (const std::string key = indexKey(); !key.empty())
        m_cache.write(key, bytes.size(), 1, [&](std::size_t) { return bytes; });
}

} // namespace seedbed
