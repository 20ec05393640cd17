#include "ui/pages/common/page.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/study_file.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/misalign/settings.h"
#include "ui/forms/preset_chooser.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/pages/common/run_controls.h"
#include "ui/pages/common/stale_badge.h"
#include "ui/state/large_grid.h"
#include "ui/state/setting_words.h"
#include "ui/state/wedge.h"
#include "ui/studies/study_words.h"

#include <QEvent>

#include <array>

namespace seedbed::ui {
namespace {

bool presetsReach(const Form& form) {
    return std::ranges::any_of(builtInPresets(), [&](const Preset& preset) {
        return std::ranges::any_of(preset.values, [&](const auto& entry) { return form.hasField(entry.first); });
    });
}

/// The earliest stage's problem is named, since later ones may follow from it.
Gate gateFor(std::vector<Problem> problems, const Form& form, const QString& whyNotReady) {
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Blocking; });
    if (problems.empty())
        return {.reason = whyNotReady};
    const Problem& first =
        *std::ranges::min_element(problems, {}, [](const Problem& one) { return rankOf(findSetting(one.key).stage); });
    const SettingInfo& info = findSetting(first.key);
    if (&info == &settings::inputPaths) // no form has it
        return {.reason = "Blocked by the data: " + toQt(first.message), .elsewhere = true};
    const QString what = toQt(asShown(info).label) + ": " + messageOf(first);
    if (form.hasField(first.key))
        return {.reason = what, .key = toQt(first.key)};
    const QString place = info.onlyFor == InputKind::Example ? "the Design page" : placeOf(info.stage);
    return {.reason = "Blocked by " + place + ": " + what, .key = toQt(first.key), .elsewhere = true};
}

Stages followedBy(const Job& job) {
    const auto readsAnyTable = [](const Stage* stage) { return static_cast<bool>(stage->readsTable); };
    return std::ranges::any_of(inOrder(job.stages()), readsAnyTable) ? allStages() : job.stages();
}

QString whyNoGo(Workbench& bench) {
    if (bench.runner().isRunning())
        return "A Go is running. Wait for it, or cancel it.";
    return bench.source().isBehind() ? QString() : bench.whyNoFullRun(); // the button must not flicker during a drag
}

QString adviceToPreview(const PreviewInput& input) {
    const auto bytes = static_cast<double>(largeGridBytes(input));
    return bytes > 0 ? "this grid takes " + toQt(bytesText(bytes)) + ", so press Preview" : "press Preview";
}

} // namespace

QString placeOf(StageId stage) {
    if (const Job* job = stageNamed(stage).job)
        return "the " + capitalised(job->name) + " page";
    return stage == stages::run        ? "the Device panel"
           : stage == stages::misalign ? "the Detector panel"
                                       : "the Input panel";
}

Page::Page(Workbench& bench, const Job& job, const EditorFactory& factory, std::vector<LeadingGroup> leading)
    : Page(bench, job, toQt(job.name), new Form(bench.document(), job.ownStages(), factory, std::move(leading))) {}

Page::Page(Workbench& bench, const Job& job, const QString& name, Form* form)
    : m_bench(bench), m_job(job), m_followed(followedBy(job)), m_form(form), m_controls(new RunControls) {
    setObjectName(name);
    setChildrenCollapsible(false);
    if (presetsReach(*m_form))
        m_form->addHeader(new PresetChooser(bench));
    auto* side = new QWidget;
    tightColumnIn(side, {{m_form, 1}, m_controls}, 0);
    side->setAutoFillBackground(true);
    addWidget(side);

    m_redrawSoon.setSingleShot(true);
    m_redrawSoon.callOnTimeout(this, [this] {
        const auto& device = m_bench.devices().state().info;
        if (isVisible() && m_requested.data && whyIdle().isEmpty() &&
            !anyBlocking(validate(m_requested.study, m_job, m_requested.data.get(), device)))
            request(m_requested);
    });
    m_progressTick.setSingleShot(true);
    m_progressTick.setInterval(250);
    m_progressTick.callOnTimeout(this, &Page::updateBadge);
    connect(m_controls, &RunControls::liveToggled, &bench, &Workbench::setLive);
    connect(m_controls, &RunControls::previewWanted, this, &Page::preview);
    connect(m_controls, &RunControls::goWanted, this, &Page::go);
    connect(m_controls, &RunControls::fieldWanted, this, &Page::fieldWanted);
    connect(&bench, &Workbench::changed, this, &Page::reconsider);
    connect(&bench.runner(), &Runner::busyChanged, this, &Page::reconsider);
    connect(&bench.devices(), &DeviceKeeper::changed, this, &Page::redraw);
    connect(&bench.previewer(), &Previewer::changed, this, &Page::updateBadge);
}

