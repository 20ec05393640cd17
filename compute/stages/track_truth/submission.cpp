#include "compute/stages/track_truth/submission.h"

#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_stage.h"

#include <algorithm>

namespace seedbed {

Table submissionTable(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) -> Table {
        const auto& found = foundTracksOf(batch);
        const Segments& segments = gridOf(batch).hits.segments;
        const std::vector<std::uint32_t> trackOfRow = batch.backend().download(found.owners);
        const Column searchedIds = download(batch.backend(), gridOf(batch).hits.table)["hit_id"];
        std::vector<std::uint64_t> eventIds, hitIds;
        std::vector<std::uint32_t> trackIds;
        for (std::uint32_t i = 0; i < segments.eventCount(); ++i) {
            if (leftOutOf(batch)[i])
                continue;
            const std::size_t first = hitIds.size();
            batch.data().event(batch.events().first + i)->hits["hit_id"].visit([&](const auto& ids) {
                hitIds.insert(hitIds.end(), ids.begin(), ids.end());
            });
            const std::span ofEvent = std::span(hitIds).subspan(first);
            std::ranges::sort(ofEvent);
            eventIds.resize(hitIds.size(), segments.eventNumbers[i]);
            trackIds.resize(hitIds.size());
            for (std::uint32_t row = segments.eventStart(i); row < segments.eventStart(i + 1); ++row)
                if (trackOfRow[row] != NO_TRACK)
                    trackIds[first + (std::ranges::lower_bound(ofEvent, searchedIds.integer(row)) - ofEvent.begin())] =
                        trackOfRow[row] - found.eventStarts[i] + 1;
        }
        return {{"event_id", std::move(eventIds)}, {"hit_id", std::move(hitIds)}, {"track_id", std::move(trackIds)}};
    });
}

} // namespace seedbed
