#pragma once

#include "compute/analysis/explain/track_loss.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/preview_input.h"

#include <map>

namespace seedbed::ui {

class DeviceKeeper;

/// The tracks of one event, as far as a remedy is judged by them.
struct JudgedEvent {
    Table particles;
    std::size_t fakes = 0;
};

/// What a looser pass does to the whole event.
struct RemedyCost {
    RemedyCost(const JudgedEvent& before, const JudgedEvent& after);

    /// "gained 3 targets and lost 1, and the fakes went from 50 to 61", and what it costs other particles.
    QString words() const;
    /// "targets +2, fakes +11".
    std::string brief() const;

    std::int64_t gained = 0;
    std::int64_t lost = 0;
    std::int64_t othersLost = 0; ///< less those gained, among the particles that are not targets
    std::int64_t fakesBefore;
    std::int64_t fakesAfter;
};

struct RemedyTrial {
    /// It finds the particle, and does not add fakes for no more targets.
    bool isWorthTaking() const;

    TrackLoss loss;
    std::optional<RemedyCost> cost; ///< if it found the particle
    QString failure;                ///< if it could not run
};

/// A remedy is found by following its particle alone. Only a whole run shows the rivals that it lets in, so this makes
/// one for each, in turn, on a thread of its own.
class RemedyTrials : public QObject {
    Q_OBJECT

public:
    explicit RemedyTrials(const DeviceKeeper& devices);

    /// Forgets all trials.
    void restart(const PreviewInput& input, const JudgedEvent& before);
    /// Tries those that it has not, in order, in place of any that wait. None stops the running trial too.
    void want(std::vector<TrackLoss> losses);

    /// Null before its trial.
    const RemedyTrial* of(ParticleKey particle) const;
    /// Of those that gain more targets than they lose, the one with the fewest new fakes and other particles lost for
    /// each; else null.
    const RemedyTrial* cheapest() const;
    /// But for those that could not run.
    std::size_t tried() const;
    std::size_t waiting() const { return m_waiting.size(); }

signals:
    void advanced();

private:
    void startNext();
    void keep(const RemedyTrial& trial);

    const DeviceKeeper& m_devices;
    PreviewInput m_input;
    JudgedEvent m_before;
    std::vector<TrackLoss> m_waiting; ///< with the running one
    TrackLoss m_running;
    std::map<std::uint64_t, RemedyTrial> m_trials;
    Worker m_worker;
};

} // namespace seedbed::ui
