#include "ui/pages/compare/comparer.h"

#include "compute/stages/seeding/seeding_stage.h"
#include "ui/pages/compare/pin_name.h"
#include "ui/state/workbench.h"

namespace seedbed::ui {

Comparer::Comparer(Workbench& bench, Job job) : m_bench(bench), m_job(std::move(job)) {
    connect(&bench.scenarios(), &ScenarioList::changed, this, &Comparer::followScenarios);
}

PreviewTask Comparer::around(PreviewTask pageTask) {
    const LineupRequest request{m_job, m_bench.scenarios().pins(), m_job == jobs::booklet || m_lossesOnShow, m_ofEvent};
    const PreviewInput settled = isUpToDate(request.explained) ? m_shown : PreviewInput();
    return [this, pageTask = std::move(pageTask), request, settled, edition = m_edition,
            device = m_bench.devices().state().device](Pipeline& pipeline, const PreviewInput& input) -> Delivery {
        const Delivery present = pageTask(pipeline, input);
        std::shared_ptr<const Lineup> lineup = request.earlier;
        if (!request.pins.empty() && !input.agreesWith(settled))
            lineup = std::make_shared<const Lineup>(lineUpEvent(request, input, pipeline, device.get()));
        return [this, input, present, lineup, edition] {
            const bool isNews = edition == m_edition && lineup != m_ofEvent;
            const bool isFirst = !canPin();
            if (isNews) {
                m_ofEvent = lineup;
                m_linedUp = edition;
            }
            follow(input);
            present();
            if (isNews || isFirst)
                emit changed();
        };
    };
}

bool Comparer::isUpToDate(bool explained) const {
    return m_ofEvent && m_linedUp == m_edition && (m_ofEvent->isExplained || !explained);
}

void Comparer::follow(const PreviewInput& input) {
    if (input.data != m_shown.data || input.study != m_shown.study) {
        m_worker.cancel();
        m_ofAll.reset();
    }
    m_shown = input;
}

void Comparer::followScenarios() {
    ++m_edition;
    const bool wantsAll = m_ofAll || m_worker.isBusy();
    m_worker.cancel();
    m_ofAll.reset();
    if (m_bench.scenarios().pins().empty()) {
        m_ofEvent.reset();
        m_lastOfAll.reset();
    } else if (wantsAll) {
        compareAll();
    }
    emit changed();
    emit previewWanted();
}

void Comparer::pin() {
    // Whoever presses Pin right after an edit means that edit, whose picture may take seconds.
    const PreviewInput input = m_bench.source().isReading() && m_bench.study() != m_shown.study
                                   ? PreviewInput{m_bench.study()}
                               : m_bench.previewer().isBusy() ? m_bench.input()
                                                              : m_shown;
    ScenarioList& scenarios = m_bench.scenarios();
    scenarios.add({suggestedPinName(input, scenarios.pins(), m_job), input});
}

const Comparison* Comparer::comparison() const {
    return m_ofEvent && m_ofEvent->comparison ? &*m_ofEvent->comparison : nullptr;
}

bool Comparer::canCompareAll() const {
    const auto hasMore = [](const LinedUpResult& result) { return result.input.data->events.size() > 1; };
    return comparison() && !m_ofAll && std::ranges::any_of(m_ofEvent->results, hasMore);
}

void Comparer::compareAll() {
    const LineupRequest request{m_job, m_bench.scenarios().pins(), true, m_lastOfAll};
    m_worker.submit([this, request, shown = m_shown,
                     device = m_bench.devices().state().device](const Progress& progress) -> Delivery {
        const EventRange events{0, shown.data->events.size()};
        return [this,
                lineup = std::make_shared<const Lineup>(lineUpEvents(request, shown, events, device.get(), progress))] {
            m_ofAll = m_lastOfAll = lineup;
            emit changed();
        };
    });
}

} // namespace seedbed::ui
