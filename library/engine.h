#pragma once

#include "library/inner.h"

namespace seedbed::v1 {

/// The devices of a runner or a session, with the results that they hold. It belongs to one thread at a time, and
/// throws the inner exceptions.
class Engine {
public:
    /// Refuses a bad choice of devices at once, before any data is read.
    explicit Engine(std::string_view choice);

    /// The study's input must be a built-in example, which is simulated on the device.
    std::shared_ptr<const Dataset> simulate(const seedbed::Study& study, const std::stop_token& stop);
    seedbed::Result run(const RunRequest& request, const std::stop_token& stop);
    seedbed::Result explain(const RunRequest& request, const ExplainFocus& focus, const std::stop_token& stop);
    Sweep sweep(SweepRequest request, const std::stop_token& stop);
    Tune tune(TuneRequest request, const TuneHistory* earlier, const std::stop_token& stop);
    /// Of the latest tune, even if that was stopped. Throws InputError if there was none.
    const TuneHistory& latestHistory() const;

private:
    void openDevicesFor(SelfTests tests, const seedbed::Study& study, const std::stop_token& stop);
    seedbed::Result concluded(seedbed::Result result) const;

    std::string m_choice;
    bool m_usesOpenCl;
    std::optional<seedbed::Study> m_openedWith;
    SelfTests m_testedWith;
    TestedDevices m_opened;
    seedbed::Session m_session;
    std::optional<TuneHistory> m_history;
};

} // namespace seedbed::v1
