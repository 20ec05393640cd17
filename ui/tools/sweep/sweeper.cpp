#include "ui/tools/sweep/sweeper.h"

#include "compute/analysis/sweep/report.h"
#include "compute/analysis/tune/record.h"
#include "compute/analysis/tune/table.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {
namespace {

constexpr int msBetweenPartialSweeps = 250;

} // namespace

void Sweeper::start(const SweepRequest& request, const std::shared_ptr<const Device>& device) {
    m_isSweeping = true;
    submit([this, request, device](const Progress& progress, const SweepWatcher& watcher) -> Delivery {
        return [this, sweep = runSweep(request, device.get(), progress, watcher)] {
            keep(sweep);
            emit finished();
        };
    });
}

void Sweeper::startTune(const TuneRequest& request, const std::shared_ptr<const Device>& device,
                        const std::shared_ptr<const Tune>& earlier) {
    m_isSweeping = true;
    submit([this, request, device, earlier](const Progress& progress, const SweepWatcher& /*watcher*/) -> Delivery {
        const auto showing = [this](const Tune& tune) -> Delivery {
            return [this, sweep = asSweep(tune), kept = std::make_shared<const Tune>(tune)] { keep(sweep, kept); };
        };
        QDeadlineTimer due;
        const auto watcher = [&](const Tune& soFar) {
            if (!due.hasExpired())
                return;
            m_worker.deliverEarly(showing(soFar));
            due.setRemainingTime(msBetweenPartialSweeps);
        };
        const Tune tune = runTune(request, device.get(), progress, watcher, earlier ? &earlier->history : nullptr);
        if (tune.history.trials.empty())
            throw Cancelled();
        return [this, show = showing(tune)] {
            show();
            emit finished();
        };
    });
}

void Sweeper::timeGrids(const PreviewInput& input, const std::shared_ptr<const Device>& device) {
    m_isSweeping = false;
    submit([this, input, device](const Progress& progress, const SweepWatcher& watcher) -> Delivery {
        return [this, fastest = findFastestGrid(input.study, input.data, {input.event, input.event + 1}, device.get(),
                                                progress, watcher)] {
            keep(fastest.sweep);
            emit foundFastest(fastest);
        };
    });
}

void Sweeper::save(const std::filesystem::path& folder) {
    m_worker.submit([this, folder, sweep = m_sweep, tune = m_tune](const Progress&) -> Delivery {
        if (tune)
            saveTune(*tune, folder, Overwrite::No);
        else
            saveSweep(*sweep, folder, Overwrite::No);
        return [this, folder] {
            m_keptIsUnsaved = false;
            emit saved(toQt(folder.string()));
        };
    });
}

void Sweeper::submit(Work work) {
    m_cancel = {};
    m_worker.submit(
        [this, work = std::move(work), cancel = m_cancel, marksBest = m_isSweeping](const Progress& progress) mutable {
            const std::stop_callback alsoCancel(progress.stop, [&] { cancel.request_stop(); });
            QDeadlineTimer due;
            return work({cancel.get_token(), progress.listener}, [&](const Sweep& soFar) {
                if (!due.hasExpired())
                    return;
                due.setRemainingTime(msBetweenPartialSweeps);
                Sweep partial = soFar;
                if (marksBest)
                    markBest(partial);
                m_worker.deliverEarly([this, partial = std::move(partial)] { keep(partial); });
            });
        });
}

void Sweeper::keep(const Sweep& sweep, std::shared_ptr<const Tune> tune) {
    m_tune = std::move(tune);
    m_sweep = std::make_shared<const Sweep>(sweep);
    m_keptIsUnsaved = m_isSweeping;
    emit sweepChanged();
}

} // namespace seedbed::ui
