#include "ui/state/device_keeper.h"

#include "compute/base/settings/run_settings.h"

namespace seedbed::ui {
namespace {

DeviceKeeper::State openChosen(const std::string& choice, const Study& study, const std::shared_ptr<Trace>& trace,
                               const SelfTestOptions& testing) {
    DeviceKeeper::State state{.available = discoverDevices().devices};
    try {
        const std::vector<DeviceInfo> chosen = chooseDevices(choice);
        if (!chosen.empty())
            state.info = chosen.front();
        // Settings that do not suit are shown beside their fields, and block every page.
        if (!findRangeProblems(study, {stages::run}).empty())
            return state;
        DeviceOptions options = deviceOptions(study);
        options.trace = trace;
        for (const DeviceInfo& info : chosen)
            if (!findProblems(options, state.info.emplace(info)).empty())
                return state;
        auto [devices, warnings] = openTestedDevices(choice, usualSelfTests(study), options, testing);
        state.warnings = std::move(warnings);
        state.info.reset();
        if (devices.empty())
            return state;
        state.inUse = std::make_shared<const std::vector<Device>>(std::move(devices));
        state.device = {state.inUse, state.inUse->data()};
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
        const Study& study = m_document.study();
        if (differIn({stages::run}, m_openedWith, study) ||
            !std::ranges::includes(usualSelfTests(m_openedWith), usualSelfTests(study)))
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

void DeviceKeeper::announce(std::string_view test, const SelfTests& all) {
    std::vector<std::string_view> steps = selfTestsInOrder();
    std::erase_if(steps, [&](std::string_view step) { return !all.contains(step); });
    const TestStep step{static_cast<std::size_t>(std::ranges::find(steps, test) - steps.begin()), steps.size()};
    m_opener.deliverEarly([this, step] {
        m_state = {.available = m_state.available, .testing = step};
        emit changed();
    });
}

void DeviceKeeper::open() {
    m_openedWith = m_document.study();
    m_opening = true;
    m_state.testing.reset();
    m_state.device.reset();
    // The old device goes with the task, because closing one can wait for it.
    m_opener.submit([this, choice = m_choice, study = m_openedWith, trace = m_trace,
                     old = std::move(m_state.inUse)](const Progress& progress) -> Delivery {
        const auto announceStep = [&](const DeviceInfo& /*info*/, std::string_view test) {
            announce(test, usualSelfTests(study));
        };
        const SelfTestOptions testing{.stop = progress.stop, .announce = announceStep};
        return [this, state = openChosen(choice, study, trace, testing)] {
            m_state = state;
            m_opening = false;
            emit changed();
        };
    });
    emit changed();
}

} // namespace seedbed::ui
