// Runner and Session, which turn the public arguments into requests.
#include "library/engine.h"
#include "library/results.h"

#include <mutex>

namespace seedbed::v1 {
namespace {

seedbed::Job innerJob(Job job) {
    constexpr std::array names{"grid", "booklet", "fold", "detector", "tracks"};
    return findJob(names.at(static_cast<std::size_t>(job)));
}

/// A key under which the study would read another input than the data.
std::optional<std::string> findOtherInput(const Data& data, const Study& study) {
    for (const std::string& key : differingKeys(innerOf(Access::stateOf(data).openedWith), innerOf(study)))
        if (findSetting(key).stage == stages::input)
            return key;
    return std::nullopt;
}

EventRange eventsWithin(EventRange events, std::size_t count) {
    if (events.first > events.end || events.end > count)
        throw InputError(
            fmt::format("{}:{} is no run of the data's {}", events.first, events.end, counted(count, "event")),
            fmt::format("Give positions within 0:{}", count));
    return events;
}

EventRange eventsOf(const RunOptions& options, const Data& data) {
    return eventsWithin({options.firstEvent, options.endEvent.value_or(data.eventCount())}, data.eventCount());
}

seedbed::Study suitedStudy(const Study& study, const Data& data) {
    return suitedTo(innerOf(study), traitsOf(*innerOf(data)));
}

RunRequest requestFor(const seedbed::Job& job, const Study& study, const Data& data, const RunOptions& options) {
    return {.job = job,
            .study = suitedStudy(study, data),
            .data = innerOf(data),
            .events = eventsOf(options, data),
            .verify = options.verify};
}

std::vector<TableId> tablesNamed(const std::vector<std::string>& names, const std::vector<TableId>& offered) {
    std::vector<TableId> ids;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(offered, name, &TableId::name);
        if (found == offered.end())
            throw noSuch("table", name, namesOf(offered));
        addIfNew(ids, *found);
    }
    return ids;
}

SweepPlan planOf(const SweepOptions& sweep) {
    const std::vector<SweepAxis> axes =
        mapped(sweep.vary, [](const auto& varied) { return parseAxis(varied.first, varied.second); });
    return sweep.random > 0 ? planRandom(axes, sweep.random, sweep.randomSeed) : planCombinations(axes);
}

SweepRequest sampleOf(Of of, const Study& study, const Data& data, EventRange holdout, const RunOptions& options) {
    return {.study = withDesignFollowed(suitedStudy(study, data)),
            .data = innerOf(data),
            .events = eventsOf(options, data),
            .holdout = eventsWithin(holdout, data.eventCount()),
            .verify = options.verify,
            .of = of == Of::Tracks ? &products::tracks : &products::seeds};
}

} // namespace

struct Runner::State {
    Engine engine;
};

Runner::Runner(std::string_view devices)
    : m_state(guarded([&] { return std::make_shared<State>(State{Engine(devices)}); })) {}

Result Runner::run(Job job, const Study& study, const Data& data, const RunOptions& options) {
    return guarded([&] {
        if (const std::optional<std::string> key = findOtherInput(data, study))
            throw InputError(fmt::format("The data was opened with another {}", *key), "Open it again with this study");
        RunRequest request = requestFor(innerJob(job), study, data, options);
        request.tables = request.job.tablesNamed(options.tables);
        return resultOfRun(m_state->engine.run(request, options.stop));
    });
}

struct Session::State : std::enable_shared_from_this<State> {
    using Work = std::function<seedbed::Result(Engine&, const RunRequest&, const std::stop_token&)>;

    State(const Study& study, std::string_view devices, const std::stop_token& stop)
        : engine(devices), own(study, stop), suited(Access::studyOf(suitedStudy(study, own))) {}

    /// A thread that waits for its turn can be stopped too.
    std::unique_lock<std::timed_mutex> takeTurn(const std::stop_token& stop) {
        constexpr std::chrono::milliseconds betweenLooks{20};
        std::unique_lock lock(mutex, std::defer_lock);
        while (!lock.try_lock_for(betweenLooks))
            throwIfStopped(stop);
        return lock;
    }

