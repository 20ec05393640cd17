#include "ui/pages/compare/tune_bar.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/export_dialog.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/comparer.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace seedbed::ui {
namespace {

QString describeReference(const Comparison& comparison, const QFontMetrics& metrics) {
    const std::size_t count = comparison.settings.size();
    return "Reference: " + fitted(metrics, toQt(comparison.referenceName), 16 * metrics.height(), Qt::ElideMiddle) +
           (count == 0   ? ""
            : count == 1 ? "; 1 setting differs"
                         : QString("; %1 settings differ").arg(count));
}

} // namespace

QToolButton* makeTuneButton(const char* name, const QString& text, const QString& help) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(plainTip(help));
    return button;
}

QToolButton* makeExportButton(Workbench& bench) {
    QToolButton* button = makeTuneButton("export", "Export…", "Write the cuts for ACTS or traccc (Ctrl+Shift+E).");
    button->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    QObject::connect(button, &QToolButton::clicked, button,
                     [button, &bench] { (new ExportDialog(bench.study(), button->parentWidget()))->open(); });
    return button;
}

QWidget* makeTuneBar(Comparer& comparer, QToolButton* own) {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 6, 0);
    QLabel* reference = plainLabel();
    reference->setObjectName("reference");
    setInk(*reference, referenceInk);
    row->addWidget(reference);
    QToolButton* unpin = makeTuneButton("unpin", "Unpin", "Forget the reference.");
    QToolButton* pin = makeTuneButton(
        "pin", "Pin",
        "Keep what is on show as the reference (Ctrl+D). Later results are compared with it, also on other data.");
    pin->setShortcut(Qt::CTRL | Qt::Key_D);
    for (QToolButton* button : {unpin, pin, own})
        row->addWidget(button);

    const auto follow = [=, &comparer] {
        pin->setEnabled(comparer.canPin());
        unpin->setVisible(comparer.isPinned());
        reference->setText(comparer.ofEvent() ? describeReference(*comparer.ofEvent(), bar->fontMetrics()) : "");
    };
    QObject::connect(&comparer, &Comparer::changed, bar, follow);
    QObject::connect(pin, &QToolButton::clicked, &comparer, &Comparer::pin);
    QObject::connect(unpin, &QToolButton::clicked, &comparer, &Comparer::unpin);
    follow();
    return bar;
}

} // namespace seedbed::ui
