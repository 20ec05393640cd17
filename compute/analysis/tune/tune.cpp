#include "compute/analysis/tune/tune.h"

#include "compute/analysis/sweep/scorer.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/analysis/tune/search.h"
#include "compute/analysis/tune/set_back.h"
#include "compute/base/core/files.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_index.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

// Work is counted in pairs and triplets.
constexpr double workOfFollowedSeed = 200;
/// So much for each hit is never too slow to try.
constexpr double cheapWorkPerHit = 200;

TuneRequest withUsualHoldout(TuneRequest request) {
    SweepRequest& sample = request.sample;
    if (request.holdsOut && sample.holdout.size() == 0 && sample.events.size() > 1 && hasTruth(*sample.data))
        sample.holdout = {sample.events.end - std::max<std::size_t>(sample.events.size() / heldOutPeriod, 1),
                          sample.events.end};
    return request;
}

/// The input's paths may be spelled another way, so the start's counts vouch for the data instead.
std::string identityOf(const TuneRequest& request) {
    const SweepRequest& sample = request.sample;
    std::string text =
        fmt::format("{}\n{} {} {} {} {} {} {}\n", toText(request.goal), sample.of->name, sample.events.first,
                    sample.events.end, sample.holdout.first, sample.holdout.end, request.randomSeed, request.holdsOut);
    for (const auto& [key, range] : request.varied)
        text += fmt::format("vary {}={}\n", key, range);
    for (const auto& [key, value] : sample.study.changes())
        if (const SettingInfo& info = findSetting(key);
            info.role != TextRole::Path && info.stage != stages::run && sample.of->job.stages().contains(info.stage))
            text += fmt::format("{}={}\n", key, toToml(value));
    return checksum(text);
}

/// The judge and the space of a request that is sound. Throws Error for any other.
Tune planTune(const TuneRequest& request) {
    const SweepRequest& sample = request.sample;
    Tune tune;
    tune.judge = std::make_shared<const Judge>(request.goal, *sample.of);
    requireValid(validate(sample.study, sample.of->job, nullptr, std::nullopt));
    tune.space = planSpace(sample.study, *sample.of, request.varied);
    if (request.trials == 0 || request.trials > mostSweepPoints)
        throw InputError(fmt::format("A tune cannot have {}", counted(request.trials, "trial")),
                         "Ask for 1 to " + withCommas(mostSweepPoints));
    requireSweepable(sample);
    for (const Metric* metric : metricsOf(sample.of->job.stages()))
        if (metric->needsTruth && tune.judge->reads(metric->key) && !hasTruth(*sample.data))
            throw InputError(fmt::format("The goal needs {}, and the input has no truth", metric->key),
                             "Add its truth, or state the goal without it");
    return tune;
}

InputError otherTune(std::string_view difference) {
    return {fmt::format("The earlier tune had {}, so it cannot be continued", difference),
            "Ask for the same again, or start anew"};
}

class Tuner {
public:
    Tuner(Tune& tune, const Device* device, const Progress& progress)
        : m_tune(tune),
          m_history(tune.history),
          m_judge(*tune.judge),
          m_sample(tune.request->sample),
          m_events(m_sample.sweptEvents()),
          m_progress(progress),
          m_scorer(m_sample, device, progress),
          m_splits(tune.request->holdsOut && m_sample.holdout.size() == 0 && dependsOnTargets(m_judge, *m_sample.of)) {}

    void start(const TuneHistory* earlier) {
        m_history.start = run(m_tune.space.pointOf(m_sample.study), Scorer::Checks::WithData);
        if (!m_history.start.outcome.score)
            throw Error(Failure::Input, m_history.start.outcome.problem);
        if (earlier && earlier->start.outcome.score) {
            for (const std::string_view key : {std::string_view("hits"), m_sample.of->name, m_sample.of->efficiency})
                if (m_history.start.outcome.score->metrics[key] != earlier->start.outcome.score->metrics[key])
                    throw otherTune("other data");
            m_history.start.outcome.score = earlier->start.outcome.score; // with its time
        }
        m_history.start.standing = standingOf(m_history.start, false);
    }