void Page::setViews(QWidget* views, QWidget* previewed) {
    // The badge floats in a holder, since views that are a splitter would take it for a pane.
    auto* holder = new QWidget;
    tightColumnIn(holder, {views});
    addWidget(holder);
    setStretchFactor(1, 1);
    setSizes({m_form->minimumWidth() + 4 * fontMetrics().height(), 1});
    m_badge = new StaleBadge(previewed ? *previewed : *holder);
}

QString Page::title() const {
    return capitalised(objectName().toStdString());
}

bool Page::isStale() const {
    return !m_shown.data || m_shownInPart || !m_canRun || m_bench.source().isBehind() ||
           !m_shown.agreesWith(m_bench.input(), m_followed);
}

QString Page::describeSample() const {
    if (!m_shown.data)
        return {};
    return toQt(sampleLine(m_shown.study, "event " + std::to_string(m_shown.data->events[m_shown.event].number)));
}

bool Page::putOff(void (Page::*action)()) {
    if (m_bench.source().isBehind())
        m_putOff = action;
    return m_bench.source().isBehind();
}

void Page::reconsider() {
    if (m_putOff && !m_bench.source().isReading())
        if (const auto action = std::exchange(m_putOff, nullptr);
            m_bench.source().data() && !m_bench.source().isBehind())
            (this->*action)();
    if (!isVisible())
        return;
    const std::vector<Problem> problems = m_bench.problems(m_job);
    const Gate gate = gateFor(problems, *m_form, whyIdle());
    m_canRun = gate.reason.isEmpty();
    m_blocker = gate.key.isEmpty() ? "a setting" : "“" + labelsOfFields(std::array{gate.key.toStdString()}) + "”";
    const PreviewInput input = m_bench.input();
    const bool wanted = m_bench.isLive() && m_canRun && !m_requested.agreesWith(input, m_followed);
    // A huge grid may be a number half typed, so it waits for Preview.
    if (wanted && largeGridBytes(input) <= largeGridBytes(m_requested))
        request(input); // first, so that the worker does not wait for the form
    m_form->showProblems(problems);
    m_controls->present(gate, m_bench.isLive(), whyNoGo(m_bench));
    updateBadge();
}

void Page::preview() {
    if (m_canRun && !putOff(&Page::preview))
        request(m_bench.input());
}

void Page::go() {
    if (!m_canRun || !whyNoGo(m_bench).isEmpty() || putOff(&Page::go))
        return;
    const PreviewInput input = m_bench.input();
    const std::shared_ptr<const Device>& device = m_bench.devices().state().device;
    m_bench.runner().go({.job = m_job,
                         .study = input.study,
                         .data = input.data,
                         .events = {0, input.data->events.size()},
                         .tables = keptTables(),
                         .verify = m_bench.previewer().verifies() && device},
                        m_bench.devices().state().inUse);
}

void Page::redraw() {
    m_redrawSoon.start(0);
}

