#pragma once

#include "compute/input/columns/import_preview.h"
#include "ui/kit/basics/worker.h"

#include <QDialog>

class QLabel;

namespace seedbed::ui {

class Plot;
class RoleForm;
class TableView;

/// Asks what the columns of a file of hits mean, and pictures each answer. It deletes itself when closed.
class ImportDialog : public QDialog {
public:
    ImportDialog(const QString& file, const Study& study, QWidget* parent);

    /// The study that was given, with the user's `input.columns.*`, `input.unit` and `input.infer_layers`.
    Study study() const;
    bool isBusy() const { return m_worker.isBusy(); }

private:
    void arrange(const QString& file);
    void readFile(const QString& file, const Study& study);
    void tryChoices();
    void present(ImportPreview preview, const QString& failure);
    void drawHits();

    RoleForm* m_form;
    Plot* m_picture;
    TableView* m_rows;
    QLabel* m_message;
    QPushButton* m_open = nullptr;
    std::shared_ptr<const TableFile> m_file;
    ImportPreview m_preview;
    Worker m_worker;
};

} // namespace seedbed::ui