    /// The earlier trials are proposed again and not run, which brings the search to where it was.
    void search(std::span<const TuneTrial> earlier, const TuneWatcher& watcher) {
        const std::size_t total = std::max(m_tune.request->trials, earlier.size());
        Search search(m_tune.space, m_judge, m_tune.request->randomSeed,
                      cheapWorkPerHit * m_history.start.outcome.score->metrics["hits"].count());
        for (std::size_t i = 0; i < total && !m_tune.exhausted; ++i) {
            if (i >= earlier.size())
                m_progress.report(i, total);
            if (m_splits && i == m_history.blindTrials)
                search.relearn(searchFindings());
            const TuneTrial* known = i < earlier.size() ? &earlier[i] : nullptr;
            if (known && known->isTidied)
                keep(*known);
            else if (known || i + 1 < total || !keepTidiedWinner())
                takeStep(search, known);
            if (watcher && !known && !m_tune.exhausted)
                watcher(m_tune);
        }
        m_progress.report(total, total);
    }

    void checkWinner() {
        const Study winner = m_tune.studyAt(*m_tune.winner);
        for (const Problem& problem : validate(winner, m_sample.of->job, m_sample.data.get(), m_scorer.deviceInfo()))
            m_tune.caution += (m_tune.caution.empty() ? "" : " ") + toText(problem);
        if (m_splits ? !m_blindBest.second.isJudged() : m_sample.holdout.size() == 0)
            return;
        const std::size_t trial = m_splits ? m_blindBest.first : *m_tune.winner;
        HeldOutRun before = runHeldOut(m_sample.study), after = runHeldOut(m_tune.studyAt(trial));
        for (const HeldOutRun* run : {&before, &after})
            if (!run->trial.score)
                return void(m_tune.caution += " The held-out check did not run: " + run->trial.problem);
        const double scale = m_splits ? 1 : static_cast<double>(m_sample.sweptCount()) / m_sample.holdout.size();
        m_tune.check = checkGain(m_judge, std::move(before), std::move(after), scale);
        m_tune.check->trial = trial;
        m_tune.check->isOfPart = m_splits;
    }

    PointRunner runner() {
        return [this](const Point& point) {
            TuneTrial trial = run(point, Scorer::Checks::OfSettings);
            trial.standing = standingOf(trial, false);
            return trial;
        };
    }

private:
    void takeStep(Search& search, const TuneTrial* known) {
        const std::optional<Point> point = search.propose();
        if (known && point != known->point)
            throw otherTune("other trials, perhaps from another version");
        m_tune.exhausted = !point;
        if (!point)
            return;
        const std::size_t position = m_history.trials.size();
        keep(known ? *known : run(*point, Scorer::Checks::OfSettings));
        const TuneTrial& trial = m_history.trials.back();
        const bool isBlind = m_splits && position < m_history.blindTrials;
        const Standing seen = isBlind ? standingOf(trial, true) : trial.standing;
        search.learn({seen, trial.work});
        if (isBlind && m_judge.prefers(seen, m_blindBest.second))
            m_blindBest = {position, seen};
        m_tune.mostWork = search.mostWork();
    }

    bool keepTidiedWinner() {
        const std::optional<TuneTrial> tidied = m_tune.winner ? tidiedWinner(m_tune, runner()) : std::nullopt;
        if (tidied)
            keep(*tidied);
        return tidied.has_value();
    }

    TuneTrial run(const Point& point, Scorer::Checks checks) {
        TuneTrial trial{point};
        trial.outcome =
            m_scorer.scoreOne(m_tune.space.studyAt(point, m_sample.study), m_events, checks, [&](Pipeline& batch) {
                if (m_splits) {
                    const std::vector<bool> found = foundTargets(batch, *m_sample.of, true);
                    trial.heldOutPart = {static_cast<std::uint64_t>(std::ranges::count(found, true)), found.size()};
                }
                if (m_sample.of == &products::tracks)
                    for (const PassYield& pass : passYieldsOf(batch))
                        trial.work += workOfFollowedSeed * pass.seeds;
            });
        if (const std::optional<Score>& score = trial.outcome.score)
            trial.work += score->metrics["pairs"].count() + score->metrics["triplets"].count();
        return trial;
    }

