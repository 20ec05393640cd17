#include "ui/pages/tracks/losses_tab.h"

#include "compute/analysis/explain/cut_words.h"
#include "compute/analysis/explain/mixtures.h"
#include "compute/analysis/explain/searched_event.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/tracks/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/pages/tracks/loss_marks.h"
#include "ui/state/workbench.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed::ui {
namespace {

constexpr const char* effectColumn = "effect of its remedy";

/// The track's own view gives the ids and the shares.
std::string whyFake(const Mixture& mixture) {
    const std::vector<Ingredient>& particles = mixture.particles;
    if (particles.empty())
        return "noise hits";
    if (particles.size() > 1)
        return fmt::format("mixes {} particles", particles.size());
    const Ingredient& only = particles.front();
    return mixture.noiseHits >= only.hits ? "a particle and noise"
                                          : fmt::format("{} of a particle's {} hits", only.hits, only.hitsOfParticle);
}

Table fakesListing(Pipeline& pipeline) {
    const std::vector<Mixture> mixtures = mixturesOfFakes(pipeline);
    const std::vector<std::uint32_t> rows = mapped(mixtures, &Mixture::row);
    return {{"track", rows},
            {"pass", pipeline.table(tables::tracks)["found_in_pass"].gather(rows)},
            {"why it is a fake", Column::text(mapped(mixtures, whyFake))}};
}

JudgedEvent judgedIn(const LossesTab::Scene& scene) {
    return scene.batch ? JudgedEvent{scene.batch->particles, scene.fakes.rowCount()} : JudgedEvent();
}

/// Else the form would seem to change by itself.
QString describeLoweredFloors(const Study& study, const TrackLoss& loss) {
    std::vector<std::string> labels;
    for (const std::string& key : differingKeys(study, withRemedy(study, loss.remedy)))
        if (key != settings::trackPasses.key)
            labels.push_back(quotedLabel(findSetting(key)));
    return labels.empty() ? "" : toQt(" This also lowers " + joined(labels, " and ") + " on the left.");
}

/// The verdict comes first.
QString describeRemedy(const TrackLoss& loss, const RemedyTrial* trial, const Study& study) {
    const QString change = toQt(changesText(loss.remedy));
    if (!trial)
        return "Trying a remedy on the whole event: " + change + "…";
    if (!trial->failure.isEmpty())
        return "A remedy could not be tried: " + change + ". " + trial->failure;
    if (!trial->cost)
        return "No remedy. A trial with " + change + " still lost it.";
    if (!trial->isWorthTaking())
        return "Not worth recovering. A trial with " + change + " " + trial->cost->words() + ".";
    return "Remedy: " + change + ". A trial " + trial->cost->words() + "." + describeLoweredFloors(study, loss);
}

} // namespace

LossesTab::Scene LossesTab::Request::prepare(Pipeline& pipeline, const PreviewInput& input) const {
    Scene scene{artist.draw(pipeline, input, {.isFaint = true}), shown.batch, shown.fakes, shown.unexplained};
    if (input.agreesWith(shown.display.input, jobs::tracks.stages()))
        return scene;
    const bool judged = input.data->events[input.event].hasTruth;
    scene.batch = judged && whyLossesAreUnknown(input.study, true).empty()
                      ? std::make_shared<const TrackedBatch>(pipeline)
                      : nullptr;
    scene.unexplained = judged && !scene.batch ? unfoundTargets(pipeline.table(tables::trackParticles)) : Table();
    scene.fakes = judged ? fakesListing(pipeline) : Table();
    return scene;
}

LossesTab::LossesTab(Workbench& bench)
    : m_bench(bench), m_banner(new StoryBanner(bench.document())), m_trials(bench.devices()) {
    m_fakes->setHint("double-click to draw");
    auto* reasons = new QWidget;
    m_heading->placeAbove(m_chart, reasons);
    QWidget* lists = sideBySide({{reasons, 23}, {m_particles, 47}, {m_fakes, 30}});
    tightColumnIn(this, {stacked({{lists, 36}, {beneath(m_banner, m_display), 64}})});
    connect(m_display, &EventDisplay::viewportChanged, this, &LossesTab::changed);
    connect(m_chart, &QListWidget::currentRowChanged, this, &LossesTab::presentReason);
    connect(m_particles, &TableView::rowPicked, this, [this](std::size_t row) {
        if (!m_losses)
            return;
        m_loosening.reset();
        m_pick.set(
            {m_explained.batch->particles["event"].integer(0), m_particles->table()["particle_id"].integer(row)});
        investigate();
    });
    connect(m_fakes, &TableView::rowActivated, this,
            [this](std::size_t row) { emit fakePicked(m_fakes->table()["track"].integer(row)); });
    connect(&bench, &Workbench::changed, this, &LossesTab::tryRemedies);
    connect(&bench.runner(), &Runner::busyChanged, this, &LossesTab::tryRemedies);
    connect(&bench.previewer(), &Previewer::changed, this, &LossesTab::tryRemedies);
    connect(&m_trials, &RemedyTrials::advanced, this, &LossesTab::presentTrials);
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        presentLosses(nullptr);
        m_banner->presentWords({}, "The losses could not be explained. " + message);
    });
}

