#include "compute/input/loading/dataset_index.h"

#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/parallel.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/common_schema.h"
#include "compute/input/loading/event_numbers.h"
#include "compute/input/loading/layer_layout.h"
#include "compute/input/loading/packing.h"

#include <atomic>

namespace seedbed {
namespace {

/// What the index takes from one source.
struct SourceNotes {
    SourceFacts facts;
    ColumnCensus columns;
    std::map<LayerKey, LayerSpread> layers;
    std::vector<EventEntry> events;
    std::string failure;
};

/// Reads the sources in parallel, and takes their notes in order, so that the result does not depend on timing.
class Indexer {
public:
    Indexer(SourceReader& reader, Reading reading, std::uint64_t keptBytes)
        : m_reader(reader), m_sources(reader.sources()), m_room(keptBytes), m_index{.reading = std::move(reading)} {}

    void readAll(const Progress& progress) {
        constexpr std::size_t sourcesInRound = 1024;
        std::atomic<std::size_t> done = 0;
        progress.report(0, m_reader.size());
        for (std::size_t first = 0; first < m_reader.size(); first += sourcesInRound) {
            std::vector<SourceNotes> notes(std::min(sourcesInRound, m_reader.size() - first));
            parallelFor(notes.size(), [&](std::size_t i) {
                notes[i] = takeNotes(first + i);
                progress.report(++done, m_reader.size());
            });
            for (std::size_t i = 0; i < notes.size(); ++i)
                include(first + i, notes[i]);
        }
        if (!m_index.skipped.empty() && m_index.skipped.size() == m_reader.size())
            throw Error(Failure::Input, "No file could be read. " + m_index.skipped.front());
    }

    /// How the sources should have been read, now that all have been seen.
    Reading betterReading() const {
        Reading better = m_index.reading;
        better.asText.merge(m_columns.partlyText());
        if (m_schemes.size() > 1)
            better.geometryIds = m_index.facts.geometryIds;
        return better;
    }

    DatasetIndex finish() && {
        m_index.schema = m_columns.commonSchema(m_index.facts.warnings);
        for (const auto& [key, spread] : m_layers)
            m_index.layers.push_back(spread);
        orderEvents();
        return std::move(m_index);
    }

private:
    SourceNotes takeNotes(std::size_t source) try {
        const std::shared_ptr<const GroupedSource> grouped = m_reader.read(source, m_index.reading);
        SourceNotes notes{grouped->facts};
        for (const GroupedEvent& event : grouped->events) {
            notes.columns.include({event.hits, m_sources.nameOf(source)});
            notes.events.push_back(entryOf(asEvent(event)));
            for (const LayerSpread& layer : event.layers)
                notes.layers[layer.key].include(layer);
            if (const GeometryFile* file = m_reader.geometry())
                countOnModules(event, file->geometry);
        }
        const std::uint64_t bytes = grouped->bytes();
        const std::scoped_lock lock(m_mutex);
        m_index.largestSourceBytes = std::max(m_index.largestSourceBytes, bytes);
        if (bytes <= m_room) {
            m_room -= bytes;
            m_index.kept[source] = grouped;
        }
        return notes;
    } catch (const Error& error) {
        if (!m_sources.study()[settings::inputSkipBad])
            throw;
        return {.failure = error.what()};
    }

    void countOnModules(const GroupedEvent& event, const Geometry& geometry) {
        const std::vector<std::uint32_t> layers = mapped(event.layers, [&](const LayerSpread& layer) {
            return geometry.findLayer(layer.key.volumeId, layer.key.layerId);
        });
        const ModuleCounts counts = countModuleHits(asEvent(event), geometry, layers);
        const std::scoped_lock lock(m_mutex);
        m_index.modules += counts;
    }

    void include(std::size_t source, const SourceNotes& notes) {
        m_index.sourceFiles.emplace_back();
        m_index.sourceChecksums.push_back(checksumOf(notes.facts));
        if (!notes.failure.empty()) {
            m_index.skipped.push_back(notes.failure);
            return;
        }
        includeFacts(notes.facts);
        m_columns.include(notes.columns);
        for (const auto& [key, spread] : notes.layers)
            m_layers[key].include(spread);
        requireFewLayers(m_layers.size());
        SourceNumbers& numbers = m_numbers.emplace_back(SourceNumbers{.name = m_sources.nameOf(source),
                                                                      .runs = notes.facts.runs,
                                                                      .numbered = notes.facts.numbered,
                                                                      .followsOn = notes.facts.followsOn,
                                                                      .inName = m_sources.eventNumberOf(source)});
        for (std::uint32_t i = 0; i < notes.events.size(); ++i) {
            m_index.events.push_back({notes.events[i], static_cast<std::uint32_t>(source), i});
            numbers.numbers.push_back(notes.events[i].number);
        }
    }

    void includeFacts(const SourceFacts& facts) {
        SourceFacts& all = m_index.facts;
        all.format = all.format.empty() || all.format == facts.format ? facts.format : "CSV";
        all.exactPositions |= facts.exactPositions;
        all.layersInferred |= facts.layersInferred;
        all.geometryIds.include(facts.geometryIds);
        all.leftOut.include(facts.leftOut);
        // Sources share a side file, and pieces their files and warnings.
        for (const InputFile& file : facts.files) {
            const auto [entry, isNew] = m_paths.try_emplace(file.path, all.files.size());
            if (isNew)
                all.files.push_back(file);
            m_index.sourceFiles.back().push_back(entry->second);
        }
        std::ranges::copy_if(facts.warnings, std::back_inserter(all.warnings),
                             [&](const std::string& warning) { return m_warnings.insert(warning).second; });
        all.declaredLayers.insert(facts.declaredLayers.begin(), facts.declaredLayers.end());
        if (facts.geometryIds.bits != 0)
            m_schemes.insert(actsIdSchemeOf(facts.geometryIds,
                                            m_reader.geometry() ? m_reader.geometry()->actsLayout : std::nullopt));
    }

    void orderEvents() {
        numberEvents(m_numbers, m_index.facts.warnings);
        auto next = m_index.events.begin();
        for (const SourceNumbers& source : m_numbers)
            for (const std::uint64_t number : source.numbers)
                next++->entry.number = number;
        std::ranges::sort(m_index.events, {}, [](const IndexEntry& event) { return event.entry.number; });
    }

    SourceReader& m_reader;
    const Sources& m_sources;
    std::mutex m_mutex; ///< for what takeNotes changes
    std::uint64_t m_room;
    DatasetIndex m_index;
    ColumnCensus m_columns;
    std::map<LayerKey, LayerSpread> m_layers;
    std::set<ActsIdScheme> m_schemes;
    std::map<std::string, std::uint32_t> m_paths;
    std::set<std::string> m_warnings;
    std::vector<SourceNumbers> m_numbers;
};

} // namespace

std::string checksumOf(const SourceFacts& facts) {
    return checksum(packed(facts.files));
}

DatasetIndex indexSources(SourceReader& reader, std::uint64_t keptBytes, const Progress& progress) {
    if (const std::optional<std::string> cached = reader.findIndex())
        return unpacked<DatasetIndex>(*cached);
    // Files nearly always agree, and then one pass is enough.
    for (Reading reading;;) {
        Indexer indexer(reader, reading, keptBytes);
        indexer.readAll(progress);
        if (Reading better = indexer.betterReading(); better != reading) {
            reading = std::move(better);
            continue;
        }
        DatasetIndex index = std::move(indexer).finish();
        if (index.skipped.empty() && reader.geometryFailure().empty())
            reader.keepIndex(packed(index));
        return index;
    }
}

} // namespace seedbed