void Page::request(const PreviewInput& input) {
    m_redrawSoon.stop();
    m_requested = input;
    m_sinceRequest = {};
    const auto whole = [this, job = m_job, task = previewTask()](Pipeline& pipeline,
                                                                 const PreviewInput& selected) -> Delivery {
        const Delivery present = task(pipeline, selected);
        return [this, selected, present, ms = msOf(pipeline.timings(job.stages()), job.name)] {
            m_shown = selected;
            m_shownMs = ms;
            m_shownInPart.reset();
            m_badge->uncover(describeWork()); // pictures that flow during a drag are not faded
            present();
            emit presented();
        };
    };
    const Previewer::Request wanted{m_job, input, m_bench.devices().state().device};
    if (const PreviewTask part = taskForPart(input))
        m_bench.previewer().previewPartFirst(wanted, part, whole);
    else
        m_bench.previewer().preview(wanted, whole);
}

PreviewTask Page::taskForPart(const PreviewInput& input) {
    const bool isSlow = m_bench.isSlow(m_shownMs) && input.data == m_shown.data;
    const std::optional<Wedge> wedge = isSlow ? Wedge::of(input.study, m_shownMs) : std::nullopt;
    const std::optional<PartialPreview> partial = wedge ? partialPreview(*wedge) : std::nullopt;
    if (!partial || input.agreesWith(m_shownInPart.value_or(m_shown), upTo(partial->slowStage)))
        return {};
    return [this, partial = *partial, wedge = *wedge](Pipeline& pipeline, const PreviewInput& selected) -> Delivery {
        const Delivery present =
            partial.task(pipeline.branch("wedge", wedge.study), {wedge.study, selected.data, selected.event});
        return [this, selected, present, views = partial.views, degrees = wedge.degrees] {
            m_shownInPart = selected;
            present();
            m_badge->showPart(QString("Partial: a wedge of %1°. The rest is out of date").arg(degrees), views);
            emit presentedPart();
        };
    };
}

QString Page::describeWork() const {
    const double seconds = m_sinceRequest.elapsedMs() / 1000;
    const QString compiling = m_bench.devices().state().device ? m_bench.previewer().describeCompiling() : "";
    if (!m_bench.previewer().isBusy() && m_bench.source().isBehind())
        return "Simulating the events…";
    return m_words.activity + (compiling.isEmpty() ? "" : ": " + compiling) + "…" +
           (seconds < 2 ? "" : QString(" %1 s").arg(qRound(seconds)));
}

void Page::updateBadge() {
    if (!m_badge)
        return;
    const bool simulates = m_bench.source().isBehind() && m_bench.source().isReading();
    const bool isWorking = m_bench.previewer().isBusy() || (simulates && m_canRun && (m_bench.isLive() || m_putOff));
    if (isVisible() && isWorking && !m_progressTick.isActive())
        m_progressTick.start();
    if (isVisible() && isWorking && m_shown.data && isStale())
        return m_badge->showWait(describeWork());
    m_badge->endWait();
    if (!isVisible())
        return;
    using enum StaleBadge::Cover;
    const auto unlessEmpty = [this](StaleBadge::Cover cover) { return m_shown.data ? cover : Blank; };
    const QString lead = m_shown.data ? "Out of date: " : "No picture yet: ";
    if (isWorking)
        m_badge->showAfterAMoment(describeWork(), unlessEmpty(None));
    else if (const QString waiting = whyIdle(); !waiting.isEmpty())
        m_badge->showAfterAMoment(waiting, unlessEmpty(Faded));
    else if (!isStale())
        m_badge->showNow({}, None);
    else
        m_badge->showNow(lead + (m_canRun ? adviceToPreview(m_bench.input()) : m_blocker + " needs mending"),
                         unlessEmpty(Faded));
}

void Page::showEvent(QShowEvent* event) {
    QSplitter::showEvent(event);
    redraw();
    reconsider();
}

void Page::changeEvent(QEvent* event) {
    QSplitter::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        redraw();
}

} // namespace seedbed::ui
