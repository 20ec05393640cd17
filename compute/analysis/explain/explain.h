// Why particles were lost. It all runs on the host, with the code that made the cuts.
#pragma once

#include "compute/analysis/explain/loss.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

#include <map>
#include <stop_token>

namespace seedbed {

class Pipeline;

/// What explaining needs of a pipeline. It is cheap to copy, and any thread may use it while the data lives.
struct SearchedBatch {
    /// Takes what the pipeline has selected, which must be valid for Booklet.
    explicit SearchedBatch(Pipeline& pipeline);

    const Dataset* data;
    std::vector<Event> events;
    Study study;
    Table particles;
    Table hits;
    Table claimedParticles; ///< by unknown seeds
    std::stop_token stop;
};

/// A search window at one radius. φ is not wrapped, so `phiLow` is never above `phiHigh`.
struct WindowSlice {
    float r = 0;
    float zLow = 0;
    float zHigh = 0;
    float phiLow = 0;
    float phiHigh = 0;
};

/// Where a hit looked for a partner on one side.
struct SearchWindow {
    std::uint64_t hitId = 0;
    bool isTop = false;
    std::vector<WindowSlice> slices; ///< by rising r; never empty
};

struct ParticleStory {
    ParticleKey particle;
    bool target = false;
    std::vector<TrackHit> hits; ///< by layer
    std::optional<Loss> loss;   ///< nothing if it was found
    std::vector<SearchWindow> windows;
};

/// For each cut, its quantity in the triplets of a target's own hits that pass all the other cuts. So the values beyond
/// a limit are those that it alone removes. Of a triplet's two pairs, the one nearer to failing counts.
struct TrueValues {
    std::map<const SettingInfo*, std::vector<float>> ofCut;
    std::uint64_t targets = 0; ///< that were measured
};

/// The cuts of both methods that TrueValues can hold.
std::span<const SettingInfo* const> measuredCuts();

// Each of these throws Cancelled if asked to stop.

/// One for each target that was not found, by event and particle id.
std::vector<Loss> explainLosses(const SearchedBatch& batch);

/// It need not be a target. Throws InputError if the batch has no such particle.
ParticleStory explainParticle(const SearchedBatch& batch, ParticleKey particle);

/// Takes the targets in order, until a cut has `enough` values.
TrueValues measureTrueValues(const SearchedBatch& batch, std::size_t enough);

/// The `particles` table, with `reason`, `value` and `limit` for those of its rows that `losses` lists in order.
Table withReasons(Table particles, std::span<const Loss> losses);

} // namespace seedbed
