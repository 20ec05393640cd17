#pragma once

#include "compute/base/core/progress.h"
#include "compute/input/geometry/modules.h"
#include "compute/input/loading/source_reader.h"

namespace seedbed {

/// An event of a survey, and where to find it.
struct SurveyedEvent {
    EventEntry entry;
    std::uint32_t source = 0;
    std::uint32_t index = 0; ///< among its source's
};

/// What one pass over all the sources shows. It is small beside their hits.
struct Survey {
    Reading reading;
    SourceFacts facts; ///< of all together
    Schema schema;
    std::vector<LayerSpread> layers;          ///< by rising key
    std::vector<SurveyedEvent> events;        ///< by rising number
    std::vector<std::string> sourceChecksums; ///< to notice a file that changes
    std::uint64_t largestSourceBytes = 0;
    ModuleCounts modules;

    std::vector<std::string> skipped;
    std::map<std::size_t, std::shared_ptr<const GroupedSource>> kept; ///< sources that need not be read again
};

/// From the cache, or else by reading on all cores. Progress counts sources. Throws InputError or Cancelled.
Survey surveySources(SourceReader& reader, std::uint64_t keptBytes, const Progress& progress);

std::string checksumOf(const SourceFacts& facts);

/// A survey that skipped a file is never cached, since the file may be readable next time.
inline auto membersOf(Survey& survey) {
    return std::tie(survey.reading, survey.facts, survey.schema, survey.layers, survey.events, survey.sourceChecksums,
                    survey.largestSourceBytes, survey.modules.hits, survey.modules.offModule);
}

} // namespace seedbed
