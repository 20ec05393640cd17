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

    /// That of the chosen label, or else what was typed, such as the key of a pass's cell.
    std::string key() const;
    /// Nothing if the text is wrong. The row shows why, and warns of values that are out of range.
    std::optional<SweepAxis> read();
    /// Puts those of the present design after the settings, in the list of keys.
    void listLayerValues();

signals:
    void edited();
    void removalWanted();

private:
    void addKey(const QString& key);
    void suggestValues();

    const Document& m_document;
    QComboBox* m_key = named("key", "Setting to vary", new QComboBox);
    QLineEdit* m_values = named("values", "Its values", new QLineEdit);
    QLabel* m_note = noteLabel("note");
    int m_settingCount = 0;
    QStringList m_layerKeys;
};

} // namespace seedbed::ui
