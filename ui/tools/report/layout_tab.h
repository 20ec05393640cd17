#pragma once

#include "ui/tools/report/imposition.h"

#include <QWidget>

#include <memory>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace seedbed::ui {

struct Report;

/// One layout's fields, and the Preview and Save that they gate.
class LayoutTab : public QWidget {
    Q_OBJECT

public:
    explicit LayoutTab(SheetLayout layout);

    Imposition imposition() const;
    /// Checks the fields; the page list fully only once there is a report. A reason disables the buttons in any case.
    void validate(const std::shared_ptr<const Report>& report, const QString& reasonToWait);
    bool canRun() const;

signals:
    void edited();
    void previewWanted();
    void saveWanted();

private:
    void arrange();

    SheetLayout m_layout;
    QComboBox* m_paper;
    QComboBox* m_pageSize;
    QDoubleSpinBox* m_margin;
    QLineEdit* m_pages;
    QCheckBox* m_twoSided;
    QSpinBox* m_panels;
    QLabel* m_verdict;
    QPushButton* m_preview;
    QPushButton* m_save;
};

} // namespace seedbed::ui
