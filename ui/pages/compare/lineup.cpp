#include "ui/pages/compare/lineup.h"

#include "compute/analysis/compare/measure.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/track_truth/settings.h"
#include "compute/stages/truth/settings.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/common/efficiency_plot.h"
#include "ui/studies/study_words.h"

#include <set>

namespace seedbed::ui {
namespace {

/// How one kind of lineup measures its results.
struct Measuring {
    std::function<Outcome(const PreviewInput&, std::string name)> measure;
    std::function<std::string(const PreviewInput&)> eventsText;
    const Device* device = nullptr;
    std::stop_token stop;
};

std::span<const LinedUpResult> earlierResults(const LineupRequest& request) {
    return request.earlier ? std::span(request.earlier->results) : std::span<const LinedUpResult>();
}

/// Reads it only if nothing at hand has the same input.
std::shared_ptr<const Dataset> dataOf(const Study& study, std::vector<PreviewInput> atHand,
                                      const std::stop_token& stop) {
    std::erase_if(atHand, [&](const PreviewInput& other) {
        return other.data->firstLook || differIn({stages::input}, study, other.study);
    });
    return atHand.empty() ? loadDataset(study, {stop}) : atHand.front().data;
}

/// Efficiencies over other particles would not compare.
Study withTargetsOf(const Study& present, Study scenario) {
    for (const SettingInfo* cut : allSettings())
        if ((cut->stage == stages::truth || cut == &settings::truthMatch) &&
            scenario.value(cut->key) != present.value(cut->key))
            scenario.setValue(cut->key, present.value(cut->key));
    return scenario;
}

/// The scenario with its data, at the event that has the shown one's number, or else where it was pinned. It takes the
/// present targets if its data allows. Throws Error if it cannot run.
PreviewInput inputBeside(PreviewInput scenario, const PreviewInput& shown, const std::vector<PreviewInput>& atHand,
                         const Job& job, const Measuring& how) {
    if (job == jobs::booklet && hasTracksWithoutSeeds(scenario.study))
        throw InputError("it has tracks and no seeds", "See the Tracks page");
    if (!scenario.data) {
        scenario.data = dataOf(scenario.study, atHand, how.stop);
        scenario.study = suitedTo(scenario.study, traitsOf(*scenario.data));
    }
    const std::vector<EventEntry>& events = scenario.data->events;
    if (events.empty())
        throw InputError("its data has no events", "Remove it");
    const auto problemsOf = [&](const Study& study) {
        return validate(study, job, scenario.data.get(), how.device ? std::optional(how.device->info()) : std::nullopt);
    };
    requireValid(problemsOf(scenario.study));
    if (const Study alike = withTargetsOf(shown.study, scenario.study);
        hasTruth(*shown.data) && alike != scenario.study && !anyBlocking(problemsOf(alike)))
        scenario.study = alike;
    const auto twin = std::ranges::find(events, shown.data->events[shown.event].number, &EventEntry::number);
    if (twin != events.end())
        scenario.event = twin - events.begin();
    return scenario;
}

std::shared_ptr<const Outcome> outcomeFor(const PreviewInput& input, const LineupRequest& request,
                                          const Measuring& how) {
    if (request.earlier && (request.earlier->isExplained || !request.explained))
        for (const LinedUpResult& known : request.earlier->results)
            if (known.input.agreesWith(input, request.job.stages()))
                return known.outcome;
    const std::string outside = outsideName(input.study, request.job == jobs::booklet);
    const std::string source = (outside.empty() ? "" : outside + " on ") + inputName(input.study);
    return std::make_shared<const Outcome>(how.measure(input, source + ", " + how.eventsText(input)));
}

void addScenarios(Lineup& lineup, const LineupRequest& request, const PreviewInput& shown, const Measuring& how) {
    std::vector<PreviewInput> atHand{shown};
    for (const LinedUpResult& known : earlierResults(request))
        atHand.push_back(known.input);
    for (std::size_t i = 0; i < request.pins.size(); ++i) {
        const Pin& pin = request.pins[i];
        try {
            atHand.push_back(inputBeside(pin.input, shown, atHand, request.job, how));
            lineup.results.push_back(
                {toQt(pin.name), scenarioInk(i), atHand.back(), outcomeFor(atHand.back(), request, how)});
        } catch (const Error& error) {
            if (error.failure() != Failure::Input)
                throw;
            lineup.leftOut << toQt("“" + pin.name + "” is left out: " + error.what());
        }
    }
}

/// Beside another program's name, that of a preset or of a change would be taken for a third program's.
void nameOwnResults(Lineup& lineup) {
    const auto isOwn = [&](const LinedUpResult& one) { return !lineup.isOutside(one); };
    if (std::ranges::all_of(lineup.results, isOwn))
        return;
    for (LinedUpResult& result : lineup.results)
        if (isOwn(result) && !result.name.contains("Seedbed", Qt::CaseInsensitive))
            result.name = "Seedbed, " + result.name;
}

void addCurvesOfParticles(Lineup& lineup) {
    std::set<std::string> reasons;
    for (LinedUpResult& result : lineup.results) {
        const Table& particles = result.outcome->particles;
        if (particles.rowCount() == 0)
            continue;
        result.efficiency = efficiencyCurves(particles, lineup.cuts);
        result.acceptance = acceptanceCurve(particles, lineup.cuts);
        result.layers = meanLayers(particles, lineup.cuts);
        if (!result.outcome->isExplained())
            continue;
        for (const auto& [reason, count] : countLosses(targetsOf(particles))) {
            result.losses[reason].count = count;
            reasons.insert(reason);
        }
    }
    for (LinedUpResult& result : lineup.results) {
        if (!result.outcome->isExplained())
            continue;
        const Table targets = targetsOf(result.outcome->particles);
        for (const std::string& reason : reasons)
            result.losses[reason].againstEta = lossCurve(targets, lineup.cuts, reason);
    }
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

/// Every sample, and the selection that all share. How they differ is for their names to say.
QString describeSamples(const Lineup& lineup, const Measuring& how) {
    std::vector<std::string> samples;
    std::vector<std::string> selection = selectionOf(lineup.reference().input.study);
    bool haveSameTargets = true;
    for (const LinedUpResult& result : lineup.results) {
        const Study& study = result.input.study;
        if (const std::string sample = inputName(study) + ", " + how.eventsText(result.input);
            std::ranges::count(samples, sample) == 0)
            samples.push_back(sample);
        std::erase_if(selection, [own = selectionOf(study)](const std::string& word) {
            return std::ranges::count(own, word) == 0;
        });
        haveSameTargets &= toText(truthCuts(study, *result.input.data)) == toText(lineup.cuts);
    }
    selection.insert(selection.begin(), joined(samples, "; "));
    if (const LinedUpResult& current = lineup.results[lineup.current]; current.outcome->particles.rowCount() > 0)
        selection.push_back(describeJudging(current.input.study, *current.input.data, lineup.isOfTracks()) +
                            (haveSameTargets ? "" : ", but not in all scenarios"));
    return toQt(joined(selection, " · "));
}

Lineup lineUp(const LineupRequest& request, const PreviewInput& shown, const Measuring& how) {
    Lineup lineup{
        .stages = request.job.stages(), .cuts = truthCuts(shown.study, *shown.data), .isExplained = request.explained};
    addScenarios(lineup, request, shown, how);
    std::vector<LinedUpResult>& results = lineup.results;
    const bool hasReference = !results.empty();
    const auto isShown = [&](const LinedUpResult& one) { return one.input.agreesWith(shown, request.job.stages()); };
    lineup.current = std::ranges::find_if(results, isShown) - results.begin();
    lineup.isCurrentPinned = lineup.current < results.size();
    if (!lineup.isCurrentPinned)
        results.push_back({"current", Ink::Primary, shown, outcomeFor(shown, request, how)});
    if (hasReference)
        lineup.comparison = compareIn(request.job, *results.front().outcome, *results[lineup.current].outcome);
    nameOwnResults(lineup);
    addCurvesOfParticles(lineup);
    lineup.sample = describeSamples(lineup, how);
    return lineup;
}

} // namespace

bool Lineup::isOfTracks() const {
    return stages.contains(seedbed::stages::trackMatching);
}

bool Lineup::isOutside(const LinedUpResult& result) const {
    return !outsideName(result.input.study, !isOfTracks()).empty();
}

Ink scenarioInk(std::size_t index) {
    constexpr std::array inks{referenceInk, Ink::Tertiary, Ink::Good, Ink::Text, Ink::Bad, Ink::Muted, Ink::Caution};
    return inks.at(index % inks.size());
}

Lineup lineUpEvent(const LineupRequest& request, const PreviewInput& shown, Pipeline& pipeline, const Device* device) {
    const auto measure = [&](const PreviewInput& input, std::string name) {
        if (input.agreesWith(shown, request.job.stages()))
            return measureBatch(pipeline, request.job, std::move(name), request.explained);
        const std::unique_ptr<Pipeline> twin = Pipeline::create(device);
        twin->select(input.data, {input.event, input.event + 1}, input.study, pipeline.stopToken());
        return measureBatch(*twin, request.job, std::move(name), request.explained);
    };
    const auto eventText = [](const PreviewInput& input) {
        return "event " + std::to_string(input.data->events[input.event].number);
    };
    return lineUp(request, shown, {measure, eventText, device, pipeline.stopToken()});
}

Lineup lineUpEvents(const LineupRequest& request, const PreviewInput& shown, EventRange events, const Device* device,
                    const Progress& progress) {
    const auto eventsOf = [&](const PreviewInput& input) {
        return input.data == shown.data ? events : EventRange{0, input.data->events.size()};
    };
    const auto measure = [&](const PreviewInput& input, std::string name) {
        return measureRun({request.job, input.study, input.data, eventsOf(input)}, device, progress, std::move(name),
                          request.explained);
    };
    const auto eventsText = [&](const PreviewInput& input) { return counted(eventsOf(input).size(), "event"); };
    return lineUp(request, shown, {measure, eventsText, device, progress.stop});
}

} // namespace seedbed::ui
