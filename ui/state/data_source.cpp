#include "ui/state/data_source.h"

#include "compute/io/load.h"
#include "compute/io/settings.h"

namespace seedbed::ui {
namespace {

Study inputPartOf(const Study& study) {
    Study part;
    for (const auto& [key, value] : study.changes())
        if (findSetting(key).stage == Stage::Input)
            part.setValue(key, value);
    return part;
}

/// A stored layout and a geometry describe the data that they came with.
Study withOtherInput(const Study& study, const std::vector<std::string>& paths) {
    Study other;
    for (const auto& [key, value] : study.changes())
        if (key != "input.layout" && key != "input.detector")
            other.setValue(key, value);
    return other.set(settings::inputPaths, paths);
}

} // namespace

DataSource::DataSource(Document& document) : m_document(document), m_wanted(inputPartOf(document.study())) {
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(400);
    m_typingPause.callOnTimeout(this, &DataSource::read);
    connect(&document, &Document::changed, this, &DataSource::follow);
    connect(&m_reader, &Worker::progressed, this, &DataSource::progressed);
    connect(&m_reader, &Worker::busyChanged, this, &DataSource::changed);
    connect(&m_reader, &Worker::failed, this, [this](const QString& message) { settle(nullptr, message); });
    read();
}

void DataSource::open(const std::vector<std::string>& paths) {
    m_document.replace(withOtherInput(m_document.study(), paths));
    restart();
}

void DataSource::restart() {
    m_event = 0;
    m_data = nullptr;
    read();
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
    emit changed();
}

void DataSource::follow() {
    Study wanted = inputPartOf(m_document.study());
    if (wanted == m_wanted)
        return;
    m_wanted = std::move(wanted);
    m_reader.cancel();
    m_typingPause.start();
    settle(nullptr, {});
}

void DataSource::read() {
    m_typingPause.stop();
    // Their fields show what is wrong with such settings.
    if (findRangeProblems(m_wanted, Stage::Input).empty()) {
        m_reader.submit([this, study = m_wanted](const Progress& progress) -> Delivery {
            return [this, data = loadDataset(study, progress)] { settle(data, {}); };
        });
    }
    settle(nullptr, {});
}

void DataSource::settle(std::shared_ptr<const Dataset> data, const QString& failure) {
    m_data = std::move(data);
    m_failure = failure;
    if (m_data && m_event >= m_data->events.size())
        m_event = 0;
    emit changed();
}

} // namespace seedbed::ui
