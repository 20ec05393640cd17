#pragma once

#include "compute/input/columns/import_preview.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/basics/worker.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/tools/import/role_form.h"

#include <QDialog>
#include <QLabel>

namespace seedbed::ui {

/// Asks what the columns of a file of hits mean, and pictures each answer. It deletes itself when closed.
class ImportDialog : public QDialog {
public:
    ImportDialog(const QString& file, const Study& study, QWidget* parent);

    /// The study that was given, with the user's `input.columns.*`, `input.unit` and `input.infer_layers`.
    Study study() const { return m_form->study(); }
    bool isBusy() const { return m_worker.isBusy(); }

private:
    void readFile(const QString& file, const Study& study);
    void tryChoices();
    void present(ImportPreview preview, const QString& failure);
    void drawHits();

    RoleForm* m_form = new RoleForm;
    Plot* m_picture = named("importPicture", new Plot("r–z"));
    TableView* m_rows = named("importRows", new TableView);
    QLabel* m_message = noteLabel("importMessage");
    QPushButton* m_open = nullptr;
    std::shared_ptr<const TableFile> m_file;
    ImportPreview m_preview;
    Worker m_worker;
};

} // namespace seedbed::ui
