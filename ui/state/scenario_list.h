#pragma once

#include "compute/base/settings/scenario_file.h"
#include "ui/state/document.h"
#include "ui/state/preview_input.h"

#include <QObject>

namespace seedbed::ui {

/// A scenario with the data and the event that it was pinned on. One that was read from a file has no data yet.
struct Pin {
    std::string name;
    PreviewInput input;
};

std::vector<Pin> pinsOf(const std::vector<Scenario>& scenarios);

/// The study's scenarios, of which the first is the reference. Their names differ.
class ScenarioList : public QObject {
    Q_OBJECT

public:
    explicit ScenarioList(Document& document) : m_document(document) {}

    const std::vector<Pin>& pins() const { return m_pins; }
    std::vector<Scenario> scenarios() const;

    /// Does nothing if the list has that study on that data. A name that is taken gets a number.
    void add(Pin pin);
    /// Does nothing for an empty name.
    void rename(std::size_t index, const std::string& name);
    void makeReference(std::size_t index);
    /// Makes the change from one study to the other in each scenario, but for the settings that it has made its own.
    void carryOver(const Study& before, const Study& after);
    /// The document can undo this.
    void remove(std::size_t index);
    void replace(std::vector<Pin> pins);

signals:
    void changed();

private:
    void insert(Pin pin, std::size_t index);
    std::string freeName(const std::string& wanted) const;

    Document& m_document;
    std::vector<Pin> m_pins;
};

} // namespace seedbed::ui
