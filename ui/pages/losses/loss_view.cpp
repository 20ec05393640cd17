#include "ui/pages/losses/loss_view.h"

#include "compute/analysis/explain/searched_event.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/settings.h"
#include "compute/stages/truth/truth_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/quantities.h"
#include "ui/pages/losses/story_marks.h"
#include "ui/state/setting_words.h"

#include <QTableView>

namespace seedbed::ui {
namespace {

/// More would not change the look of a gauge.
constexpr std::size_t valuesPerGauge = 20'000;

QWidget* captioned(Caption* caption, QWidget* view) {
    auto* both = new QWidget;
    caption->placeAbove(view, both);
    return both;
}

Table particlesLostTo(std::string_view reason, const Table& particles, std::span<const Loss> losses) {
    std::vector<std::uint32_t> rows;
    std::vector<Loss> listed;
    for (const Loss& loss : losses) {
        if (loss.reason != reason)
            continue;
        rows.push_back(rowInItsEvent(particles, loss.particle));
        listed.push_back({loss.particle, loss.reason, loss.setting, loss.limit, loss.value});
        if (loss.setting && loss.value)
            listed.back().value = shownValue(*loss.setting, *loss.value);
    }
    const Table all = withReasons(particles.gather(rows), listed);
    Table table;
    if (!listed.empty() && listed.front().setting)
        table.set("cut that keeps it", all["value"]);
    for (const char* name : {"pt", "eta", "particle_id", "phi", "layers"})
        table.set(headingOf(name), all[name]);
    return table;
}

} // namespace

LossView::LossView(Document& document, const QWidget& form)
    : m_gauges(form.findChildren<CutGauge*>()),
      m_gauge(named("reasonGauge", new CutGauge(document))),
      m_banner(new StoryBanner(document)) {
    m_gaugeSummary->setIndent(8);
    m_gauge->setMinimumHeight(3 * fontMetrics().height());
    m_gauge->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    // The gauge comes and goes with the reason, and must not move the chart from under the mouse.
    QWidget* ofReason =
        sideBySide({{m_particles, 56}, {captioned(m_gaugeHeading, beneath(m_gaugeSummary, m_gauge)), 44}});
    QWidget* overview = sideBySide({{captioned(m_heading, m_chart), 30}, {ofReason, 70}});
    tightColumnIn(this, {stacked({{overview, 32}, {beneath(m_banner, m_display), 68}})});

    connect(m_chart, &QListWidget::currentRowChanged, this, &LossView::presentReason);
    connect(m_particles, &TableView::rowPicked, this, &LossView::pick);
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        presentFindings({});
        m_banner->presentWords({}, "The losses could not be explained. " + message);
    });
    presentFindings({});
}

LossView::Request LossView::request() const {
    return {isVisible() ? std::optional(m_display->artist()) : std::nullopt};
}

LossView::Scene LossView::Request::prepare(Pipeline& pipeline, const PreviewInput& input) const {
    Scene scene{input};
    const bool judged = input.data->events[input.event].hasTruth;
    if (judged && hasOutsideSeeds(input.study))
        scene.unexplained = unfoundTargets(pipeline.table(tables::particles));
    else if (judged)
        scene.batch.emplace(pipeline);
    if (artist)
        scene.display = artist->draw(pipeline, input, {.isFaint = true});
    return scene;
}

void LossView::present(const Scene& scene) {
    const PreviewInput& input = scene.input;
    if (scene.display)
        m_display->present(*scene.display);
    if (input.agreesWith(m_input, upTo(stages::truth)))
        return;
    m_findingsAreCurrent = false;
    m_unexplained = scene.unexplained;
    if (input.data != m_input.data || input.event != m_input.event || !scene.batch) {
        m_pick.clear();
        m_findings = {.spreads = m_findings.spreads}; // the other event's particles must not be picked
        presentFindings(m_findings);
    }
    m_input = input;
    m_batch = scene.batch;
    investigate();
}

void LossView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    investigate();
}

