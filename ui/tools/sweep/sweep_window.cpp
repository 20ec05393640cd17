#include "ui/tools/sweep/sweep_window.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/analysis/tune/report.h"
#include "compute/base/core/text.h"
#include "compute/stages/grid/settings.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/output_menu.h"
#include "ui/state/setting_words.h"
#include "ui/tools/sweep/sweep_scene.h"

#include <QGridLayout>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>

namespace seedbed::ui {
namespace {

QPushButton* sweepButton(const char* name, const QString& text, const QString& help) {
    QPushButton* button = named(name, new QPushButton(text));
    button->setToolTip(plainTip(help));
    return button;
}

/// The point whose varied settings the study has.
std::optional<std::size_t> findAdopted(const SweepPlan& plan, const Study& study) {
    const auto point = std::ranges::find(plan.points, plan.valuesIn(study));
    return point == plan.points.end() ? std::nullopt : std::optional<std::size_t>(point - plan.points.begin());
}

} // namespace

SweepWindow& SweepWindow::open(Workbench& bench, QWidget& owner) {
    auto* window = owner.findChild<SweepWindow*>();
    if (!window)
        window = new SweepWindow(bench, owner);
    window->show();
    window->raise();
    window->activateWindow();
    return *window;
}

void SweepWindow::offerOnly(std::string_view key) {
    m_form->offerOnly(key);
}

void SweepWindow::judgeLike(const Job& job) {
    for (const Product* of : {&products::seeds, &products::tracks})
        if (of->job.name == job.name)
            m_form->judgeBy(*of);
}

SweepWindow::SweepWindow(Workbench& bench, QWidget& owner)
    : QWidget(&owner, Qt::Window),
      m_bench(bench),
      m_form(new SweepForm(bench)),
      m_start(sweepButton("start", "&Sweep", "Try every point, or search for the goal (Ctrl+Return).")),
      m_cancel(sweepButton("cancel", "&Cancel", "Stop, and keep the points so far.")),
      m_continue(sweepButton("continue", "Con&tinue the tune",
                             "Finish the tune on show, or give a finished one as many more trials as are set above.")),
      m_fastest(sweepButton("fastest", "Find the fastest &grid",
                            "Time many grid sizes on the shown event, with this device and these cuts, and adopt the "
                            "quickest. The seeds stay the same.")),
      m_back(
          sweepButton("back", "&Back to the start", "Give the varied settings the values they had before the sweep.")),
      m_save(sweepButton("save", "Sa&ve…", "Write the points, the summary and the studies into a new folder.")) {
    setWindowTitle("Sweep and tune – Seedbed");
    rowIn(this, {sideBySide({{makeSide(), 23}, {m_views, 77}})})->setContentsMargins({});
    addExportShortcut(*this);

    connect(m_start, &QPushButton::clicked, this, [this] { afterAsking([this] { startSweep(); }); });
    connect(m_fastest, &QPushButton::clicked, this, [this] { afterAsking([this] { findFastest(); }); });
    connect(m_continue, &QPushButton::clicked, this, &SweepWindow::continueTune);
    connect(m_cancel, &QPushButton::clicked, &m_sweeper, &Sweeper::cancel);
    connect(m_back, &QPushButton::clicked, this, [this] {
        adopt(m_sweeper.sweep()->request->study);
        say(*m_status, {}, Ink::Text);
    });
    connect(m_save, &QPushButton::clicked, this, [this] { save(); });
    new QShortcut(Qt::CTRL | Qt::Key_Return, this, m_start, &QPushButton::click);
    new QShortcut(QKeySequence::Close, this, this, &SweepWindow::close);
    connectSweeper();
    connect(m_form, &SweepForm::changed, this, &SweepWindow::refresh); // it follows the workbench
    connect(m_views, &SweepViews::pointPicked, this, &SweepWindow::pick);
    refresh();
    resize(QSize(1500, 900).boundedTo(screen()->availableSize() - QSize(8, 30)));
}

QWidget* SweepWindow::makeSide() {
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_form);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setFrameShape(QFrame::NoFrame);
    setInk(*m_stale, Ink::Caution);
    m_start->setDefault(true);
    auto* side = new QWidget;
    auto* grid = new QGridLayout(side);
    grid->setContentsMargins(4, 0, 4, 6);
    for (QWidget* wide : std::initializer_list<QWidget*>{scroller, m_status, m_stale, m_progress})
        grid->addWidget(wide, grid->rowCount(), 0, 1, 2);
    for (const auto& [left, right] : {std::pair(m_start, m_cancel), {m_back, m_save}}) {
        grid->addWidget(left, grid->rowCount(), 0);
        grid->addWidget(right, grid->rowCount() - 1, 1);
    }
    for (QWidget* wide : {m_continue, m_fastest})
        grid->addWidget(wide, grid->rowCount(), 0, 1, 2);
    return side;
}

