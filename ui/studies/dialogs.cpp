#include "ui/studies/dialogs.h"

#include <QFileDialog>
#include <QPushButton>

namespace seedbed::ui {

void askUser(QWidget& window, const QString& title, const QString& question, const std::vector<Reply>& replies) {
    auto* box = new QMessageBox(QMessageBox::Question, title, {}, QMessageBox::NoButton, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    for (const Reply& reply : replies) {
        QPushButton* button = box->addButton(reply.text, reply.role);
        if (!box->defaultButton())
            box->setDefaultButton(button);
        QObject::connect(box, &QDialog::finished, &window, [box, button, action = reply.action] {
            if (box->clickedButton() == button && action)
                action();
        });
    }
    box->open();
}

void askForPaths(QWidget& window, const QString& title, PathKind kind, const QString& start,
                 const std::function<void(const QStringList&)>& chosen) {
    auto* dialog = new QFileDialog(&window, title, start, kind == PathKind::NewStudy ? "Studies (*.toml)" : "");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (kind == PathKind::NewStudy) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix("toml");
    } else if (kind == PathKind::Folder) {
        dialog->setFileMode(QFileDialog::Directory);
        dialog->setOption(QFileDialog::ShowDirsOnly);
    } else {
        dialog->setFileMode(kind == PathKind::Files ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    }
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, chosen] { chosen(dialog->selectedFiles()); });
    dialog->open();
}

} // namespace seedbed::ui
