#pragma once

#include "compute/analysis/explain/loss_diagnosis.h"
#include "compute/analysis/explain/track_loss.h"
#include "compute/analysis/explain/tracked_event.h"

namespace seedbed {

/// How far a particle gets in one pass.
struct PassAttempt {
    std::optional<TrackLoss> loss; ///< nothing if it gets a track
    std::optional<Seed> seed;
    std::size_t hitsFollowed = 0; ///< of its own
};

/// One pass over one event, which can be run again for any particle. Threads may share it.
class PassReplay {
public:
    /// The event must outlive it.
    PassReplay(const TrackedEvent& event, std::uint32_t pass);

    /// What became of the particle's seeds, or why it had none: for each reason the attempt that got furthest, and the
    /// furthest first. Each has a loss, with its pass. There are none if the pass is not to blame, as when an earlier
    /// track of the particle's own had left too few of its hits free.
    std::vector<PassAttempt> attemptsOf(const ParticleHits& particle) const;
    /// Loosens whatever stops the attempt until nothing does, and keeps the edits that it cannot do without. Empty if
    /// that does not lead to a track.
    std::vector<PassEdit> remedyFor(const ParticleHits& particle, const PassAttempt& attempt) const;

private:
    /// The same hits with rows of the pass's grid; those that were taken before it have none.
    ParticleHits inPass(ParticleHits particle) const;
    std::vector<Seed> seedsOf(const ParticleHits& particle, std::span<const std::uint32_t> own) const;
    std::vector<PassAttempt> starvedAttempts(const ParticleHits& particle) const;
    PassAttempt retry(const ParticleHits& particle, std::optional<Seed> seed, const Pass& pass) const;
    PassAttempt seedAndFollow(const ParticleHits& particle, const LossDiagnosis& diagnosis, const Pass& pass) const;
    PassAttempt follow(const ParticleHits& particle, const Seed& seed, const Pass& pass) const;
    std::optional<TrackLoss> conflictOf(const ParticleHits& particle, const SeedTrace& trace) const;
    bool meetsNewRival(const ParticleHits& particle, const Seed& seed, const Pass& pass) const;
    bool wouldMatch(const ParticleHits& particle, const SeedTrace& trace) const;

    const TrackedEvent& m_event;
    std::uint32_t m_number;
    const Pass& m_pass;
    std::uint32_t m_firstRow; ///< of the event, among the batch's free hits
    PassInput<Host> m_input;  ///< its seeds are by rising middle hit
    SearchedEvent m_searched;
    std::unique_ptr<LossDiagnosis> m_diagnosis;
};

} // namespace seedbed