    Data dataFor(const Study& study, const std::stop_token& stop) {
        if (!findOtherInput(own, study))
            return own;
        const auto turn = takeTurn(stop);
        if (!latestOther || findOtherInput(*latestOther, study))
            latestOther = exampleOf(innerOf(study))
                              ? Access::withState(own, {study, engine.simulate(innerOf(study), stop)})
                              : Data(study, stop);
        return *latestOther;
    }

    /// Does the work now for the summary and the named tables, and again for any table that is asked for later.
    Result start(const seedbed::Job& job, const Study& study, const RunOptions& options, Work work) {
        const Data data = dataFor(study, options.stop);
        RunRequest request = requestFor(job, study, data, options);
        std::vector<TableId> offered = tablesOffered(job, *request.data);
        // The request alone would not keep the data's tables in memory alive.
        Rerun rerun = [self = shared_from_this(), data, request = std::move(request),
                       work = std::move(work)](std::vector<TableId> tables, const std::stop_token& stop) {
            RunRequest keeping = request;
            keeping.tables = std::move(tables);
            const auto turn = self->takeTurn(stop);
            return work(self->engine, keeping, stop);
        };
        seedbed::Result result = rerun(tablesNamed(options.tables, offered), options.stop);
        return resultOfRun(std::move(result), std::move(offered), std::move(rerun));
    }

    std::timed_mutex mutex; ///< for the engine and the other data
    Engine engine;
    const Data own;
    const Study suited;
    std::optional<Data> latestOther;
};

Session::Session(const Study& study, std::string_view devices, std::stop_token stop)
    : m_state(guarded([&] { return std::make_shared<State>(study, devices, stop); })) {}

Study Session::study() const {
    return m_state->suited;
}

std::size_t Session::eventCount() const {
    return m_state->own.eventCount();
}

Result Session::run(Job job, const Study& study, const RunOptions& options) {
    return guarded([&] { return m_state->start(innerJob(job), study, options, &Engine::run); });
}

Result Session::explain(Of of, const Study& study, const Focus& focus, const RunOptions& options) {
    const auto work = [focus](Engine& engine, RunRequest request, const std::stop_token& stop) {
        // The reasons are what it is run for, and would take as long again.
        addIfNew(request.tables, request.job.tablesNamed({{"particles"}}).front());
        return engine.explain(request, {focus.event, focus.particle}, stop);
    };
    const seedbed::Job job = innerJob(of == Of::Tracks ? Job::Tracks : Job::Booklet);
    return guarded([&] { return m_state->start(job, study, options, work); });
}

Result Session::sweep(Of of, const Study& study, const SweepOptions& sweep, const RunOptions& options) {
    return guarded([&] {
        const Data data = m_state->dataFor(study, options.stop);
        SweepRequest request = sampleOf(of, study, data, {sweep.firstHeldOut, sweep.endHeldOut}, options);
        request.plan = planOf(sweep);
        const auto turn = m_state->takeTurn(options.stop);
        return resultOfSweep(m_state->engine.sweep(std::move(request), options.stop));
    });
}

Result Session::tune(Of of, const Study& study, const TuneOptions& tune, const RunOptions& options) {
    return guarded([&] {
        const Data data = m_state->dataFor(study, options.stop);
        const SweepRequest sample = sampleOf(of, study, data, {tune.firstHeldOut, tune.endHeldOut}, options);
        const Goal goal = goalFrom(*sample.of, tune.goal, tune.maximize, tune.minimize, tune.require);
        const auto turn = m_state->takeTurn(options.stop);
        std::optional<TuneHistory> earlier;
        if (!tune.resumeFrom.empty())
            earlier = loadTuneHistory(tune.resumeFrom, *sample.of);
        else if (tune.resume)
            earlier = m_state->engine.latestHistory();
        return resultOfTune(m_state->engine.tune({sample, goal, tune.vary, tune.trials, tune.randomSeed, tune.holdOut},
                                                 earlier ? &*earlier : nullptr, options.stop));
    });
}

} // namespace seedbed::v1