void LossesTab::present(const Scene& scene) {
    const Scene before = std::exchange(m_scene, scene);
    const PreviewInput& input = scene.display.input;
    m_display->present(scene.display);
    if (input.data != before.display.input.data || input.event != before.display.input.event || !scene.batch ||
        !before.batch) {
        m_worker.cancel();
        m_pick.clear();
        m_loosening.reset();
        presentLosses(nullptr);
        presentStory({});
    }
    const bool isAsked = m_pick.answerFor(input);
    if (isAsked)
        m_loosening.reset();
    if (!isAsked && input.agreesWith(before.display.input, jobs::tracks.stages()))
        return;
    m_fakes->setTable(scene.fakes);
    investigate();
}

void LossesTab::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    tryRemedies();
    if (m_losses)
        presentWords();
}

void LossesTab::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    m_trials.want({});
}

void LossesTab::investigate() {
    if (!m_scene.batch)
        return;
    const auto task = [this, scene = m_scene, picked = m_pick.particle(),
                       known = m_explained.batch == m_scene.batch ? m_losses
                                                                  : nullptr](const Progress& progress) -> Delivery {
        TrackedBatch stoppable = *scene.batch;
        stoppable.stop = progress.stop;
        const Losses losses =
            known ? known : std::make_shared<const std::vector<TrackLoss>>(explainTrackLosses(stoppable));
        const auto story = picked ? std::optional(explainTrackOf(stoppable, *picked)) : std::nullopt;
        return [this, scene, losses, story] {
            m_explained = scene;
            if (losses != m_losses) // a pick must leave the list as it is
                presentLosses(losses);
            presentStory(story);
        };
    };
    m_heading->setNote("explaining…");
    m_worker.submit(task, std::chrono::milliseconds(300));
}

void LossesTab::presentLosses(const Losses& losses) {
    m_losses = losses;
    m_story.reset();
    m_trials.restart(m_explained.display.input, judgedIn(m_explained));
    if (losses)
        m_chart->setCounts(countReasons(*losses));
    else
        m_chart->setUnexplained(m_scene.unexplained.rowCount());
    presentReason();
}

std::vector<TrackLoss> LossesTab::listedLosses() const {
    std::vector<TrackLoss> listed;
    std::ranges::copy_if(*m_losses, std::back_inserter(listed),
                         [reason = m_chart->chosen()](const TrackLoss& loss) { return loss.cause.reason == reason; });
    std::ranges::stable_partition(listed, [](const TrackLoss& loss) { return !loss.remedy.empty(); });
    return listed;
}

Column LossesTab::remedyCells(std::span<const TrackLoss> losses) const {
    return Column::text(mapped(losses, [this](const TrackLoss& loss) -> std::string {
        const RemedyTrial* trial = m_trials.of(loss.cause.particle);
        if (!trial)
            return loss.remedy.empty() ? "no remedy known" : "not tried yet";
        if (trial->isWorthTaking())
            return trial->cost->brief();
        return trial->cost ? "more harm than good" : trial->failure.isEmpty() ? "did not help" : "could not run";
    }));
}

void LossesTab::presentReason() {
    const std::string_view reason = m_chart->chosen();
    m_particles->setTitle(reason.empty() ? "Particles" : titleOfReason(reason));
    Table listing = m_scene.unexplained;
    if (m_losses && !reason.empty()) {
        const Table& particles = m_explained.batch->particles;
        const std::vector<TrackLoss> listed = listedLosses();
        const auto rowOf = [&](const TrackLoss& loss) { return rowInItsEvent(particles, loss.cause.particle); };
        listing = particleListing(particles, mapped(listed, rowOf));
        listing.set(effectColumn, remedyCells(listed));
    }
    m_particles->setTable(std::move(listing));
    if (m_pick.particle())
        m_particles->selectWhere("particle_id", m_pick.particle()->id);
    tryRemedies();
}