void SweepWindow::connectSweeper() {
    connect(&m_sweeper.worker(), &Worker::busyChanged, this, [this] {
        m_progress->setRange(0, 0);
        m_timeLeft = {};
        refresh();
    });
    connect(&m_sweeper.worker(), &Worker::progressed, this, [this](std::size_t done, std::size_t total) {
        m_progress->setRange(0, static_cast<int>(total));
        m_progress->setValue(static_cast<int>(done));
        m_progress->setFormat("%v of %m points" + m_timeLeft.after(done, total));
    });
    connect(&m_sweeper, &Sweeper::sweepChanged, this, &SweepWindow::refresh);
    connect(&m_sweeper, &Sweeper::finished, this, &SweepWindow::reportEnd);
    connect(&m_sweeper.worker(), &Worker::failed, this, [this](const QString& why) { say(*m_status, why, Ink::Bad); });
    connect(&m_sweeper, &Sweeper::saved, this, [this](const QString& folder) {
        say(*m_status, "Saved in " + folder, Ink::Good);
        if (const std::function<void()> then = std::exchange(m_afterSaving, {}))
            then();
    });
    connect(&m_sweeper, &Sweeper::foundFastest, this, [this](const FastestGrid& fastest) {
        adopt(fastest.study);
        const QString sizes =
            QString("%1 × %2").arg(fastest.study[settings::gridBins]).arg(fastest.study[settings::gridPhiBins]);
        say(*m_status,
            fastest.ms < fastest.formerMs
                ? QString("Adopted %1 bins: %2 in place of %3, on the shown event.")
                      .arg(sizes, durationText(fastest.ms), durationText(fastest.formerMs))
                : QString("Kept %1 bins, the fastest on the shown event at %2.").arg(sizes, durationText(fastest.ms)),
            Ink::Good);
    });
}

void SweepWindow::refresh() {
    const bool idle = !m_sweeper.isBusy();
    const std::shared_ptr<const Sweep>& sweep = m_sweeper.sweep();
    m_start->setText(m_form->isTuning() ? "&Start the tune" : "&Sweep");
    m_start->setEnabled(idle && (m_form->request() || m_form->tuneRequest()));
    m_continue->setVisible(m_sweeper.tune() != nullptr);
    m_continue->setEnabled(idle && continuedTrials() > 0);
    m_fastest->setEnabled(idle && m_bench.whyNoFullRun().isEmpty());
    m_save->setEnabled(idle && sweep);
    m_cancel->setEnabled(!idle);
    m_progress->setVisible(!idle);
    std::vector<std::string> changed;
    std::size_t variedChanges = 0;
    if (sweep) {
        const SweepPlan& plan = sweep->request->plan;
        changed = editedKeys(sweep->request->study, m_bench.study());
        variedChanges = std::erase_if(
            changed, [&](const std::string& key) { return std::ranges::count(plan.keys, key, holderOf) > 0; });
        m_views->present(sweep, m_sweeper.tune(), findAdopted(plan, m_bench.study()));
    } else {
        m_views->expect(m_form->judgedBy());
    }
    m_back->setEnabled(variedChanges > 0);
    m_stale->setText("Changed since this sweep: " + labelsOfFields(changed));
    m_stale->setVisible(!changed.empty());
}

void SweepWindow::reportTune(const Tune& tune) {
    std::vector<std::string> lines;
    for (const auto& [label, line] : tuneFindings(tune))
        if (label != "goal" && label != "start") // the form and the gains show those
            lines.push_back(static_cast<char>(std::toupper(label.front())) + label.substr(1) + ": " + line + ".");
    std::vector<std::string> warnings = tuneWarnings(tune);
    // The main window shows the input's own.
    warnings.erase(warnings.begin(), warnings.begin() + std::ssize(tune.request->sample.data->warnings));
    lines.insert(lines.end(), warnings.begin(), warnings.end());
    try {
        requireSoundTune(tune);
    } catch (const Error& error) {
        return say(*m_status, error.what(), Ink::Bad);
    }
    if (tune.complete) {
        adopt(tune.studyAt(*tune.winner));
        lines.push_back("Adopted trial " + std::to_string(*tune.winner + 1) + ".");
    }
    say(*m_status, toQt(joined(lines, "\n\n")), warnings.empty() ? Ink::Text : Ink::Caution);
}

