#include "ui/state/data_source.h"

#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/input/columns/unknown_columns.h"
#include "compute/input/events/file_events.h"
#include "compute/input/loading/load.h"
#include "compute/input/simulate/description.h"
#include "compute/input/simulate/simulator.h"

#include <QScopedValueRollback>

namespace seedbed::ui {
namespace {

Study inputPartOf(const Study& study) {
    Study part;
    for (const auto& [key, value] : study.given())
        if (findSetting(key).stage == stages::input)
            part.setValue(key, value);
    return part;
}

Study withOtherInput(const Study& study, const std::vector<std::string>& paths) {
    Study other = study;
    for (const auto& [key, value] : study.given())
        if (findSetting(key).ofFiles && paths != study[settings::inputPaths])
            other.reset(key);
    return other.set(settings::inputPaths, paths);
}

Study withInputPart(const Study& study, const Study& input) {
    Study other = study;
    for (const auto& [key, value] : study.given())
        if (findSetting(key).stage == stages::input)
            other.reset(key);
    for (const auto& [key, value] : input.given())
        other.setValue(key, value);
    return other;
}

/// The pages draw one event at a time, so a geometry without hits is given an empty one. Other data is left as it is.
std::shared_ptr<const Dataset> withEventToShow(std::shared_ptr<const Dataset> data) {
    if (!data->events.empty() || data->format != "geometry")
        return data;
    auto shown = std::make_shared<Dataset>(*data);
    const Column none = std::vector<float>();
    holdEvents(*shown, {{.hits = withRowsAsHitIds({{"x", none}, {"y", none}, {"z", none}}),
                         .layerStarts = std::vector<std::uint32_t>(data->layout.size() + 1)}});
    shown->warnings.emplace_back("This is a geometry without hits, so its modules are shown on an empty event. To use "
                                 "it with hits, open those, then name it in the Input panel.");
    return shown;
}

} // namespace

DataSource::DataSource(Document& document) : m_document(document), m_wanted(inputPartOf(document.study())) {
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(400);
    m_typingPause.callOnTimeout(this, &DataSource::read);
    m_quietSpell.setSingleShot(true);
    m_quietSpell.setInterval(400);
    m_quietSpell.callOnTimeout(this, [this] {
        if (isReading())
            emit changed();
    });
    connect(&document, &Document::changed, this, &DataSource::follow);
    connect(&m_reader, &Worker::progressed, this, &DataSource::progressed);
    connect(&m_reader, &Worker::busyChanged, this, &DataSource::changed);
    connect(&m_reader, &Worker::failed, this, &DataSource::fail);
    read();
}

void DataSource::useDevice(std::shared_ptr<const Device> device) {
    if (device == m_device)
        return;
    m_device = std::move(device);
    m_simulator = std::make_shared<Simulator>(m_device.get());
}

Study DataSource::studyOfData() const {
    const Study& study = m_document.study();
    return isBehind() ? m_document.suited(withInputPart(study, m_lastGood.input)) : study;
}

void DataSource::open(const std::vector<std::string>& paths) {
    m_document.replace(withOtherInput(m_document.study(), paths));
    restart();
}

void DataSource::restart() {
    m_event = 0;
    m_justOpened = true;
    const auto goBack = [this] {
        const Study earlier = withInputPart(m_document.study(), m_lastGood.input);
        // Where opening was the last step, it leaves none in the history.
        m_document.undo();
        if (m_document.study() != earlier) {
            m_document.redo();
            m_document.replace(earlier);
        }
    };
    m_wayBack = {goBack, [this, input = m_wanted] { m_document.replace(withInputPart(m_document.study(), input)); }};
    read();
}

void DataSource::giveUp() {
    if (!m_data && !m_failure.isEmpty())
        fail(QString(m_failure));
}

void DataSource::insist() {
    if (wentBack())
        std::function(m_wayBack.insist)(); // a copy, since it replaces the way back
}

void DataSource::cancel() {
    m_typingPause.stop();
    m_reader.cancel();
    settle(nullptr, "Reading was cancelled. Open the data again from the File menu.");
}

void DataSource::showEvent(std::size_t position) {
    if (!m_data || position >= m_data->events.size() || position == m_event)
        return;
    m_event = position;
    if (m_data == m_lastGood.data)
        m_lastGood.event = position;
    emit changed();
}

void DataSource::follow() {
    Study wanted = inputPartOf(m_document.study());
    if (wanted == m_wanted || m_isGoingBack)
        return;
    m_wanted = std::move(wanted);
    m_wayBack = {};
    constexpr std::int64_t mostLiveEvents = 100; // more are a large input, which gets a first look
    const bool isSameExample = exampleOf(m_wanted) && exampleOf(m_wanted) == exampleOf(m_lastGood.input);
    if (isSettled() && isSameExample && m_wanted[settings::exampleEvents] <= mostLiveEvents)
        return simulateAgain();
    m_reader.cancel();
    m_typingPause.start();
    settle(nullptr, {});
}

void DataSource::simulateAgain() {
    m_quietSpell.start();
    m_isHeld = false;
    const std::optional<Study> study = isBehind() ? studyToRead() : std::nullopt;
    if (study)
        emit aboutToSimulate();
    if (study && !m_isHeld)
        simulate(*study);
    else
        m_reader.cancel();
    if (!std::exchange(m_failure, {}).isEmpty())
        emit changed();
}

void DataSource::resumeSimulation() {
    if (const std::optional<Study> study = std::exchange(m_isHeld, false) ? studyToRead() : std::nullopt)
        simulate(*study);
}

/// The newest edit wins, yet events that are nearly ready are delivered, so that pictures flow during a drag.
void DataSource::simulate(const Study& study) {
    constexpr std::chrono::milliseconds patience(300);
    m_reader.submit(
        [this, study, input = m_wanted, simulator = m_simulator](const Progress& progress) -> Delivery {
            return [this, input, data = loadDataset(study, progress, simulator)] { settle(data, {}, &input); };
        },
        patience);
}

std::optional<Study> DataSource::studyToRead() const {
    Study study = m_wanted;
    study.set(settings::runMemory, m_document.study()[settings::runMemory]);
    study.set(settings::runCache, m_document.study()[settings::runCache]);
    for (const Problem& problem : findRangeProblems(study, {stages::run})) // these two must not keep the data away
        study.setValue(problem.key, findSetting(problem.key).defaultValue);
    const bool isSound = findRangeProblems(study, {stages::run, stages::input}).empty() &&
                         !(exampleOf(study) && anyBlocking(findInputProblems(study)));
    return isSound ? std::optional(study) : std::nullopt;
}

void DataSource::read() {
    m_typingPause.stop();
    m_reader.cancel();
    const std::optional<Study> readable = studyToRead();
    if (!readable)
        return settle(nullptr, {});
    const Study& study = *readable;
    m_data = nullptr;
    m_reader.submit([this, study, simulator = m_simulator,
                     mayAsk = std::exchange(m_justOpened, false)](const Progress& progress) -> Delivery {
        try {
            return [this, data = withEventToShow(loadDataset(study, progress, simulator))] { settle(data, {}); };
        } catch (const UnknownColumns& error) {
            if (!mayAsk) // a dialog must not interrupt typing
                throw;
            return [this, file = QString::fromStdString(error.file())] {
                settle(nullptr,
                       "The columns of " + file + " are not recognised. Choose them with File ▸ Import table.");
                emit columnsUnknown(file);
            };
        }
    });
    settle(nullptr, {});
    lookFirst(study);
}

void DataSource::lookFirst(const Study& study) {
    if (m_event > 0) // it could not show the event that the user is at
        return;
    m_firstLook.submit([this, study](const Progress& progress) -> Delivery {
        return [this, look = loadFirstLook(study, progress.stop)] {
            m_data = look;
            emit changed();
        };
    });
}

void DataSource::fail(const QString& failure) {
    // Where the same input fails, its files have changed, and what was read of them is no longer true.
    if (m_wanted == m_lastGood.input)
        m_lastGood = {};
    if (!m_wayBack.goBack || !m_lastGood.data)
        return settle(nullptr, failure);
    const WayBack way = m_wayBack;
    {
        const QScopedValueRollback quiet(m_isGoingBack, true);
        m_firstLook.cancel();
        m_data = nullptr;
        way.goBack();
    }
    m_wanted = inputPartOf(m_document.study());
    if (m_wanted != m_lastGood.input) // the earlier study had been edited since it worked
        return settle(nullptr, failure);
    m_event = m_lastGood.event;
    settle(m_lastGood.data, failure);
}

void DataSource::settle(std::shared_ptr<const Dataset> data, const QString& failure, const Study* input) {
    m_firstLook.cancel();
    m_isHeld = false;
    m_data = std::move(data);
    m_failure = failure;
    if (m_data && m_event >= m_data->events.size())
        m_event = 0;
    if (m_data)
        m_lastGood = {input ? *input : m_wanted, m_data, m_event};
    emit changed();
}

} // namespace seedbed::ui
