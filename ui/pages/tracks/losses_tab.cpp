#include "ui/pages/tracks/losses_tab.h"

#include "compute/analysis/compare/particle_changes.h"
#include "compute/analysis/explain/cut_words.h"
#include "compute/analysis/explain/mixtures.h"
#include "compute/analysis/explain/searched_event.h"
#include "compute/base/core/error.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/tracks/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/state/workbench.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed::ui {
namespace {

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

std::string remedyCell(const TrackLoss& loss, const std::map<std::uint64_t, std::string>& trials) {
    if (const auto trial = trials.find(loss.cause.particle.id); trial != trials.end())
        return trial->second;
    return loss.remedy.empty() ? "none known" : fmt::format("try a looser pass {}", loss.remedy.front().pass + 1);
}

/// Those with a remedy come first.
Table targetsLostTo(std::string_view reason, const Table& particles, std::span<const TrackLoss> losses,
                    const std::map<std::uint64_t, std::string>& trials) {
    const auto ids = particles["particle_id"].values<std::uint64_t>();
    std::vector<std::uint32_t> rows;
    std::vector<std::string> remedies;
    for (const bool lacksRemedy : {false, true}) {
        for (const TrackLoss& loss : losses) {
            if (loss.cause.reason != reason || loss.remedy.empty() != lacksRemedy)
                continue;
            rows.push_back(std::ranges::lower_bound(ids, loss.cause.particle.id) - ids.begin());
            remedies.push_back(remedyCell(loss, trials));
        }
    }
    Table listing = particleListing(particles, rows);
    listing.set("remedy", Column::text(remedies));
    return listing;
}

/// From the beam outwards.
void addPathThrough(Overlay& overlay, std::vector<Position> places) {
    std::ranges::sort(places, {}, [](Position place) { return std::hypot(place.x, place.y, place.z); });
    for (std::size_t i = 1; i < places.size(); ++i)
        overlay.addSegment(places[i - 1], places[i]);
}

std::vector<Position> placesOfParticle(const TrackStory& story) {
    return mapped(story.hits, [](const TrackStory::Hit& one) { return Position{one.hit.x, one.hit.y, one.hit.z}; });
}

/// The batch has one event.
Overlay pathOfTrack(const TrackedBatch& batch, std::uint32_t number, Ink ink) {
    const FoundTrack& track = batch.found.tracks.at(number);
    Overlay path(batch.data->beam, ink, QString("track %1").arg(number));
    addPathThrough(path, mapped(std::span(batch.found.hits).subspan(track.firstHit, track.hitCount),
                                [&](std::uint32_t row) { return positionOf(batch.grid.hits.table, row); }));
    return path;
}

std::vector<Overlay> marksOfLoss(const TrackStory& story, const TrackedBatch& batch) {
    const Beam beam = batch.data->beam;
    Overlay path(beam, Ink::Primary, "the particle");
    Overlay free(beam, Ink::Primary, "its hits on no track", 2);
    Overlay taken(beam, story.loss ? Ink::Secondary : Ink::Good,
                  story.loss ? "on a track that is not its own" : "on a track", 2);
    Overlay unjudged(beam, Ink::Good, "on its own track, which is not judged", 2);
    Overlay deciding(beam, Ink::Picked, "where following left it", 2.5);
    addPathThrough(path, placesOfParticle(story));
    const bool hasUnjudged = story.loss && story.loss->step == LostAt::Matching;
    for (const auto& [hit, track] : story.hits)
        (story.loss && story.loss->hitId == hit.id     ? deciding
         : hasUnjudged && story.loss->takenBy == track ? unjudged
         : track                                       ? taken
                                                       : free)
            .addRing({hit.x, hit.y, hit.z});
    std::vector marks{path, free, taken, unjudged, deciding};
    if (story.loss && story.loss->takenBy)
        marks.push_back(pathOfTrack(batch, *story.loss->takenBy, hasUnjudged ? Ink::Good : Ink::Secondary));
    std::erase_if(marks, std::mem_fn(&Overlay::isEmpty));
    return marks;
}

/// What a looser pass does to the whole event.
struct Cost {
    Cost(const LossesTab::Scene& before, const Table& particles, std::size_t fakes)
        : changes(findParticleChanges({.particles = before.batch->particles}, {.particles = particles})),
          fakesBefore(before.fakes.rowCount()),
          fakesAfter(fakes) {}

