#include "ui/pages/tracks/losses_tab.h"

#include "compute/analysis/explain/mixtures.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/quantities.h"
#include "ui/state/document.h"

#include <QTableView>

#include <algorithm>

namespace seedbed::ui {
namespace {

/// "4 of 11, 3 of 9, 1 noise": of each particle's hits, those on the track. Long ids would push this out of sight.
std::string sharesOf(const Mixture& mixture) {
    std::vector<std::string> shares(mixture.particles.size());
    std::ranges::transform(mixture.particles, shares.begin(), [](const Ingredient& one) {
        return std::to_string(one.hits) + " of " + std::to_string(one.hitsOfParticle);
    });
    if (mixture.noiseHits > 0)
        shares.push_back(std::to_string(mixture.noiseHits) + " noise");
    return joined(shares, ", ");
}

Table fakesListing(Pipeline& pipeline) {
    const std::vector<Mixture> mixtures = mixturesOfFakes(pipeline);
    std::vector<std::uint32_t> rows;
    std::vector<std::string> shares;

    for (const Mixture& mixture : mixtures) {
        rows.push_back(mixture.row);
        shares.push_back(sharesOf(mixture));
    }
    return {{"track", rows},
            {"pass", pipeline.table(tables::tracks)["found_in_pass"].gather(rows)},
            {"hits by particle", Column::text(shares)}};
}

Table targetsLostTo(std::string_view reason, const Table& particles, std::span<const TrackLoss> losses) {
    const auto ids = particles["particle_id"].values<std::uint64_t>();
    std::vector<std::uint32_t> rows;
    std::vector<TrackLoss> listed;
    for (const TrackLoss& loss : losses) {
        if (loss.cause.reason != reason)
            continue;
        rows.push_back(std::ranges::lower_bound(ids, loss.cause.particle.id) - ids.begin());
        listed.push_back(loss);
    }
    const Table all = withReasons(particles.gather(rows), listed);
    Table table;
    for (const char* name : {"pt", "eta", "particle_id"})
        table.set(headingOf(name), all[name]);
    return table;
}

std::vector<Overlay> marksOfLoss(const TrackStory& story, Beam beam) {
    Overlay path(beam, Ink::Primary);
    Overlay free(beam, Ink::Primary, "its hits on no track", 2);
    Overlay taken(beam, story.loss ? Ink::Secondary : Ink::Good,
                  story.loss ? "on a track that is not its own" : "on a track", 2);
    Overlay unjudged(beam, Ink::Good, "on its own track, which is not judged", 2);
    Overlay deciding(beam, Ink::Picked, "where following left it", 2.5);
    std::vector<TrackStory::Hit> hits = story.hits;
    std::ranges::sort(hits, {}, [](const auto& one) { return std::hypot(one.hit.x, one.hit.y, one.hit.z); });
    std::optional<Position> last;
    for (const auto& [hit, track] : hits) {
        const Position place{hit.x, hit.y, hit.z};
        const bool isUnjudged = story.loss && story.loss->step == LostAt::Matching && story.loss->takenBy == track;
        (story.loss && story.loss->hitId == hit.id ? deciding
         : isUnjudged                              ? unjudged
         : track                                   ? taken
                                                   : free)
            .addRing(place);
        path.addSegment(std::exchange(last, place).value_or(place), place);
    }
    std::vector marks{path, free, taken, unjudged, deciding};
    std::erase_if(marks, std::mem_fn(&Overlay::isEmpty));
    return marks;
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

LossesTab::LossesTab(Document& document) : m_banner(new StoryBanner(document)) {
    m_fakes->view()->setToolTip("A double click or Enter shows the track in the Event tab.");
    auto* reasons = new QWidget;
    m_heading->placeAbove(m_chart, reasons);
    QWidget* lists = sideBySide({{reasons, 25}, {m_particles, 44}, {m_fakes, 31}});
    tightColumnIn(this, {stacked({{lists, 36}, {beneath(m_banner, m_display), 64}})});
    connect(m_display, &EventDisplay::viewportChanged, this, &LossesTab::changed);
    connect(m_chart, &QListWidget::currentRowChanged, this, &LossesTab::presentReason);
    connect(m_particles, &TableView::rowPicked, this, [this](std::size_t row) {
        if (!m_losses)
            return;
        m_picked = {m_explained->particles["event"].integer(0), m_particles->table()["particle_id"].integer(row)};
        investigate();
    });
    connect(m_fakes->view(), &QTableView::activated, this,
            [this](const QModelIndex& index) { emit fakePicked(index.siblingAtColumn(0).data().toUInt()); });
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
        m_picked = m_framed = std::nullopt;
        presentLosses(nullptr);
        presentStory({});
    }
    if (input.agreesWith(before.display.input, jobs::tracks.stages()))
        return;
    m_fakes->setTable(scene.fakes);
    investigate();
}

void LossesTab::investigate() {
    if (!m_scene.batch)
        return;
    const auto task = [this, batch = m_scene.batch, input = m_scene.display.input, picked = m_picked,
                       known =
                           m_explained == m_scene.batch ? m_losses : nullptr](const Progress& progress) -> Delivery {
        TrackedBatch stoppable = *batch;
        stoppable.stop = progress.stop;
        const Losses losses =
            known ? known : std::make_shared<const std::vector<TrackLoss>>(explainTrackLosses(stoppable));
        const auto story = picked ? std::optional(explainTrackOf(stoppable, *picked)) : std::nullopt;
        return [this, batch, input, losses, story] {
            m_explainedStudy = input.study;
            m_explained = batch;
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
    if (losses)
        m_chart->setCounts(countReasons(*losses));
    else
        m_chart->setUnexplained(m_scene.unexplained.rowCount());
    presentReason();
}

void LossesTab::presentReason() {
    const std::string_view reason = m_chart->chosen();
    m_particles->setTitle(reason.empty() ? "Particles" : titleOfReason(reason));
    m_particles->setTable(m_losses && !reason.empty() ? targetsLostTo(reason, m_explained->particles, *m_losses)
                                                      : m_scene.unexplained);
}

void LossesTab::presentHint() {
    if (const std::string why = whyLossesAreUnknown(m_scene.display.input.study, true); !why.empty())
        m_banner->presentWords({}, toQt(why) + ".");
    else if (!m_scene.batch)
        m_banner->presentWords({}, "The input has no truth, so no loss can be explained.");
    else if (m_chart->count() > 0)
        m_banner->presentWords("Pick a particle", "Click a reason to list its particles, then one of them to draw it.");
    else
        m_banner->presentWords(m_losses ? "Every target is found" : "", {});
}

void LossesTab::presentStory(const std::optional<TrackStory>& story) {
    m_heading->setNote(m_losses || m_chart->count() > 0 ? m_chart->total() : QString());
    m_display->setMarks(story ? marksOfLoss(*story, m_scene.display.input.data->beam) : std::vector<Overlay>());
    if (!story)
        return presentHint();
    if (std::exchange(m_framed, story->particle) != story->particle)
        m_display->zoomAround(
            mapped(story->hits, [](const TrackStory::Hit& one) { return Position{one.hit.x, one.hit.y, one.hit.z}; }));
    const QString name = QString("Particle %1: ").arg(story->particle.id);
    if (!story->loss)
        return m_banner->presentWords(name + "found",
                                      QString("With these settings, track %1 matches it.").arg(story->track.value()));
    const TrackLoss& loss = *story->loss;
    m_banner->presentWords(name + toQt(labelOfReason(loss.cause.reason)), toQt(toText(loss)));
    if (loss.remedy.empty())
        return;
    m_banner->offer(QString("Loosen pass %1").arg(loss.remedy.front().pass + 1), toQt(toText(loss.remedy)),
                    [remedy = loss.remedy, study = m_explainedStudy](Document& document) {
                        if (!differIn(jobs::tracks.stages(), study, document.study())) // or the remedy is out of date
                            document.replace(withRemedy(document.study(), remedy));
                    });
}

} // namespace seedbed::ui
