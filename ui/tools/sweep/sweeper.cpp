#include "ui/tools/sweep/sweeper.h"

#include "compute/analysis/sweep/report.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {

void Sweeper::start(const SweepRequest& request, const std::shared_ptr<const Device>& device) {
    m_isSweeping = true;
    submit([this, request, device](const Progress& progress, const SweepWatcher& watcher) -> Delivery {
        return [this, sweep = runSweep(request, device.get(), progress, watcher)] {
            keep(sweep);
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
    m_worker.submit([this, folder, sweep = m_sweep](const Progress&) -> Delivery {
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
            constexpr int msBetweenPartialSweeps = 250;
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

void Sweeper::keep(const Sweep& sweep) {
    m_sweep = std::make_shared<const Sweep>(sweep);
    m_keptIsUnsaved = m_isSweeping;
    emit sweepChanged();
}

} // namespace seedbed::ui
