#include "compute/analysis/explain/explain.h"

#include "compute/analysis/explain/from_events.h"
#include "compute/analysis/explain/loss_diagnosis.h"
#include "compute/analysis/explain/own_search.h"
#include "compute/analysis/explain/unlabelled_hits.h"
#include "compute/base/core/parallel.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/truth_stage.h"

#include <cmath>

namespace seedbed {
namespace {

/// `all` are the hits of `particle`, a row of Truth::particles.
Loss findLoss(const LossDiagnosis& diagnosis, const UnlabelledHits& unlabelled, std::uint32_t particle,
              const std::vector<TrackHit>& all, const Study& study) {
    if (unlabelled.mayGiveSeedTo(particle))
        return {.reason = reasons::unlabelled};
    return findSeedLoss(diagnosis, all, study, [&] { return unlabelled.fillGapIn(all); });
}

std::vector<Loss> lossesIn(const Event& event, const SearchedBatch& batch) {
    const std::vector<std::uint32_t> lost = targetsIn(event, batch.particles, Targets::Lost);
    if (lost.empty())
        return {};
    const SearchedEvent searched(*batch.data, event, batch.hits);
    const std::unique_ptr<LossDiagnosis> diagnosis = diagnosisFor(searched, batch.study, batch.stop);
    const std::vector<std::vector<TrackHit>> tracks =
        withUnrecorded(searched.hitsOf(lost), batch.study, *batch.data, event);
    const UnlabelledHits unlabelled(event, searched, batch);
    std::vector<Loss> losses(lost.size());
    parallelFor(lost.size(), [&](std::size_t i) {
        losses[i] = findLoss(*diagnosis, unlabelled, lost[i], tracks[i], batch.study);
        losses[i].particle = {event.number, event.truth->particles["particle_id"].integer(lost[i])};
    });
    return losses;
}

/// Tracks are measured a wave at a time, since the first waves may give enough values.
constexpr std::size_t tracksInWave = 512;
constexpr std::size_t tasksInWave = 8;

std::vector<TrueValues> measureEach(const LossDiagnosis& diagnosis, std::span<const std::vector<TrackHit>> tracks) {
    std::vector<TrueValues> values(tracks.size());
    parallelFor(tasksInWave, [&](std::size_t task) {
        for (std::size_t i = task; i < tracks.size(); i += tasksInWave)
            if (const std::vector<TrackHit> hits = searchedOf(tracks[i]); diagnosis.areEnough(hits))
                diagnosis.measure(hits, values[i]);
    });
    return values;
}

} // namespace

SearchedBatch::SearchedBatch(Pipeline& pipeline)
    : data(&pipeline.data()),
      study(pipeline.study()),
      particles(pipeline.table(tables::particles)),
      hits(pipeline.table(tables::hits)),
      claimedParticles(onBatch(pipeline,
                               [](auto& batch) {
                                   return seedbed::claimedParticles(truthIndexOf(batch).events,
                                                                    seedMatchOf(batch).counts);
                               })),
      stop(pipeline.stopToken()) {
    requireOwnSearch(study, false);
    for (const std::shared_ptr<const Event>& event : data->fetch(pipeline.events(), stop))
        events.push_back(*event);
}

std::span<const SettingInfo* const> measuredCuts() {
    using namespace settings;
    static const std::vector<const SettingInfo*> cuts{
        &rMax, &hitRMin, &hitZMin, &hitZMax, &middleRMin, &middleRMax, &middleInnerMargin, &middleOuterMargin,
        &deltaRMin, &deltaRMax, &bottomDeltaRMin, &bottomDeltaRMax, &topDeltaRMin, &topDeltaRMax, &deltaZMax,
        &deltaPhiMax, &vertexZMin, &vertexZMax, &cotThetaMax, &minPt, &helixTolerance, &sigmaScattering,
        &maxPtScattering, &impactMax,
        // Confirmation
        &confirmInnerTops, &confirmOuterTops, &confirmImpactMax, &confirmBottomRMin, &confirmZ0Max,
        &byRange::innerTops.forward, &byRange::outerTops.forward, &byRange::impactMax.forward,
        &byRange::bottomRMin.forward, &byRange::z0Max.forward,
        // Links
        &linkPhi, &linkReach, &linkKink};
    return cuts;
}

std::vector<Loss> explainLosses(const SearchedBatch& batch) {
    return gatheredFromEvents(batch.events.size(), [&](std::size_t i) { return lossesIn(batch.events[i], batch); });
}

ParticleStory explainParticle(const SearchedBatch& batch, ParticleKey particle) {
    const Table& particles = batch.particles;
    const std::size_t first = rowsOfEvent(particles, particle.event).first;
    const std::uint32_t row = rowInItsEvent(particles, particle);
    const Event& event = *std::ranges::find(batch.events, particle.event, &Event::number);
    const SearchedEvent searched(*batch.data, event, batch.hits);
    ParticleStory story{.particle = particle,
                        .target = particles["target"].integer(first + row) != 0,
                        .hits = withUnrecorded(searched.hitsOf({&row, 1}), batch.study, *batch.data, event).front()};
    if (particles["found"].integer(first + row) == 0) {
        const std::unique_ptr<LossDiagnosis> diagnosis = diagnosisFor(searched, batch.study, batch.stop);
        const UnlabelledHits unlabelled(event, searched, batch);
        Loss& loss = story.loss.emplace(findLoss(*diagnosis, unlabelled, row, story.hits, batch.study));
        loss.particle = particle;
        if (!loss.attempt.empty())
            story.windows = diagnosis->windowsOf(loss.attempt);
    }
    std::ranges::stable_sort(story.hits, {}, &TrackHit::layer);
    return story;
}

TrueValues measureTrueValues(const SearchedBatch& batch, std::size_t enough) {
    TrueValues values;
    for (const Event& event : batch.events) {
        if (!event.truth)
            continue;
        const SearchedEvent searched(*batch.data, event, batch.hits);
        const std::unique_ptr<LossDiagnosis> diagnosis = diagnosisFor(searched, batch.study, batch.stop);
        const auto tracks = searched.hitsOf(targetsIn(event, batch.particles, Targets::All));
        for (std::size_t first = 0; first < tracks.size(); first += tracksInWave) {
            const auto wave = std::span(tracks).subspan(first, std::min(tracksInWave, tracks.size() - first));
            for (const TrueValues& ofTrack : measureEach(*diagnosis, wave)) {
                ++values.targets;
                for (const auto& [cut, more] : ofTrack.ofCut)
                    values.ofCut[cut].insert(values.ofCut[cut].end(), more.begin(), more.end());
                if (std::ranges::any_of(values.ofCut, [&](const auto& entry) { return entry.second.size() >= enough; }))
                    return values;
            }
        }
    }
    return values;
}

Table withReasons(Table particles, std::span<const Loss> losses) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const auto events = particles["event"].values<std::uint64_t>();
    const auto ids = particles["particle_id"].values<std::uint64_t>();
    std::vector<std::string> names(ids.size());
    std::vector<double> values(ids.size(), none);
    std::vector<double> limits = values;
    auto loss = losses.begin();
    for (std::size_t row = 0; row < ids.size() && loss != losses.end(); ++row) {
        if (loss->particle != ParticleKey{events[row], ids[row]})
            continue;
        names[row] = loss->reason;
        values[row] = loss->value.value_or(none);
        limits[row] = loss->limit.value_or(none);
        ++loss;
    }
    particles.set("reason", Column::text(names));
    particles.set("value", std::move(values));
    particles.set("limit", std::move(limits));
    return particles;
}

} // namespace seedbed
