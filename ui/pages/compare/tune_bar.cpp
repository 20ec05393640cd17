#include "ui/pages/compare/tune_bar.h"

#include "compute/analysis/compare/setting_differences.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/export_dialog.h"
#include "ui/pages/compare/comparer.h"
#include "ui/pages/compare/scenario_dialog.h"
#include "ui/state/setting_words.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace seedbed::ui {
namespace {

/// Each changed cell of a table is one.
std::size_t countEdits(const Study& before, const Study& after, const Stages& stages) {
    return std::ranges::count_if(settingDifferences(std::array{before, after}, stages),
                                 [edited = editedKeys(before, after)](const SettingDifference& row) {
                                     return std::ranges::count(edited, row.key) > 0;
                                 });
}

QString describeReference(const Comparer& comparer, const Lineup& lineup, const QFontMetrics& metrics) {
    const LinedUpResult &reference = lineup.reference(), &current = lineup.results.at(lineup.current);
    const QString name = fitted(metrics, reference.name, 12 * metrics.height());
    if (lineup.current == 0 && lineup.isOutside(current))
        return "Showing " + name;
    // Another program has settings of its own.
    const std::size_t count = lineup.isOutside(reference) || lineup.isOutside(current)
                                  ? 0
                                  : countEdits(reference.input.study, current.input.study, lineup.stages);
    return (comparer.showsAllEvents() ? "Curves of all events. Against " : "Against ") + name +
           (count == 0   ? ""
            : count == 1 ? "; 1 setting differs"
                         : QString("; %1 settings differ").arg(count));
}

/// What is left out comes first, since the end may find no room.
QString describeScenarios(const Comparer& comparer, const QFontMetrics& metrics) {
    const Lineup* lineup = comparer.ofEvent();
    QStringList sentences;
    if (lineup && lineup->leftOut.size() == 1 && !lineup->comparison)
        return "⚠ " + lineup->leftOut.front().section(". ", 0, 0);
    if (lineup && !lineup->leftOut.isEmpty())
        sentences << "⚠ " + toQt(counted(lineup->leftOut.size(), "scenario")) + " left out";
    if (lineup && lineup->comparison)
        sentences << describeReference(comparer, *lineup, metrics);
    return sentences.join(". ");
}

QToolButton* makeTuneButton(const char* name, const QString& text, const QString& help) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(plainTip(help));
    return button;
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

/// It stands in the corner of a tab widget, and shortens its text sooner than hide a tab.
class TuneBar : public QWidget {
public:
    TuneBar(Comparer& comparer, QToolButton* own) : m_comparer(comparer) {
        m_reference->setObjectName("reference");
        setInk(*m_reference, referenceInk);
        m_pin->setShortcut(Qt::CTRL | Qt::Key_D);
        rowIn(this, {m_reference, makeAllEventsButton(comparer, *this), m_list, m_pin})->setContentsMargins(0, 0, 6, 0);
        if (own)
            layout()->addWidget(own);
        connect(&comparer, &Comparer::changed, this, &TuneBar::present);
        connect(m_pin, &QToolButton::clicked, &comparer, &Comparer::pin);
        connect(m_list, &QToolButton::clicked, this,
                [this] { (new ScenarioDialog(m_comparer.bench(), window()))->open(); });
        present();
    }

protected:
    /// The corner moves whenever the tab widget's width changes.
    void moveEvent(QMoveEvent* /*event*/) override { present(); }

private:
    void present() {
        const std::size_t count = m_comparer.bench().scenarios().pins().size();
        m_list->setText(count == 0 ? "Scenarios…" : QString("Scenarios (%1)…").arg(count));
        m_pin->setEnabled(m_comparer.canPin());
        const QString text = describeScenarios(m_comparer, fontMetrics());
        const Lineup* lineup = m_comparer.ofEvent();
        // Cut before the reference's name, it would say nothing.
        const QString shown = fitted(fontMetrics(), text, roomForText());
        m_reference->setText(shown.size() > 12 || shown == text || text.startsWith("⚠") ? shown : QString());
        m_reference->setToolTip(plainTip(lineup && !lineup->leftOut.isEmpty() ? lineup->leftOut.join('\n') : text));
    }

    int roomForText() const {
        const auto* tabs = qobject_cast<const QTabWidget*>(parentWidget());
        const int buttons = sizeHint().width() - m_reference->sizeHint().width();
        return tabs ? std::max(tabs->width() - tabs->tabBar()->sizeHint().width() - buttons - fontMetrics().height(), 0)
                    : 0;
    }

    Comparer& m_comparer;
    QLabel* m_reference = plainLabel();
    QToolButton* m_list = makeTuneButton("scenarios", {}, "Name, order and remove the pinned results.");
    QToolButton* m_pin = makeTuneButton("pin", "Pin",
                                        "Keep what is on show as a scenario (Ctrl+D). The first is the reference. "
                                        "Later results are compared with them, also on other data.");
};

} // namespace

QToolButton* makeExportButton(Workbench& bench) {
    QToolButton* button = makeTuneButton("export", "Export…", "Write the cuts for ACTS or traccc (Ctrl+Shift+E).");
    button->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    QObject::connect(button, &QToolButton::clicked, button,
                     [button, &bench] { (new ExportDialog(bench.study(), button->parentWidget()))->open(); });
    return button;
}

QWidget* makeTuneBar(Comparer& comparer, QToolButton* own) {
    return new TuneBar(comparer, own);
}

} // namespace seedbed::ui
