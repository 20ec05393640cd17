#include "ui/kit/views/export_dialog.h"

#include "compute/analysis/export/export.h"
#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/theme.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QGuiApplication>

namespace seedbed::ui {

ExportDialog::ExportDialog(Study study, QWidget* parent) : QDialog(parent), m_study(std::move(study)) {
    setWindowTitle("Export the cuts");
    setAttribute(Qt::WA_DeleteOnClose);
    m_target->addItems({"ACTS, as Python", "traccc, as flags"}); // in the order of ExportTarget
    m_text->setReadOnly(true);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(m_save, QDialogButtonBox::ActionRole);
    columnIn(this, {m_target, {m_text, 1}, m_message, buttons})->setAlignment(m_target, Qt::AlignLeft);
    resize(104 * m_text->fontMetrics().averageCharWidth(), parent->window()->height() * 9 / 10);

    connect(m_target, &QComboBox::currentIndexChanged, this, &ExportDialog::present);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_text->toPlainText());
        say(*m_message, "Copied.", Ink::Good);
    });
    connect(m_save, &QPushButton::clicked, this, [this] {
        const char* name = m_target->currentIndex() == 0 ? "seeding.py" : "seeding-flags.txt";
        if (const QString path = QFileDialog::getSaveFileName(this, "Save the cuts", name); !path.isEmpty())
            saveAs(path);
    });
    present();
}

void ExportDialog::present() {
    ExportedCuts cuts;
    try {
        cuts = exportedCuts(m_study, static_cast<ExportTarget>(m_target->currentIndex()));
    } catch (const Error& error) {
        cuts.warnings = {error.what()};
    }
    m_text->setPlainText(toQt(cuts.text));
    m_copy->setEnabled(!cuts.text.empty());
    m_save->setEnabled(!cuts.text.empty());
    say(*m_message, toQt(joined(cuts.warnings, "\n")), Ink::Caution);
}

void ExportDialog::saveAs(const QString& path) try {
    Destination(path.toStdString(), OutputKind::Cuts, writeGuardOf(*this)).write(m_text->toPlainText().toStdString());
    say(*m_message, "Saved as " + path, Ink::Good);
} catch (const Error& error) {
    say(*m_message, error.what(), Ink::Caution);
}

} // namespace seedbed::ui