    HeldOutRun runHeldOut(const Study& study) {
        const std::vector<EventRange> events = m_splits ? m_events : std::vector{m_sample.holdout};
        HeldOutRun run;
        run.trial = m_scorer.scoreOne(study, events, Scorer::Checks::WithData, [&](Pipeline& batch) {
            std::ranges::copy(foundTargets(batch, *m_sample.of, m_splits), std::back_inserter(run.found));
        });
        if (run.trial.score)
            run.fields =
                withEfficiency(fieldsOf(*run.trial.score, countEvents(events)), *m_sample.of,
                               {static_cast<std::uint64_t>(std::ranges::count(run.found, true)), run.found.size()});
        return run;
    }

    /// `blind` leaves out a lone event's held-out particles.
    Standing standingOf(const TuneTrial& trial, bool blind) const {
        const auto fields = [&](const TuneTrial& each) {
            const Fields all = fieldsOf(*each.outcome.score, m_sample.sweptCount());
            const auto [found, targets] = each.outcome.score->efficiency().counts;
            return blind ? withEfficiency(all, *m_sample.of,
                                          {found - each.heldOutPart.part, targets - each.heldOutPart.whole})
                         : all;
        };
        return trial.outcome.score ? m_judge.judge(fields(trial), fields(m_history.start)) : Standing();
    }

    void keep(TuneTrial trial) {
        trial.standing = standingOf(trial, false);
        const Standing best = m_tune.winner ? m_tune.best().standing : Standing();
        const bool hasMoreRoom = isNoWorse(trial.standing, best) && !isNoWorse(best, trial.standing);
        if (trial.isTidied || hasMoreRoom || m_judge.prefers(trial.standing, best))
            m_tune.winner = m_history.trials.size();
        m_history.trials.push_back(std::move(trial));
    }

    std::vector<Finding> searchFindings() const {
        std::vector<Finding> findings;
        for (const TuneTrial& trial : m_history.trials)
            if (!trial.isTidied)
                findings.push_back({trial.standing, trial.work});
        return findings;
    }

    Tune& m_tune;
    TuneHistory& m_history;
    const Judge& m_judge;
    const SweepRequest& m_sample;
    std::vector<EventRange> m_events;
    Progress m_progress;
    Scorer m_scorer;
    bool m_splits;
    std::pair<std::size_t, Standing> m_blindBest;
};

} // namespace

Study Tune::studyAt(std::size_t trial) const {
    return space.studyAt(history.trials[trial].point, request->sample.study);
}

void requireTunable(const TuneRequest& request) {
    planTune(request);
}

SelfTests selfTestsFor(const TuneRequest& request) {
    const SweepRequest& sample = request.sample;
    const Space space = planTune(request).space;
    SelfTests tests = selfTestsFor(sample.of->job, sample.study, *sample.data);
    for (const Dimension& dimension : space.dimensions) {
        for (const Value& value :
             dimension.listed.empty() ? Point{dimension.valueAt(0), dimension.valueAt(1)} : dimension.listed) {
            Study study = sample.study;
            setVaried(study, dimension.key, value);
            tests.merge(selfTestsFor(sample.of->job, study, *sample.data));
        }
    }
    return tests;
}

Tune runTune(TuneRequest request, const Device* device, const Progress& progress, const TuneWatcher& watcher,
             const TuneHistory* earlier) {
    const Stopwatch watch;
    Tune tune = planTune(request);
    tune.request = std::make_shared<const TuneRequest>(withUsualHoldout(std::move(request)));
    const TuneRequest& asked = *tune.request;
    tune.device = device ? device->info().name : referenceName;
    tune.history.identity = identityOf(asked);
    if (earlier && earlier->identity != tune.history.identity)
        throw otherTune("another goal, start, range, random seed or choice of events");
    const std::span<const TuneTrial> done = earlier ? std::span(earlier->trials) : std::span<const TuneTrial>();
    // The last third of the trials see a lone event whole, so that all of it meets the requirements.
    tune.history.blindTrials = earlier && done.size() > earlier->blindTrials
                                   ? earlier->blindTrials
                                   : std::max(done.size(), (2 * asked.trials + 2) / 3);

    Tuner tuner(tune, device, progress);
    try {
        tuner.start(earlier);
        tuner.search(done, watcher);
        if (tune.winner) {
            tuner.checkWinner();
            tune.influences = measureInfluences(tune, tuner.runner());
        }
        tune.complete = true;
    } catch (const Cancelled&) {
        if (tune.history.trials.size() < done.size() || !tune.history.start.outcome.score)
            throw; // it has less than it was given
    }
    tune.ms = watch.elapsedMs();
    return tune;
}

} // namespace seedbed
