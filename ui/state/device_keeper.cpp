#include "ui/state/device_keeper.h"

#include "compute/study/run_settings.h"

namespace seedbed::ui {
namespace {

DeviceKeeper::State openChosen(const std::string& choice, const Study& study, const std::shared_ptr<Trace>& trace) {
    DeviceKeeper::State state{.available = discoverDevices().devices};
    try {
        state.warnings = deviceWarnings(choice);
        const std::vector<DeviceInfo> chosen = chooseDevices(choice);
        if (chosen.empty())
            return state;
        state.info = chosen.front();
        // Settings that do not suit are shown beside their fields, and block every page.
        if (!findRangeProblems(study, Stage::Run).empty())
            return state;
        DeviceOptions options = deviceOptions(study);
        options.trace = trace;
        for (const DeviceInfo& info : chosen)
            if (!findProblems(options, state.info.emplace(info)).empty())
                return state;
        state.team = std::make_shared<const std::vector<Device>>(openDevices(chosen, options, state.warnings));
        state.device = {state.team, state.team->data()};
        state.info = state.device->info();
    } catch (const Error& error) {
        state.info.reset();
        state.warnings.push_back(std::string(error.what()) + " The plain C++ reference runs instead.");
    }
    return state;
}

} // namespace

DeviceKeeper::DeviceKeeper(Document& document, std::string choice, std::shared_ptr<Trace> trace)
    : m_document(document), m_choice(std::move(choice)), m_trace(std::move(trace)) {
    connect(&document, &Document::changed, this, [this] {
        if (firstChangedStage(m_openedWith, m_document.study()) == Stage::Run)
            open();
    });
    connect(&m_opener, &Worker::failed, this, [this](const QString& message) {
        m_state = {.available = m_state.available, .warnings = {message.toStdString()}};
        m_opening = false;
        emit changed();
    });
    open();
}

void DeviceKeeper::choose(std::string choice) {
    m_choice = std::move(choice);
    open();
}

void DeviceKeeper::open() {
    m_openedWith = m_document.study();
    m_opening = true;
    m_state.device.reset();
    // The old device goes with the task, because closing one can wait for it.
    m_opener.submit([this, choice = m_choice, study = m_openedWith, trace = m_trace,
                     old = std::move(m_state.team)](const Progress&) -> Delivery {
        return [this, state = openChosen(choice, study, trace)] {
            m_state = state;
            m_opening = false;
            emit changed();
        };
    });
    emit changed();
}

} // namespace seedbed::ui
