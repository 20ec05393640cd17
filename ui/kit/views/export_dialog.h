#pragma once

#include "compute/base/settings/study.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace seedbed::ui {

/// Shows a study's cuts for ACTS or traccc, to copy or save. It deletes itself when closed.
class ExportDialog : public QDialog {
public:
    ExportDialog(Study study, QWidget* parent);

    void saveAs(const QString& path);

private:
    void present();

    Study m_study;
    QComboBox* m_target;
    QPlainTextEdit* m_text;
    QLabel* m_message;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace seedbed::ui