void LossView::investigate() {
    m_pick.answerFor(m_input);
    if (!m_batch) {
        m_worker.cancel();
        presentFindings({});
        return;
    }
    const auto task = [this, input = m_input, batch = *m_batch, onShow = isVisible(), picked = m_pick.particle(),
                       known = m_findingsAreCurrent ? m_findings : Findings()](const Progress& progress) -> Delivery {
        SearchedBatch stoppable = batch;
        stoppable.stop = progress.stop;
        return [this, input, findings = complete(known, stoppable, onShow, picked)] {
            if (input.data != m_input.data || input.event != m_input.event)
                return;
            presentFindings(findings);
            m_findingsAreCurrent = input.agreesWith(m_input, upTo(stages::truth));
        };
    };
    m_worker.submit(task, std::chrono::milliseconds(300));
}

LossView::Findings LossView::complete(Findings known, const SearchedBatch& batch, bool onShow,
                                      std::optional<ParticleKey> picked) {
    known.particles = batch.particles;
    if (!known.spreads) {
        TrueValues values = measureTrueValues(batch, valuesPerGauge);
        Spreads& spreads = known.spreads.emplace();
        for (const SettingInfo* cut : measuredCuts())
            if (batch.study.value(cut->key) != Value())
                spreads[cut] = std::make_shared<const CutSpread>(*cut, std::move(values.ofCut[cut]));
    }
    if (onShow && !known.losses)
        known.losses = explainLosses(batch);
    known.story = onShow && picked ? std::optional(explainParticle(batch, *picked)) : std::nullopt;
    return known;
}

void LossView::presentFindings(Findings findings) {
    // A pick brings the same losses again, and must leave the list as it is.
    const bool sameLosses = m_findingsAreCurrent && m_findings.losses && findings.losses;
    m_findings = std::move(findings);
    if (!sameLosses) {
        presentGauges();
        if (m_findings.losses)
            m_chart->setCounts(countReasons(*m_findings.losses));
        else
            m_chart->setUnexplained(m_unexplained.rowCount());
        m_heading->setNote(m_findings.losses || m_chart->count() > 0 ? m_chart->total() : QString());
        presentReason();
    }
    presentStory();
}

void LossView::presentGauges() {
    Spreads spreads = m_findings.spreads.value_or(Spreads());
    for (CutGauge* gauge : m_gauges) {
        gauge->present(*gauge->cut(), spreads[gauge->cut()]);
        gauge->setVisible(gauge->spread() != nullptr);
    }
}

void LossView::presentReason() {
    const std::string_view reason = m_chart->chosen();
    m_particles->setTitle(reason.empty() ? "Particles" : titleOfReason(reason));
    m_particles->setTable(m_findings.losses && !reason.empty()
                              ? particlesLostTo(reason, m_findings.particles, *m_findings.losses)
                              : m_unexplained);
    Spreads spreads = m_findings.spreads.value_or(Spreads());
    const auto ofReason = std::ranges::find_if(spreads, [&](const auto& entry) { return entry.first->key == reason; });
    // A drag can remove the last loss to its cut, and must keep its gauge.
    const SettingInfo* cut = m_gauge->isDragged()        ? m_gauge->cut()
                             : ofReason != spreads.end() ? ofReason->first
                                                         : nullptr;
    if (cut) {
        m_gauge->present(*cut, spreads[cut]);
        m_gaugeHeading->setTitle(withUnit(toQt(asShown(*cut).label), toQt(cut->unit)));
        m_gaugeSummary->setText(m_gauge->summary());
    }
    Panes::setShown(*m_gaugeHeading->parentWidget(), cut != nullptr);
}

void LossView::presentStory() {
    const std::optional<ParticleStory>& story = m_findings.story;
    if (!story) {
        m_display->setMarks({});
        m_banner->presentHint(m_input, false,
                              m_findings.losses ? std::optional(m_findings.losses->size()) : std::nullopt);
        return;
    }
    m_banner->present(*story);
    m_display->setMarks(marksOfStory(*story, m_input.data->beam));
    if (!m_pick.needsFraming(story->particle))
        return;
    m_display->zoomAround(placesOfStory(*story));
    if (story->loss)
        m_chart->choose(story->loss->reason);
    m_particles->selectWhere("particle_id", story->particle.id);
}

void LossView::pick(std::size_t row) {
    if (!m_findings.losses)
        return;
    const std::uint64_t event = m_findings.particles["event"].integer(0);
    m_pick.set({event, m_particles->table()["particle_id"].integer(row)});
    investigate();
}

} // namespace seedbed::ui
