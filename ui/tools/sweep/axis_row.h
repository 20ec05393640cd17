#pragma once

#include "compute/analysis/sweep/axis.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/document.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QWidget>

#include <optional>
#include <string>

namespace seedbed::ui {

/// One setting to vary, with its values as `--vary` takes them.
class AxisRow : public QWidget {
    Q_OBJECT

public:
    AxisRow(const Document& document, std::string_view key);

    std::string key() const { return m_key->currentText().trimmed().toStdString(); }
    /// Nothing if the text is wrong. The row shows why, and warns of values that are out of range.
    std::optional<SweepAxis> read();

signals:
    void edited();
    void removalWanted();

private:
    /// After the settings, in the list of keys.
    void listLayerValues();
    void suggestValues();

    const Document& m_document;
    QComboBox* m_key = named("key", "Setting to vary", new QComboBox);
    QLineEdit* m_values = named("values", "Its values", new QLineEdit);
    QLabel* m_note = noteLabel("note");
    int m_settingCount = 0;
    QStringList m_layerKeys;
};

} // namespace seedbed::ui
