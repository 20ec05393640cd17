#pragma once

#include "compute/input/events/acts_ids.h"
#include "compute/input/layers/infer_layers.h"
#include "compute/input/loading/column_cache.h"
#include "compute/input/loading/grouped_event.h"
#include "compute/input/loading/sources.h"

#include <condition_variable>
#include <future>

namespace seedbed {

/// What other files have shown about how each must be read.
struct Reading {
    std::set<std::string> asText; ///< numbers in a column that is text elsewhere keep their spelling
    ActsIdEvidence geometryIds;

    bool operator==(const Reading&) const = default;
};

struct SourceFacts : FileFacts {
    std::size_t eventCount = 0;
    ActsIdEvidence geometryIds;
    bool layersInferred = false;
    LeftOut leftOut;
};

struct GroupedSource {
    SourceFacts facts;
    std::vector<GroupedEvent> events;

    std::uint64_t bytes() const;
};

inline auto membersOf(Reading& reading) {
    return std::tie(reading.asText, reading.geometryIds);
}

inline auto membersOf(InputFile& file) {
    return std::tie(file.path, file.bytes, file.checksum);
}

inline auto membersOf(SourceFacts& facts) {
    return std::tie(facts.format, facts.files, facts.eventCount, facts.numbered, facts.followsOn, facts.runs,
                    facts.exactPositions, facts.layersInferred, facts.geometryIds, facts.declaredLayers, facts.leftOut,
                    facts.warnings);
}

/// Keeps the sources that are being parsed within a number of bytes. One that is larger has its turn alone.
class ParserMemory {
public:
    explicit ParserMemory(std::uint64_t bytes) : m_total(bytes), m_free(bytes) {}

    class Turn {
    public:
        Turn(ParserMemory& memory, std::uint64_t bytes);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        ParserMemory& m_memory;
        std::uint64_t m_bytes;
    };

private:
    std::mutex m_mutex;
    std::condition_variable m_freed;
    std::uint64_t m_total;
    std::uint64_t m_free;
};

/// Reads sources from the column cache, or else parses them and leaves them there. Threads share it.
class SourceReader {
public:
    /// Reads only the first `count` of them.
    SourceReader(Sources sources, std::size_t count);

    const Sources& sources() const { return m_sources; }
    std::size_t size() const { return m_stamps.size(); }

    /// Null without a geometry, or if `input.skip_bad` leaves a bad one out. It is read beside the first sources.
    const GeometryFile* geometry() const;
    /// Why the geometry was left out; empty if it was not.
    const std::string& geometryFailure() const { return m_geometry.get().failure; }

    std::shared_ptr<const GroupedSource> read(std::size_t source, const Reading& reading);
    /// One event of a source, if the cache has it.
    std::optional<GroupedEvent> findEvent(std::size_t source, std::size_t event, const Reading& reading) const;

    /// A record about all the sources as they are now.
    std::optional<std::string> findIndex() const;
    void keepIndex(const std::string& bytes);

private:
    struct ReadGeometry {
        std::optional<GeometryFile> file;
        std::string failure;
    };

    ReadGeometry readGeometry() const;
    /// Learnt once, from the first sources. `read` is what `source` holds, which need not be parsed again.
    const InferredLayers& layersFor(std::size_t source, const FileEvents& read);
    InferredLayers learnLayers(std::size_t asking, const FileEvents& read);
    FileEvents readRaw(std::size_t source, const Reading& reading);
    GroupedSource parse(std::size_t source, const Reading& reading);
    std::optional<GroupedSource> find(const std::string& key) const;
    /// Empty for what is not cached.
    std::string keyOf(std::size_t source, const Reading& reading) const;
    /// The same for a source whose layers were inferred, which depend on the other sources too.
    std::string inferredKeyOf(const std::string& key) const;
    std::string indexKey() const;

    Sources m_sources;
    std::string m_commonStamp;
    std::vector<std::string> m_stamps; ///< from before any was read
    std::string m_stampOfAll;          ///< empty if any has none
    ColumnCache m_cache;
    ParserMemory m_parsers;
    std::mutex m_pipesMutex;
    std::map<std::size_t, FileEvents> m_pipes;
    std::shared_future<ReadGeometry> m_geometry;
    std::mutex m_inferredMutex;
    std::optional<InferredLayers> m_inferred;
};

} // namespace seedbed
