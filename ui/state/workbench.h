#pragma once

#include "ui/state/data_source.h"
#include "ui/state/device_keeper.h"
#include "ui/state/preset_watch.h"
#include "ui/state/previewer.h"
#include "ui/state/runner.h"
#include "ui/state/scenario_list.h"
#include "ui/state/window_options.h"

#include <deque>

namespace seedbed::ui {

/// All that the window knows, without a widget. Pages and panels share it, and never talk to each other.
class Workbench : public QObject {
    Q_OBJECT

public:
    explicit Workbench(const WindowOptions& options);

    Document& document() { return m_document; }
    DataSource& source() { return m_source; }
    DeviceKeeper& devices() { return m_devices; }
    Previewer& previewer() { return m_previewer; }
    Runner& runner() { return m_runner; }
    ScenarioList& scenarios() { return m_scenarios; }
    const PresetWatch& presets() const { return m_presets; }

    const Study& study() const { return m_document.study(); }
    /// While the source is behind, its study is too.
    PreviewInput input() const { return {m_source.studyOfData(), m_source.data(), m_source.shownEvent()}; }

    /// What validation finds, and the unreadable fields of the job's stages.
    std::vector<Problem> problems(const Job& job) const;
    /// Why nothing can run whatever the settings; empty if the data and the device are at hand.
    QString whyNotReady() const;
    /// The same for work on all events, which neither a first look at the data nor an earlier design allows.
    QString whyNoFullRun() const;

    bool isSlow(double previewMs) const { return previewMs > m_slowPreviewMs; }
    bool isLive() const { return m_live; }
    void setLive(bool on);

    /// Asks every job to stop, without waiting.
    void stopAll();

signals:
    /// The study, the data, the shown event, the device or Live.
    void changed();
    /// A page asks the window to let the user choose another program's seeds or tracks.
    void outsideResultsWanted();

private:
    struct Validated {
        Job job;
        Study study;
        std::shared_ptr<const Dataset> data;
        std::vector<Problem> cautions;
    };

    /// validate(), which pages and panels ask for many times in each edit.
    std::vector<Problem> validated(const Study& study, const Job& job,
                                   const std::shared_ptr<const Dataset>& data) const;

    mutable std::deque<Validated> m_validated; ///< the latest few, for the present device
    bool m_live = true;
    double m_slowPreviewMs;
    Document m_document;
    ScenarioList m_scenarios{m_document};
    DataSource m_source;
    DeviceKeeper m_devices;
    Previewer m_previewer;
    Runner m_runner;
    PresetWatch m_presets;
};

} // namespace seedbed::ui
