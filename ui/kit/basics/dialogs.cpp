#include "ui/kit/basics/dialogs.h"

#include <QDir>
#include <QFileDialog>
#include <QPushButton>
#include <QRegularExpression>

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
    } else if (kind == PathKind::NewFolder) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setOptions(QFileDialog::ShowDirsOnly | QFileDialog::DontConfirmOverwrite);
    } else if (kind == PathKind::Folder) {
        dialog->setFileMode(QFileDialog::Directory);
        dialog->setOption(QFileDialog::ShowDirsOnly);
    } else {
        dialog->setFileMode(kind == PathKind::Files ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    }
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, chosen] { chosen(dialog->selectedFiles()); });
    dialog->open();
}

WriteGuard writeGuardOf(const QWidget& widget) {
    for (const QWidget* owner = &widget; owner; owner = owner->parentWidget())
        if (const auto* window = dynamic_cast<const GuardedWindow*>(owner))
            return window->writeGuard();
    return {};
}

std::optional<Destination> askWhereToSave(QWidget& owner, const QString& heading, const QString& subject,
                                          const QList<FileKind>& kinds) {
    static const QRegularExpression betweenWords("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    QStringList filters;
    for (const FileKind& kind : kinds)
        filters.push_back(kind.name + " (*." + kind.suffix + ")");
    // Qt would begin in the last folder that any dialog has shown, which is usually the data's.
    static QString lastSavedIn = QDir::currentPath();
    QFileDialog dialog(owner.window(), heading, lastSavedIn);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(kinds.front().suffix);
    dialog.selectFile(subject.toLower().split(betweenWords, Qt::SkipEmptyParts).join('-').left(60));
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(kinds.value(filters.indexOf(filter), kinds.front()).suffix);
    });
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    const QString path = dialog.selectedFiles().front();
    lastSavedIn = QFileInfo(path).path();
    const auto named = std::ranges::find(kinds, QFileInfo(path).suffix().toLower(), &FileKind::suffix);
    try {
        return Destination(path.toStdString(), (named == kinds.end() ? kinds.front() : *named).content,
                           writeGuardOf(owner));
    } catch (const Error& error) {
        showExportFailure(owner, error.what());
        return std::nullopt;
    }
}

void showExportFailure(QWidget& owner, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Nothing was exported", message, QMessageBox::Ok, owner.window());
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace seedbed::ui
