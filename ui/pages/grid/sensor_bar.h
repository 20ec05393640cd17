#pragma once

#include "compute/stages/misalign/sensors.h"

#include <QWidget>

namespace seedbed::ui {

class Document;

/// Switches the chosen layer, or a module of it, off and on, or gives it an efficiency. It edits `input.sensors`.
class SensorBar : public QWidget {
public:
    explicit SensorBar(Document& document);

    /// The layer is called by its number.
    void choose(std::uint32_t number, LayerKey layer, std::optional<SensorKey> module);
    /// One step to undo.
    void toggle(const SensorKey& sensor);

private:
    class Switch;

    void follow();

    Document& m_document;
    Switch* m_layer;
    Switch* m_module;
    QWidget* m_allOn;
};

} // namespace seedbed::ui
