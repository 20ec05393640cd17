#include "ui/output/prompts.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

namespace seedbed::ui {

std::optional<std::filesystem::path> askWhereToSave(QWidget& owner, const QString& heading, const QString& subject,
                                                    const QList<FileKind>& kinds) {
    static const QRegularExpression betweenWords("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    QStringList filters;
    for (const FileKind& kind : kinds)
        filters.push_back(kind.name + " (*." + kind.suffix + ")");
    QFileDialog dialog(owner.window(), heading);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(kinds.front().suffix);
    dialog.selectFile(subject.toLower().split(betweenWords, Qt::SkipEmptyParts).join('-').left(60));
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(kinds.value(filters.indexOf(filter), kinds.front()).suffix);
    });
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return dialog.selectedFiles().front().toStdString();
}

void showExportFailure(QWidget& owner, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Nothing was exported", message, QMessageBox::Ok, owner.window());
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace seedbed::ui
