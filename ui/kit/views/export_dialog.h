#pragma once

#include "compute/base/settings/study.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace seedbed::ui {

/// Shows a study's cuts for ACTS or traccc, to copy or save. It deletes itself when closed.
class ExportDialog : public QDialog {
public:
    ExportDialog(Study study, QWidget* parent);

    void saveAs(const QString& path);

private:
    void present();

    Study m_study;
    QComboBox* m_target = named("exportTarget", "Export to", new QComboBox);
    QPlainTextEdit* m_text = named("exportText", "Exported cuts", new QPlainTextEdit);
    QLabel* m_message = noteLabel("exportMessage");
    QPushButton* m_copy = named("copyExport", new QPushButton("Co&py"));
    QPushButton* m_save = new QPushButton("&Save…");
};

} // namespace seedbed::ui