void SweepWindow::reportEnd() {
    if (const std::shared_ptr<const Tune> tune = m_sweeper.tune())
        return reportTune(*tune);
    const Sweep& sweep = *m_sweeper.sweep();
    const std::vector<std::size_t> tried = sweep.triedPoints();
    const QString count = toQt(counted(sweep.points.size(), "point"));
    QString text = sweep.complete ? QString("%1 in %2.").arg(count, durationText(sweep.ms))
                                  : QString("Stopped after %1 of %2.").arg(tried.size()).arg(count);
    const auto invalid =
        std::ranges::find_if(tried, [&](std::size_t point) { return !sweep.points[point].swept.score; });
    if (invalid == tried.end())
        return say(*m_status, text + " Click a point to adopt it.", Ink::Text);
    text += QString(" %1 did not run, such as %2: %3")
                .arg(toQt(withCommas(tried.size() - sweep.scoredCount())),
                     describeSettings(sweep.request->plan, *invalid), toQt(sweep.points[*invalid].swept.problem));
    say(*m_status, text, Ink::Caution);
}

void SweepWindow::pick(std::size_t point) {
    const std::shared_ptr<const Sweep> sweep = m_sweeper.sweep();
    const Trial& trial = sweep->points[point].swept;
    const SweepPlan& plan = sweep->request->plan;
    const std::string name =
        m_sweeper.tune() ? "trial " + std::to_string(point + 1) : describeSettings(plan, point).toStdString();
    if (!trial.score)
        return say(*m_status,
                   toQt((m_sweeper.tune() ? "The " : "The point ") + name + " did not run: " + trial.problem),
                   Ink::Bad);
    adopt(plan.studyAt(point, sweep->request->study));
    say(*m_status, toQt("Adopted " + name + ". " + trial.caution).trimmed(),
        trial.caution.empty() ? Ink::Good : Ink::Caution);
}

void SweepWindow::adopt(const Study& study) {
    Study adopted = m_bench.study();
    for (const std::string& key : m_sweeper.sweep()->request->plan.keys)
        if (const std::string holder = holderOf(key); adopted.value(holder) != study.value(holder))
            study.isGiven(holder) ? adopted.setValue(holder, study.value(holder)) : adopted.reset(holder);
    m_bench.document().replace(std::move(adopted));
}

void SweepWindow::save(const std::function<void()>& then) {
    askForPaths(*this, "Name a new folder for the sweep", PathKind::NewFolder, "sweep-result",
                [this, then](const QStringList& chosen) {
                    m_afterSaving = then;
                    m_sweeper.save(chosen.front().toStdString());
                });
}

void SweepWindow::afterAsking(const std::function<void()>& then) {
    if (!m_sweeper.isUnsaved())
        return then();
    askUser(*this, "Unsaved sweep", "The sweep on show will be replaced. Save it first?",
            {{"&Save…", QMessageBox::AcceptRole, [this, then] { save(then); }},
             {"&Discard", QMessageBox::DestructiveRole, then},
             {"Cancel", QMessageBox::RejectRole}});
}

void SweepWindow::startSweep() {
    say(*m_status, {}, Ink::Text);
    if (const std::optional<SweepRequest>& request = m_form->request())
        m_sweeper.start(*request, m_bench.devices().state().device);
    else if (const std::optional<TuneRequest>& tuning = m_form->tuneRequest())
        m_sweeper.startTune(*tuning, m_bench.devices().state().device, nullptr);
}

std::size_t SweepWindow::continuedTrials() const {
    const std::shared_ptr<const Tune>& tune = m_sweeper.tune();
    if (!tune || tune->exhausted)
        return 0;
    const std::size_t done = tune->history.trials.size();
    if (!tune->complete)
        return tune->request->trials;
    return done < mostPlottedPoints ? std::min<std::size_t>(done + m_form->trials(), mostPlottedPoints) : 0;
}

void SweepWindow::continueTune() {
    say(*m_status, {}, Ink::Text);
    TuneRequest request = *m_sweeper.tune()->request;
    request.trials = continuedTrials();
    m_sweeper.startTune(request, m_bench.devices().state().device, m_sweeper.tune());
}

void SweepWindow::findFastest() {
    say(*m_status, {}, Ink::Text);
    if (m_bench.whyNoFullRun().isEmpty()) // the data may have gone while the question was open
        m_sweeper.timeGrids(m_bench.input(), m_bench.devices().state().device);
}

void SweepWindow::closeEvent(QCloseEvent* event) {
    m_sweeper.cancel();
    QWidget::closeEvent(event);
}

} // namespace seedbed::ui
