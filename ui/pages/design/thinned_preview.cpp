#include "ui/pages/design/thinned_preview.h"

#include "compute/base/core/problem.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/simulate/description.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/design/layer_edits.h"
#include "ui/state/workbench.h"

#include <algorithm>

namespace seedbed::ui {
namespace {

TrackPerformance trackFirstEvent(Session& session, const Study& study, const Device* device,
                                 const std::stop_token& stop) {
    if (device && !session.device())
        session.useDevices({*device});
    const Dataset& data = *session.dataFor(study, stop);
    requireValid(validate(study, jobs::tracks, &data, device ? std::optional(device->info()) : std::nullopt));
    return TrackPerformance(session.select({0, 1}, study, stop));
}

} // namespace

ThinnedPreview::ThinnedPreview(Workbench& bench) : m_bench(bench) {
    // It would keep a former device open, with its memory, until the next edit of a design.
    connect(&bench.devices(), &DeviceKeeper::changed, this, [this] { m_session = std::make_shared<Session>(); });
    // A part that fails is left out. The whole may still work, and says why if it does not.
    connect(&m_worker, &Worker::busyChanged, this, [this] {
        if (!m_worker.isBusy())
            m_bench.source().resumeSimulation();
    });
}

void ThinnedPreview::noteCost(const Dataset& data, double stagesMs) {
    m_wholeMs = data.readMs + stagesMs;
    m_oneEventMs = data.readMs / static_cast<double>(data.events.size()) + stagesMs;
}

bool ThinnedPreview::start() {
    // Of 150 ms to the repainted window, this leaves the rest to the steps that do not shrink, and to drawing.
    constexpr double affordableMs = 80;
    if (!m_bench.isSlow(m_wholeMs))
        return false;
    const std::uint32_t all = descriptionOf(m_bench.study()).particles.count;
    // Round steps keep the particles the same from one edit to the next.
    const auto count = static_cast<std::uint32_t>(all / roundStepAbove(std::max(m_oneEventMs / affordableMs, 2.0)));
    if (count == 0)
        return false;
    const Study thinned = Study(m_bench.study()).set(settings::exampleEvents, 1).set(settings::exampleParticles, count);
    const QString share = toQt(withCommas(count) + " of " + counted(all, "particle"));
    m_startedFor = m_bench.study();
    m_bench.source().holdSimulation();
    m_worker.submit(
        [this, thinned, share, device = m_bench.devices().state().device,
         session = m_session](const Progress& progress) -> Delivery {
            return [this, share, performance = trackFirstEvent(*session, thinned, device.get(), progress.stop)] {
                m_part = Part{performance, share};
                emit arrived();
            };
        },
        std::chrono::milliseconds(500)); // so that pictures flow during a drag
    return true;
}

bool ThinnedPreview::isOfOtherDesign() const {
    return m_startedFor && differIn({stages::input}, *m_startedFor, m_bench.study());
}

bool ThinnedPreview::drop() {
    m_startedFor.reset();
    m_worker.cancel();
    return std::exchange(m_part, std::nullopt).has_value();
}

} // namespace seedbed::ui