void LossesTab::tryRemedies() {
    constexpr std::size_t mostUnasked = 20; // each takes as long as a preview
    if (!isVisible() || !m_losses)
        return m_trials.want({});
    std::vector<TrackLoss> wanted;
    const auto add = [&](const TrackLoss& loss) {
        const auto isSame = [&](const TrackLoss& other) { return other.cause.particle == loss.cause.particle; };
        if (!loss.remedy.empty() && wanted.size() < mostUnasked && std::ranges::none_of(wanted, isSame))
            wanted.push_back(loss);
    };
    if (m_story && m_story->loss)
        add(*m_story->loss);
    // They would slow a Go, or the preview of an edit.
    const bool isIdle = !m_bench.runner().isRunning() && !m_bench.previewer().isBusy();
    if (m_bench.isLive() && isIdle && m_explained.batch == m_scene.batch &&
        m_bench.input().agreesWith(m_scene.display.input, jobs::tracks.stages())) {
        std::ranges::for_each(listedLosses(), add);
        std::ranges::for_each(*m_losses, add);
    }
    const std::size_t waited = m_trials.waiting();
    m_trials.want(std::move(wanted));
    if (m_trials.waiting() != waited)
        presentWords();
}

void LossesTab::presentTrials() {
    if (m_particles->table().find(effectColumn))
        m_particles->setColumn(effectColumn, remedyCells(listedLosses()));
    presentWords();
}

void LossesTab::presentStory(const std::optional<TrackStory>& story) {
    m_story = story;
    m_heading->setNote(m_losses || m_chart->count() > 0 ? m_chart->total() : QString());
    m_display->setMarks(story ? marksOfLoss(*story, *m_explained.batch) : std::vector<Overlay>());
    if (story && m_pick.needsFraming(story->particle)) {
        m_display->zoomAround(placesOfParticle(*story));
        if (story->loss)
            m_chart->choose(story->loss->cause.reason);
        m_particles->selectWhere("particle_id", story->particle.id);
    }
    tryRemedies();
    presentWords();
}

void LossesTab::presentWords() {
    if (!m_story) {
        m_banner->presentHint(m_scene.display.input, true, m_losses ? std::optional(m_losses->size()) : std::nullopt);
        return addCheapestRemedy();
    }
    const Study& study = m_explained.display.input.study;
    const QString name = QString("Particle %1: ").arg(m_story->particle.id);
    const QString cost =
        m_loosening && !differIn(jobs::tracks.stages(), m_loosening->study, study)
            ? "That change " + RemedyCost(m_loosening->before, judgedIn(m_explained)).words() + ". Undo takes it back. "
            : QString();
    if (!m_story->loss) {
        m_banner->presentWords(name + "found",
                               cost + QString("With these settings, track %1 matches it.").arg(m_story->track.value()));
        return addCheapestRemedy();
    }
    const TrackLoss& loss = *m_story->loss;
    const RemedyTrial* trial = m_trials.of(m_story->particle);
    const QString words =
        loss.remedy.empty() ? toQt(toText(loss)) : toQt(causeText(loss)) + "\n" + describeRemedy(loss, trial, study);
    m_banner->presentWords(name + toQt(labelOfReason(loss.cause.reason)), cost + words);
    if (trial && trial->isWorthTaking())
        offer(loss);
}

/// Only once the trials have ended, so that its button does not change under the mouse.
void LossesTab::addCheapestRemedy() {
    const RemedyTrial* best = m_trials.cheapest();
    if (m_trials.waiting() > 0) {
        m_banner->addLine("Trying remedies for the lost targets, " + countText(m_trials.waiting()) + " to go…");
    } else if (best) {
        m_banner->addLine(QString("Cheapest remedy for %1, of %2 tried: %3. A trial %4.")
                              .arg(m_story ? "another target" : "a lost target", countText(m_trials.tried()),
                                   toQt(changesText(best->loss.remedy)), best->cost->words()) +
                          describeLoweredFloors(m_explained.display.input.study, best->loss));
        offer(best->loss);
    } else if (m_trials.tried() > 0) {
        m_banner->addLine("No remedy that was tried gains more targets than it loses.");
    }
}

void LossesTab::offer(const TrackLoss& loss) {
    const auto loosen = [this, loss](Document& document) {
        if (differIn(jobs::tracks.stages(), m_explained.display.input.study, document.study()))
            return; // the remedy is out of date
        m_pick.set(loss.cause.particle);
        document.replace(withRemedy(document.study(), loss.remedy));
        m_loosening = {judgedIn(m_explained), document.study()};
    };
    const bool isForAnother = m_story && !m_story->loss;
    m_banner->offer(QString(isForAnother ? "Next: loosen pass %1" : "Loosen pass %1").arg(loss.remedy.front().pass + 1),
                    toQt(toText(loss.remedy)), loosen);
}

} // namespace seedbed::ui
