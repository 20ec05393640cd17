#include "ui/pages/compare/comparer.h"

#include "compute/analysis/compare/measure.h"
#include "compute/base/core/text.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "ui/state/workbench.h"
#include "ui/studies/study_words.h"

namespace seedbed::ui {
namespace {

/// The pin at the event that has the shown one's number, or else where it was pinned.
PreviewInput pinBeside(PreviewInput pin, const PreviewInput& shown) {
    const std::vector<EventEntry>& events = pin.data->events;
    const auto twin = std::ranges::find(events, shown.data->events[shown.event].number, &EventEntry::number);
    if (twin != events.end())
        pin.event = twin - events.begin();
    return pin;
}

Outcome outcomeOfAll(const PreviewInput& input, const Device* device, const Progress& progress) {
    return measureAllEvents(jobs::booklet, input.study, input.data, device, progress,
                            inputName(input.study) + ", " + counted(input.data->events.size(), "event"));
}

/// The Booklet page does not follow the Fold page's settings, so it must not list them.
Comparison compareSeeding(const Outcome& reference, const Outcome& current) {
    Comparison comparison = compare(reference, current);
    std::erase_if(comparison.settings, [](const SettingChange& change) {
        return !jobs::booklet.stages().contains(findSetting(change.key).stage);
    });
    return comparison;
}

} // namespace

struct Comparer::MeasuredEvent {
    std::size_t position = 0;
    Outcome outcome;
    Table rows;
};

Comparer::Comparer(Workbench& bench) : m_bench(bench) {}

Comparer::MeasuredEvent Comparer::measure(Pipeline& pipeline, const PreviewInput& input) {
    const std::string name =
        inputName(input.study) + ", event " + std::to_string(input.data->events[input.event].number);
    return {input.event, measureBatch(pipeline, jobs::booklet, name), pipeline.table(tables::rows)};
}

PreviewTask Comparer::around(PreviewTask pageTask) {
    return [this, pageTask = std::move(pageTask), pin = m_pin, known = m_reference, before = m_ofEvent, last = m_shown,
            device = m_bench.devices().state().device](Pipeline& pipeline, const PreviewInput& input) -> Delivery {
        const Delivery present = pageTask(pipeline, input);
        std::shared_ptr<const MeasuredEvent> reference = known;
        std::shared_ptr<const Comparison> comparison = before;
        if (pin && !(before && input.agreesWith(last))) {
            const auto current = std::make_shared<const MeasuredEvent>(measure(pipeline, input));
            if (const PreviewInput wanted = pinBeside(*pin, input); wanted.agreesWith(input)) {
                reference = current;
            } else if (!reference || reference->position != wanted.event) {
                const std::unique_ptr<Pipeline> twin = Pipeline::create(device.get());
                twin->select(wanted.data, {wanted.event, wanted.event + 1}, wanted.study, pipeline.stopToken());
                reference = std::make_shared<const MeasuredEvent>(measure(*twin, wanted));
            }
            comparison = std::make_shared<const Comparison>(compareSeeding(reference->outcome, current->outcome));
        }
        return [this, pin, input, present, reference, comparison] {
            const bool isNews = pin == m_pin && comparison != m_ofEvent;
            if (isNews) {
                m_reference = reference;
                m_ofEvent = comparison;
            }
            const bool isFirst = !canPin();
            follow(input);
            present();
            if (isNews || isFirst)
                emit changed();
        };
    };
}

void Comparer::follow(const PreviewInput& input) {
    if (input.data != m_shown.data || input.study != m_shown.study) {
        m_worker.cancel();
        m_ofAll.reset();
    }
    m_shown = input;
}

void Comparer::forget() {
    m_worker.cancel();
    m_reference.reset();
    m_wholeReference.reset();
    m_ofEvent.reset();
    m_ofAll.reset();
    emit changed();
}

void Comparer::pin() {
    m_pin = std::make_shared<const PreviewInput>(m_shown);
    forget();
    emit pinned();
}

void Comparer::unpin() {
    m_pin.reset();
    forget();
}

Table Comparer::referenceRows() const {
    return m_reference && m_pin->data->layout == m_shown.data->layout ? m_reference->rows : Table();
}

bool Comparer::hasMoreEvents() const {
    return m_pin && std::max(m_pin->data->events.size(), m_shown.data->events.size()) > 1;
}

void Comparer::compareAll() {
    m_worker.submit([this, pin = m_pin, shown = m_shown, known = m_wholeReference,
                     device = m_bench.devices().state().device](const Progress& progress) -> Delivery {
        const auto reference =
            known ? known : std::make_shared<const Outcome>(outcomeOfAll(*pin, device.get(), progress));
        const auto comparison =
            std::make_shared<const Comparison>(compareSeeding(*reference, outcomeOfAll(shown, device.get(), progress)));
        return [this, reference, comparison] {
            m_wholeReference = reference;
            m_ofAll = comparison;
            emit changed();
        };
    });
}

} // namespace seedbed::ui
