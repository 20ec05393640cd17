#pragma once

#include "compute/input/dataset/dataset.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/document.h"

namespace seedbed {
class Device;
class Simulator;
} // namespace seedbed

namespace seedbed::ui {

/// Keeps the data in step with the document's input settings, and knows which event is shown.
class DataSource : public QObject {
    Q_OBJECT

public:
    /// How the document returns to the data that worked if new data cannot be read, and how to open that all the same.
    struct WayBack {
        std::function<void()> goBack;
        std::function<void()> insist;
    };

    explicit DataSource(Document& document);

    /// For simulating an example. Null is the reference.
    void useDevice(std::shared_ptr<const Device> device);

    /// Opens files, folders or an example under the present settings.
    void open(const std::vector<std::string>& paths);
    /// Reads the data anew, at once, and shows its first event. If that fails, the data that last worked comes back
    /// with its settings.
    void restart();
    /// For the reading that has just begun. An empty one lets a failure stand.
    void setWayBack(WayBack way) { m_wayBack = std::move(way); }
    /// Whether the earlier data is back, because of failure().
    bool wentBack() const { return m_data && !m_failure.isEmpty(); }
    /// For a user who will not say what the unknown columns are: goes back as after any other failure.
    void giveUp();
    /// Turns to the data that failed after all, so that its settings can be mended.
    void insist();
    void cancel();
    /// In answer to aboutToSimulate(): leaves the cores to other work until resumeSimulation(), or the next edit.
    void holdSimulation() { m_isHeld = true; }
    void resumeSimulation();

    /// While the data is being read, this is null or a first look at it. It is null after a failure, unless
    /// wentBack(). An example's events stay through an edit, until the new ones come.
    const std::shared_ptr<const Dataset>& data() const { return m_data; }
    bool isReading() const { return m_reader.isBusy() || m_typingPause.isActive() || m_isHeld; }
    /// Whether the reading is that of an edited example, and too short so far to be worth a word.
    bool isReadingQuietly() const { return isBehind() && m_quietSpell.isActive(); }
    /// Whether data() is of an example as it was before an edit.
    bool isBehind() const { return isSettled() && m_lastGood.input != m_wanted; }
    /// The document's study, with the input settings that data() has.
    Study studyOfData() const;
    /// Why the latest reading failed; empty if it did not.
    const QString& failure() const { return m_failure; }

    /// A position in Dataset::events.
    std::size_t shownEvent() const { return m_event; }
    void showEvent(std::size_t position);

signals:
    void changed();
    /// An example was edited, and its events are to be simulated again.
    void aboutToSimulate();
    void progressed(std::size_t files, std::size_t total);
    /// Of data that was just opened.
    void columnsUnknown(const QString& file);

private:
    struct Opened {
        Study input;
        std::shared_ptr<const Dataset> data;
        std::size_t event = 0;
    };

    bool isSettled() const { return m_data && m_data == m_lastGood.data; }
    void follow();
    /// Nothing if a setting needs mending, which its field shows.
    std::optional<Study> studyToRead() const;
    void read();
    void simulateAgain();
    void simulate(const Study& study);
    void lookFirst(const Study& study);
    void fail(const QString& failure);
    /// `input` is what the data was read under, where that may no longer be what is wanted.
    void settle(std::shared_ptr<const Dataset> data, const QString& failure, const Study* input = nullptr);

    Document& m_document;
    Study m_wanted; ///< only its input settings
    std::shared_ptr<const Dataset> m_data;
    QString m_failure;
    std::size_t m_event = 0;
    Opened m_lastGood;
    WayBack m_wayBack;
    bool m_isGoingBack = false;
    bool m_justOpened = true;
    bool m_isHeld = false;
    std::shared_ptr<const Device> m_device;
    std::shared_ptr<Simulator> m_simulator;
    QTimer m_typingPause;
    QTimer m_quietSpell;
    Worker m_reader;
    Worker m_firstLook;
};

} // namespace seedbed::ui
