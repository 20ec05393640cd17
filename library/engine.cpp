#include "library/engine.h"

#include <unistd.h>

namespace seedbed::v1 {
namespace {

/// The first to ask is the one whose drivers are loaded. A child that it forks lacks their threads, and would hang.
bool ownsDrivers() {
    static const pid_t owner = getpid();
    return owner == getpid();
}

} // namespace

Engine::Engine(std::string_view choice) : m_choice(choice), m_usesOpenCl(!chooseDevices(choice).empty()) {
    if (m_usesOpenCl)
        ownsDrivers();
}

void Engine::openDevicesFor(SelfTests tests, const seedbed::Study& study, const std::stop_token& stop) {
    if (m_usesOpenCl && !ownsDrivers())
        throw seedbed::Error(Failure::Run,
                             "OpenCL does not work in a process that was forked after its drivers were loaded. Start "
                             "the process anew, as Python's multiprocessing does with \"spawn\", or use threads.");
    requireValid(findRangeProblems(study, {stages::run}));
    tests.insert(m_testedWith.begin(), m_testedWith.end());
    if (m_openedWith && !differIn({stages::run}, *m_openedWith, study) && tests == m_testedWith)
        return;
    m_opened = openTestedDevices(m_choice, tests, deviceOptions(study), {.stop = stop});
    m_session.useDevices(m_opened.devices);
    m_openedWith = study;
    m_testedWith = std::move(tests);
}

seedbed::Result Engine::concluded(seedbed::Result result) const {
    if (result.summary.verified == false)
        throw seedbed::Error(Failure::Verification, result.summary.difference);
    std::ranges::copy(m_opened.warnings, std::back_inserter(result.summary.warnings));
    return result;
}

std::shared_ptr<const Dataset> Engine::simulate(const seedbed::Study& study, const std::stop_token& stop) {
    requireValidInput(study);
    openDevicesFor({simulationSelfTest}, study, stop);
    return loadDataset(study, {stop}, m_session.simulator());
}

seedbed::Result Engine::run(const RunRequest& request, const std::stop_token& stop) {
    openDevicesFor(selfTestsFor(request.job, request.study, *request.data), request.study, stop);
    return concluded(m_session.run(request, {.stop = stop}));
}

seedbed::Result Engine::explain(const RunRequest& request, const ExplainFocus& focus, const std::stop_token& stop) {
    openDevicesFor(selfTestsFor(request.job, request.study, *request.data), request.study, stop);
    m_session.useDevices(m_opened.devices); // its results give way to the workers'
    return concluded(runExplain(request, focus, m_opened.devices, {.stop = stop}));
}

Sweep Engine::sweep(SweepRequest request, const std::stop_token& stop) {
    chooseDevice(m_choice); // refuses a choice of several
    openDevicesFor(selfTestsFor(request, stop), request.study, stop);
    m_session.useDevices(m_opened.devices); // its results give way to the sweep's
    std::ranges::copy(m_opened.warnings, std::back_inserter(request.plan.warnings));

    Sweep sweep = runSweep(std::move(request), m_session.device(), {.stop = stop});
    if (const std::optional<std::string> difference = findDifference(sweep))
        throw seedbed::Error(Failure::Verification, *difference);
    if (sweep.complete && sweep.scoredCount() == 0)
        throw seedbed::Error(Failure::Input,
                             "No point of the sweep could run. The first: " + sweep.points.front().swept.problem);
    return sweep;
}

Tune Engine::tune(TuneRequest request, const TuneHistory* earlier, const std::stop_token& stop) {
    chooseDevice(m_choice); // refuses a choice of several
    openDevicesFor(selfTestsFor(request), request.sample.study, stop);
    m_session.useDevices(m_opened.devices); // its results give way to the tune's
    request.sample.plan.warnings = m_opened.warnings;
    Tune tune = runTune(std::move(request), m_session.device(), {.stop = stop}, {}, earlier);
    m_history = tune.history;
    requireSoundTune(tune);
    return tune;
}

const TuneHistory& Engine::latestHistory() const {
    if (!m_history)
        throw InputError("This session has no tune to go on with", "Start one, or name the folder of a saved one");
    return *m_history;
}

Table listDevices() {
    const std::vector<DeviceInfo>& devices = discoverDevices().devices;
    ownsDrivers();
    return Access::tableOf({{"number", mapped(devices, &DeviceInfo::number)},
                            {"name", Column::text(mapped(devices, &DeviceInfo::name))},
                            {"platform", Column::text(mapped(devices, &DeviceInfo::platform))},
                            {"memory", mapped(devices, &DeviceInfo::globalBytes)},
                            {"problem", Column::text(mapped(devices, &DeviceInfo::whyUnusable))}});
}

} // namespace seedbed::v1
