#include "ui/state/workbench.h"

#include "compute/base/settings/input_settings.h"
#include "compute/input/simulate/description.h"
#include "compute/pipeline/validate.h"

namespace seedbed::ui {
namespace {

Study withSomeInput(Study study) {
    if (study[settings::inputPaths].empty())
        study.set(settings::inputPaths, {"example:silicon"});
    return study;
}

} // namespace

Workbench::Workbench(const WindowOptions& options)
    : m_slowPreviewMs(options.slowPreviewMs),
      m_document(withSomeInput(options.study)),
      m_source(m_document),
      m_devices(m_document, options.device, options.trace),
      m_previewer(options.verify) {
    connect(&m_source, &DataSource::changed, this, [this] {
        std::erase_if(m_validated, [&](const Validated& one) { return one.data && one.data != m_source.data(); });
        if (m_source.data())
            m_document.suitTo(traitsOf(*m_source.data()));
    });
    connect(&m_devices, &DeviceKeeper::changed, this, [this] {
        m_validated.clear();
        m_source.useDevice(m_devices.state().device);
    });
    const auto followPresets = [this] { m_presets.follow(m_document, m_source.data().get()); };
    connect(this, &Workbench::changed, this, followPresets);
    followPresets();
    // The source and the keeper were connected first, so they have followed an edit before anyone else hears of it.
    connect(&m_document, &Document::changed, this, &Workbench::changed);
    connect(&m_source, &DataSource::changed, this, &Workbench::changed);
    connect(&m_devices, &DeviceKeeper::changed, this, &Workbench::changed);
}

std::vector<Problem> Workbench::validated(const Study& study, const Job& job,
                                          const std::shared_ptr<const Dataset>& data) const {
    constexpr std::size_t mostKept = 4;
    for (const Validated& earlier : m_validated)
        if (earlier.job == job && earlier.data == data && isSameInFull(earlier.study, study))
            return earlier.cautions;
    std::vector<Problem> problems = validate(study, job, data.get(), m_devices.state().info);
    // What blocks is looked for anew, since it may be a file that the user has mended.
    if (!anyBlocking(problems))
        m_validated.push_front({job, study, data, problems});
    if (m_validated.size() > mostKept)
        m_validated.pop_back();
    return problems;
}

std::vector<Problem> Workbench::problems(const Job& job) const {
    std::vector<Problem> found = m_document.unreadable();
    if (!found.empty()) {
        const Stages stages = m_source.data() ? job.stagesRun(study(), *m_source.data()) : job.stages();
        std::erase_if(found, [&](const Problem& problem) { return !stages.contains(findSetting(problem.key).stage); });
    }
    // Events of an earlier design say nothing of the present one, and must not be held against it.
    std::vector<Problem> invalid = m_source.isBehind() ? validated(study(), job, nullptr) : std::vector<Problem>();
    if (!anyBlocking(invalid))
        invalid = validated(m_source.studyOfData(), job, m_source.data());
    for (Problem& problem : invalid)
        if (!m_document.isUnreadable(findSetting(problem.key).key))
            found.push_back(std::move(problem));
    return found;
}

QString Workbench::whyNotReady() const {
    if (!m_source.data() && !m_source.isReading() && m_source.failure().isEmpty() && exampleOf(study()))
        return "Nothing is simulated, since a setting needs mending.";
    if (!m_source.data())
        return m_source.isReading() && m_source.failure().isEmpty()
                   ? "Reading the data…"
                   : "No data is open. Drop files or a folder here, or use the File menu.";
    if (m_source.data()->events.empty())
        return "The data has no events.";
    const DeviceKeeper::State& state = m_devices.state();
    return (m_devices.isOpening() && !state.testing) || (state.info && !state.device) ? "Opening the device…" : "";
}

QString Workbench::whyNoFullRun() const {
    if (m_source.isBehind())
        return m_source.isReading() ? "Simulating the events…" : "A setting of the Design page needs mending.";
    if (m_source.data() && m_source.data()->format == "geometry")
        return "This is a geometry without hits, so there are no events to run.";
    return m_source.data() && m_source.data()->firstLook ? "Reading the rest of the data…" : whyNotReady();
}

void Workbench::setLive(bool on) {
    m_live = on;
    emit changed();
}

void Workbench::stopAll() {
    if (m_source.isReading())
        m_source.cancel();
    m_previewer.cancel();
    m_runner.cancel();
}

} // namespace seedbed::ui
