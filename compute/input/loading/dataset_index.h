#pragma once

#include "compute/base/core/progress.h"
#include "compute/input/geometry/modules.h"
#include "compute/input/loading/source_reader.h"

namespace seedbed {

/// An event of an index, and where to find it.
struct IndexEntry {
    EventEntry entry;
    std::uint32_t source = 0;
    std::uint32_t index = 0; ///< among its source's
};

/// What one pass over all the sources shows. It is small beside their hits.
struct DatasetIndex {
    Reading reading;
    SourceFacts facts; ///< of all together
    Schema schema;
    std::vector<LayerSpread> layers;                     ///< by rising key
    std::vector<IndexEntry> events;                      ///< by rising number
    std::vector<std::vector<std::uint32_t>> sourceFiles; ///< positions in `facts.files`
    std::vector<std::string> sourceChecksums;            ///< to notice a file that changes
    std::uint64_t largestSourceBytes = 0;
    ModuleCounts modules;

    std::vector<std::string> skipped;
    std::map<std::size_t, std::shared_ptr<const GroupedSource>> kept; ///< sources that need not be read again
};

/// From the cache, or else by reading on all cores. Progress counts sources. Throws InputError or Cancelled.
DatasetIndex indexSources(SourceReader& reader, std::uint64_t keptBytes, const Progress& progress);

std::string checksumOf(const SourceFacts& facts);

/// An index that skipped a file is never cached, since the file may be readable next time.
inline auto membersOf(DatasetIndex& index) {
    return std::tie(index.reading, index.facts, index.schema, index.layers, index.events, index.sourceFiles,
                    index.sourceChecksums, index.largestSourceBytes, index.modules.hits, index.modules.offModule);
}

} // namespace seedbed
