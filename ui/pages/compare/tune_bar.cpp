#include "ui/pages/compare/tune_bar.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/export_dialog.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/compare/scenario_dialog.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace seedbed::ui {
namespace {

QString describeReference(const Comparer& comparer, const QFontMetrics& metrics) {
    const Lineup* lineup = comparer.ofEvent();
    if (!lineup)
        return {};
    if (!lineup->leftOut.isEmpty())
        return "⚠ " + toQt(counted(lineup->leftOut.size(), "scenario")) + " left out";
    const std::size_t count = lineup->comparison->settings.size();
    return "Against " + fitted(metrics, lineup->reference().name, 7 * metrics.height()) +
           (count == 0   ? ""
            : count == 1 ? "; 1 setting differs"
                         : QString("; %1 settings differ").arg(count));
}

QToolButton* makeAllEventsButton(Comparer& comparer, QWidget& bar) {
    QToolButton* button =
        makeTuneButton("compareAll", {}, "Run every event of each scenario and of the present study, and plot those.");
    button->setParent(&bar);
    Worker& worker = comparer.worker();
    const auto follow = [button, &comparer, &worker] {
        button->setVisible(comparer.canCompareAll());
        button->setText(worker.isBusy() ? "Cancel" : "All events");
    };
    QObject::connect(&comparer, &Comparer::changed, button, follow);
    QObject::connect(&worker, &Worker::busyChanged, button, follow);
    QObject::connect(&worker, &Worker::progressed, button, [button](std::size_t done, std::size_t total) {
        button->setText("Cancel (" + countText(done) + " of " + countText(total) + ")");
    });
    QObject::connect(&worker, &Worker::failed, button, [button](const QString& why) {
        askUser(*button->window(), "The events were not compared", why, {{"Close", QMessageBox::RejectRole}});
    });
    QObject::connect(button, &QToolButton::clicked, &comparer,
                     [&comparer, &worker] { worker.isBusy() ? worker.cancel() : comparer.compareAll(); });
    follow();
    return button;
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
    QToolButton* list = makeTuneButton("scenarios", "Scenarios…", "Name, order and remove the pinned results.");
    QToolButton* pin = makeTuneButton("pin", "Pin",
                                      "Keep what is on show as a scenario (Ctrl+D). The first is the reference. Later "
                                      "results are compared with them, also on other data.");
    pin->setShortcut(Qt::CTRL | Qt::Key_D);
    for (QToolButton* button : {makeAllEventsButton(comparer, *bar), list, pin, own})
        row->addWidget(button);

    const auto follow = [=, &comparer] {
        pin->setEnabled(comparer.canPin());
        reference->setText(describeReference(comparer, bar->fontMetrics()));
        reference->setToolTip(comparer.ofEvent() ? plainTip(comparer.ofEvent()->leftOut.join('\n')) : "");
    };
    QObject::connect(&comparer, &Comparer::changed, bar, follow);
    QObject::connect(pin, &QToolButton::clicked, &comparer, &Comparer::pin);
    QObject::connect(list, &QToolButton::clicked, bar,
                     [bar, &comparer] { (new ScenarioDialog(comparer.bench(), bar->window()))->open(); });
    follow();
    return bar;
}

} // namespace seedbed::ui
