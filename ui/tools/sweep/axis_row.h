#pragma once

#include <QWidget>

#include <optional>
#include <string>

class QComboBox;
class QLabel;
class QLineEdit;

namespace seedbed {
struct SweepAxis;
}

namespace seedbed::ui {

class Document;

/// One setting to vary, with its values as `--vary` takes them.
class AxisRow : public QWidget {
    Q_OBJECT

public:
    AxisRow(const Document& document, std::string_view key);

    std::string key() const;
    /// Nothing if the text is wrong. The row shows why, and warns of values that are out of range.
    std::optional<SweepAxis> read();

signals:
    void edited();
    void removalWanted();

private:
    void suggestValues();

    const Document& m_document;
    QComboBox* m_key;
    QLineEdit* m_values;
    QLabel* m_note;
};

} // namespace seedbed::ui
