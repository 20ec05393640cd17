#include "ui/pages/design/derive_card.h"

#include "compute/analysis/design/derive.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"
#include "ui/studies/study_words.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace seedbed::ui {
namespace {

class DeriveCard : public QWidget {
public:
    explicit DeriveCard(Workbench& bench) : m_bench(bench) {
        arrange();
        connect(m_button, &QPushButton::clicked, this, [this] { m_worker.isBusy() ? m_worker.cancel() : start(); });
        connect(&m_worker, &Worker::busyChanged, this, &DeriveCard::follow);
        connect(&m_worker, &Worker::failed, this, [this](const QString& why) { m_failure = why; });
        connect(&bench, &Workbench::changed, this, &DeriveCard::follow);
        follow();
    }

private:
    void arrange() {
        setBackgroundRole(QPalette::Base);
        setAutoFillBackground(true);
        QLabel* purpose = noteLabel("derivePurpose");
        purpose->setText(
            "What if the first layer moved, or had twice the material? Recorded hits cannot say, since their particles "
            "have already flown.\n\nThe button describes this data's detector as barrels and discs, with its field and "
            "its particles, and turns to simulating that. You can then drag, add and remove layers, and watch the "
            "tracks' resolution and efficiency change.\n\nUndo returns to this data. Its files are not touched.");
        auto* card = new QWidget;
        card->setFixedWidth(30 * fontMetrics().height());
        tightColumnIn(card, {headingLabel("Design a detector, starting from this data"), purpose, m_button, m_status},
                      fontMetrics().height())
            ->setAlignment(m_button, Qt::AlignLeft);
        auto* around = new QGridLayout(this);
        around->addWidget(card, 1, 0);
        around->setRowStretch(0, 2);
        around->setRowStretch(2, 3);
    }

    void follow() {
        if (m_bench.source().data() != m_asked.lock()) {
            m_worker.cancel();
            m_failure.clear();
        }
        const bool hasAllData = m_bench.source().data() && !m_bench.source().data()->firstLook;
        m_button->setEnabled(hasAllData);
        m_button->setText(m_worker.isBusy() ? "Cancel" : "Derive a design and simulate it");
        const QString wait = m_worker.isBusy() ? "Measuring the layers…" : hasAllData ? "" : m_bench.whyNoFullRun();
        if (const QString status = wait.isEmpty() ? m_failure : wait; status != m_status->text())
            say(*m_status, status, wait.isEmpty() ? Ink::Bad : Ink::Muted);
    }

    void start() {
        m_asked = m_bench.source().data();
        m_failure.clear();
        m_worker.submit([this, input = m_bench.input()](const Progress& progress) -> Delivery {
            return [this, derived = deriveDesign(*input.data, input.study, progress.stop)] {
                const std::string source = inputName(m_bench.study());
                m_bench.document().replace(derived.study);
                tell("This design was derived from " + source + ", and Undo returns to that.\n\n" +
                     joined(derived.notes, "\n\n"));
            };
        });
    }

    void tell(const std::string& words) {
        delete findChild<QDialog*>();
        auto* dialog = new QDialog(this);
        dialog->setWindowTitle("The derived design");
        QLabel* notes = noteLabel("deriveNotes");
        notes->setText(toQt(words));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
        columnIn(dialog, {{notes, 1}, buttons});
        const int width = 34 * fontMetrics().height();
        dialog->resize(width, dialog->heightForWidth(width));
        dialog->show();
    }

    Workbench& m_bench;
    QPushButton* m_button = named("derive", new QPushButton);
    QLabel* m_status = noteLabel("deriveStatus");
    QString m_failure;
    std::weak_ptr<const Dataset> m_asked;
    Worker m_worker;
};

} // namespace

QWidget* makeDeriveCard(Workbench& bench) {
    return new DeriveCard(bench);
}

} // namespace seedbed::ui
