#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/tools/report/imposition.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QWidget>

#include <memory>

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
    bool canRun() const { return m_save->isEnabled(); }

signals:
    void edited();
    void previewWanted();
    void saveWanted();

private:
    SheetLayout m_layout;
    QComboBox* m_paper;
    QComboBox* m_pageSize;
    QDoubleSpinBox* m_margin = named("margin", new QDoubleSpinBox);
    QLineEdit* m_pages = named("pageList", new QLineEdit);
    QCheckBox* m_twoSided = named("twoSided", new QCheckBox("&Two sides"));
    QSpinBox* m_panels = named("panels", new QSpinBox);
    QLabel* m_verdict = named("verdict", plainLabel());
    QPushButton* m_preview = named("previewSheets", new QPushButton("Pre&view"));
    QPushButton* m_save = named("writeReport", new QPushButton("Sav&e PDF…"));
};

} // namespace seedbed::ui
