#pragma once

#include "compute/dataset/dataset.h"
#include "ui/state/document.h"
#include "ui/state/worker.h"

namespace seedbed::ui {

/// Keeps the data in step with the document's Stage::Input settings, and knows which event is shown.
class DataSource : public QObject {
    Q_OBJECT

public:
    explicit DataSource(Document& document);

    /// Opens files, folders or an example under the present settings.
    void open(const std::vector<std::string>& paths);
    /// Reads the data anew, at once, and shows its first event.
    void restart();
    void cancel();

    /// While the data is being read, this is null or a first look at it. It is null after a failure.
    const std::shared_ptr<const Dataset>& data() const { return m_data; }
    bool isReading() const { return m_reader.isBusy() || m_typingPause.isActive(); }
    /// Why there is no data; empty if there is some, or soon will be.
    const QString& failure() const { return m_failure; }

    /// A position in Dataset::events.
    std::size_t shownEvent() const { return m_event; }
    void showEvent(std::size_t position);

signals:
    void changed();
    void progressed(std::size_t files, std::size_t total);
    /// Of data that was just opened.
    void columnsUnknown(const QString& file);

private:
    void follow();
    void read();
    void lookFirst(const Study& study);
    void settle(std::shared_ptr<const Dataset> data, const QString& failure);

    Document& m_document;
    Study m_wanted; ///< only its Stage::Input settings
    std::shared_ptr<const Dataset> m_data;
    QString m_failure;
    std::size_t m_event = 0;
    bool m_justOpened = true;
    QTimer m_typingPause;
    Worker m_reader;
    Worker m_firstLook;
};

} // namespace seedbed::ui