    /// "gained 3 targets and lost 1, and the fakes went from 50 to 61".
    QString words() const {
        const std::string fromTo = fmt::format("from {} to {}", withCommas(fakesBefore), withCommas(fakesAfter));
        if (!changes)
            return toQt("took the fakes " + fromTo);
        return toQt(fmt::format("gained {} and lost {}, and the fakes went {}",
                                counted(changes->gained.rowCount(), "target"), withCommas(changes->lost.rowCount()),
                                fromTo));
    }

    /// "targets +2, fakes +11".
    std::string brief() const {
        const auto rise = [](std::size_t before, std::size_t after) {
            return after < before ? "−" + withCommas(before - after) : "+" + withCommas(after - before);
        };
        return (changes ? "targets " + rise(changes->lost.rowCount(), changes->gained.rowCount()) + ", " : "") +
               "fakes " + rise(fakesBefore, fakesAfter);
    }

    bool isAllLoss() const {
        return changes && changes->lost.rowCount() > changes->gained.rowCount() && fakesAfter > fakesBefore;
    }

    std::optional<ParticleChanges> changes;
    std::size_t fakesBefore;
    std::size_t fakesAfter;
};

/// Else the form would seem to change by itself.
QString describeLoweredFloors(const Study& before, const Study& after) {
    std::vector<std::string> labels;
    for (const std::string& key : differingKeys(before, after))
        if (key != settings::trackPasses.key)
            labels.push_back(quotedLabel(findSetting(key)));
    if (labels.empty())
        return {};
    return toQt(" The form's " + joined(labels, " and ") +
                " will fall too, as no pass can go below it; the other passes keep their cuts.");
}

/// A remedy is found by following its particle alone. Only a whole run shows the rivals that it lets in.
LossesTab::Verdict tryRemedy(const LossesTab::Scene& scene, const TrackStory& story, const Device* device,
                             const std::stop_token& stop) try {
    const PreviewInput& input = scene.display.input;
    const Study loosened = withRemedy(input.study, story.loss->remedy);
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    pipeline->select(input.data, {input.event, input.event + 1}, loosened, stop);
    const Table particles = pipeline->table(tables::trackParticles);
    if (particles["found"].integer(rowInItsEvent(particles, story.particle)) == 0)
        return {" In a trial on the whole event it does not.", "did not help"};
    const Cost cost(scene, particles, mixturesOfFakes(*pipeline).size());
    const QString words = " In a trial on the whole event it does. That run " + cost.words();
    if (cost.isAllLoss())
        return {words + ", so it does not pay.", cost.brief()};
    return {words + "." + describeLoweredFloors(input.study, loosened), cost.brief(), true};
} catch (const Error& error) { // the story is still true
    return {" A trial on the whole event failed. " + toQt(error.what())};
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

LossesTab::LossesTab(Workbench& bench) : m_bench(bench), m_banner(new StoryBanner(bench.document())) {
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
        presentStory({}, {});
    }
    const bool isAsked = m_pick.answerFor(input);
    if (isAsked)
        m_loosening.reset();
    if (!isAsked && input.agreesWith(before.display.input, jobs::tracks.stages()))
        return;
    m_fakes->setTable(scene.fakes);
    investigate();
}

void LossesTab::investigate() {
    if (!m_scene.batch)
        return;
    const auto task = [this, scene = m_scene, picked = m_pick.particle(), device = m_bench.devices().state().device,
                       known = m_explained.batch == m_scene.batch ? m_losses
                                                                  : nullptr](const Progress& progress) -> Delivery {
        TrackedBatch stoppable = *scene.batch;
        stoppable.stop = progress.stop;
        const Losses losses =
            known ? known : std::make_shared<const std::vector<TrackLoss>>(explainTrackLosses(stoppable));
        const auto story = picked ? std::optional(explainTrackOf(stoppable, *picked)) : std::nullopt;
        const auto tell = [this, scene, losses, story](const Verdict& verdict) {
            m_explained = scene;
            if (losses != m_losses) // a pick must leave the list as it is
                presentLosses(losses);
            presentStory(story, verdict);
        };
        if (!story || !story->loss || story->loss->remedy.empty())
            return std::bind_front(tell, Verdict());
        m_worker.deliverEarly(std::bind_front(tell, Verdict{" Trying that on the whole event…"}));
        return std::bind_front(tell, tryRemedy(scene, *story, device.get(), progress.stop));
    };
    m_heading->setNote("explaining…");
    m_worker.submit(task, std::chrono::milliseconds(300));
}

void LossesTab::presentLosses(const Losses& losses) {
    m_losses = losses;
    m_trials.clear();
    if (losses)
        m_chart->setCounts(countReasons(*losses));
    else
        m_chart->setUnexplained(m_scene.unexplained.rowCount());
    presentReason();
}

void LossesTab::presentReason() {
    const std::string_view reason = m_chart->chosen();
    m_particles->setTitle(reason.empty() ? "Particles" : titleOfReason(reason));
    m_particles->setTable(m_losses && !reason.empty()
                              ? targetsLostTo(reason, m_explained.batch->particles, *m_losses, m_trials)
                              : m_scene.unexplained);
    if (m_pick.particle())
        m_particles->selectWhere("particle_id", m_pick.particle()->id);
}

void LossesTab::presentStory(const std::optional<TrackStory>& story, const Verdict& verdict) {
    m_heading->setNote(m_losses || m_chart->count() > 0 ? m_chart->total() : QString());
    m_display->setMarks(story ? marksOfLoss(*story, *m_explained.batch) : std::vector<Overlay>());
    if (!story)
        return m_banner->presentHint(m_scene.display.input, true,
                                     m_losses ? std::optional(m_losses->size()) : std::nullopt);
    if (m_pick.needsFraming(story->particle)) {
        m_display->zoomAround(placesOfParticle(*story));
        if (story->loss)
            m_chart->choose(story->loss->cause.reason);
        m_particles->selectWhere("particle_id", story->particle.id);
    }
    if (!verdict.brief.empty() && m_trials.try_emplace(story->particle.id, verdict.brief).second)
        presentReason();
    const bool isLoosened =
        m_loosening && !differIn(jobs::tracks.stages(), m_loosening->study, m_explained.display.input.study);
    const QString name = QString("Particle %1: ").arg(story->particle.id);
    const QString cost =
        isLoosened ? "That change " +
                         Cost(m_loosening->before, m_explained.batch->particles, m_explained.fakes.rowCount()).words() +
                         ". Undo takes it back. "
                   : QString();
    if (!story->loss)
        return m_banner->presentWords(
            name + "found", cost + QString("With these settings, track %1 matches it.").arg(story->track.value()));
    const TrackLoss& loss = *story->loss;
    m_banner->presentWords(name + toQt(labelOfReason(loss.cause.reason)), cost + toQt(toText(loss)) + verdict.words);
    if (verdict.isWorthTaking)
        m_banner->offer(QString("Loosen pass %1").arg(loss.remedy.front().pass + 1), toQt(toText(loss.remedy)),
                        [this, remedy = loss.remedy](Document& document) { loosen(document, remedy); });
}

void LossesTab::loosen(Document& document, std::span<const PassEdit> remedy) {
    if (differIn(jobs::tracks.stages(), m_explained.display.input.study, document.study()))
        return; // the remedy is out of date
    document.replace(withRemedy(document.study(), remedy));
    m_loosening = {m_explained, document.study()};
}

} // namespace seedbed::ui
