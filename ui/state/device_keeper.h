#pragma once

#include "compute/base/core/trace.h"
#include "compute/base/device/device.h"
#include "compute/base/device/device_info.h"
#include "compute/engine/run/self_test.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/document.h"

namespace seedbed::ui {

/// Keeps the chosen device open under the document's `run.*` settings. One that fails its self-test or will not
/// open gives way to the next, and at last to the reference.
class DeviceKeeper : public QObject {
    Q_OBJECT

public:
    struct TestStep {
        std::size_t done = 0;
        std::size_t total = 0;
    };

    struct State {
        std::vector<DeviceInfo> available;
        std::optional<DeviceInfo> info;       ///< none for the reference
        std::shared_ptr<const Device> device; ///< null for the reference, and while the settings do not suit
        /// All that a Go uses, with `device`, which previews use, first. Null whenever that is.
        std::shared_ptr<const std::vector<Device>> inUse;
        std::vector<std::string> warnings;
        std::optional<TestStep>
            testing; ///< the device is still opening, and the reference stands in during its self-tests
    };

    /// The choice is spelt as for `--device`.
    DeviceKeeper(Document& document, std::string choice, std::shared_ptr<Trace> trace);

    void choose(std::string choice);
    /// Before the process is ended, or an unfinished self-test would count as the driver's crash.
    void stopTesting() { m_opener.cancel(); }
    const std::string& choice() const { return m_choice; }
    bool isOpening() const { return m_opening; }
    const State& state() const { return m_state; }

signals:
    void changed();

private:
    void open();
    /// On the opener's thread.
    void announce(std::string_view test, const SelfTests& all);

    Document& m_document;
    std::string m_choice;
    std::shared_ptr<Trace> m_trace;
    Study m_openedWith;
    bool m_opening = true;
    State m_state;
    Worker m_opener;
};

} // namespace seedbed::ui
