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

std::string sourceName(const Job& job, const Study& study) {
    const std::string outside = outsideName(study, job == jobs::booklet);
    return (outside.empty() ? "" : outside + " on ") + inputName(study);
}

Outcome outcomeOfAll(const Job& job, const PreviewInput& input, const Device* device, const Progress& progress) {
    return measureAllEvents(job, input.study, input.data, device, progress,
                            sourceName(job, input.study) + ", " + counted(input.data->events.size(), "event"));
}

/// A page does not follow the settings of later pages, so it must not list them.
Comparison compareIn(const Job& job, const Outcome& reference, const Outcome& current) {
    Comparison comparison = compare(reference, current);
    std::erase_if(comparison.settings, [stages = job.stages()](const SettingChange& change) {
        return !stages.contains(findSetting(change.key).stage);
    });
    // The window has its Losses tab in place of the command that this advises.
    std::erase_if(comparison.notes,
                  [](const std::string& note) { return note.starts_with("Loss reasons are compared only"); });
    return comparison;
}

} // namespace

struct Comparer::MeasuredEvent {
    std::size_t position = 0;
    Outcome outcome;
    std::any kept;
    bool isExplained = false;
};

Comparer::Comparer(Workbench& bench, Job job, Keep keep)
    : m_bench(bench), m_job(std::move(job)), m_keep(std::move(keep)) {}

Outcome Comparer::measure(Pipeline& pipeline, const PreviewInput& input, bool explained) const {
    const std::string name =
        sourceName(m_job, input.study) + ", event " + std::to_string(input.data->events[input.event].number);
    return measureBatch(pipeline, m_job, name, explained);
}

PreviewTask Comparer::around(PreviewTask pageTask) {
    const bool explained = m_job == jobs::booklet || m_lossesOnShow;
    const bool referenceServes = m_reference && (m_reference->isExplained || !explained);
    return
        [this, pageTask = std::move(pageTask), pin = m_pin, explained, known = referenceServes ? m_reference : nullptr,
         before = m_ofEventIsExplained || !explained ? m_ofEvent : nullptr, last = m_shown,
         device = m_bench.devices().state().device](Pipeline& pipeline, const PreviewInput& input) -> Delivery {
            const Delivery present = pageTask(pipeline, input);
            std::shared_ptr<const MeasuredEvent> reference = known;
            std::shared_ptr<const Comparison> comparison = before;
            if (pin && !(before && input.agreesWith(last))) {
                const Outcome current = measure(pipeline, input, explained);
                if (const PreviewInput wanted = pinBeside(*pin, input); wanted.agreesWith(input)) {
                    reference = std::make_shared<const MeasuredEvent>(
                        MeasuredEvent{input.event, current, m_keep(pipeline), explained});
                } else if (!reference || reference->position != wanted.event) {
                    const std::unique_ptr<Pipeline> twin = Pipeline::create(device.get());
                    twin->select(wanted.data, {wanted.event, wanted.event + 1}, wanted.study, pipeline.stopToken());
                    reference = std::make_shared<const MeasuredEvent>(
                        MeasuredEvent{wanted.event, measure(*twin, wanted, explained), m_keep(*twin), explained});
                }
                comparison = std::make_shared<const Comparison>(compareIn(m_job, reference->outcome, current));
            }
            return [this, pin, input, present, reference, comparison, explained] {
                const bool isNews = pin == m_pin && comparison != m_ofEvent;
                if (isNews) {
                    m_reference = reference;
                    m_ofEventIsExplained = explained;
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

void Comparer::pinAs(const PreviewInput& reference) {
    m_pin = std::make_shared<const PreviewInput>(reference);
    forget();
    emit pinned();
}

void Comparer::unpin() {
    m_pin.reset();
    forget();
}

const std::any* Comparer::keptOfReference() const {
    return m_reference ? &m_reference->kept : nullptr;
}

bool Comparer::hasSameLayers() const {
    return m_pin && canPin() && m_pin->data->layout == m_shown.data->layout;
}

bool Comparer::hasMoreEvents() const {
    return m_pin && canPin() && std::max(m_pin->data->events.size(), m_shown.data->events.size()) > 1;
}

void Comparer::compareAll() {
    m_worker.submit([this, pin = m_pin, shown = m_shown, known = m_wholeReference,
                     device = m_bench.devices().state().device](const Progress& progress) -> Delivery {
        const auto reference =
            known ? known : std::make_shared<const Outcome>(outcomeOfAll(m_job, *pin, device.get(), progress));
        const auto comparison = std::make_shared<const Comparison>(
            compareIn(m_job, *reference, outcomeOfAll(m_job, shown, device.get(), progress)));
        return [this, reference, comparison] {
            m_wholeReference = reference;
            m_ofAll = comparison;
            emit changed();
        };
    });
}

} // namespace seedbed::ui
