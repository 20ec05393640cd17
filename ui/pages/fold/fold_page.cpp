#include "ui/pages/fold/fold_page.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/fold/histograms.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/select/joined_columns.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/table_model.h"
#include "ui/pages/fold/fold_form.h"
#include "ui/state/run_so_far.h"
#include "ui/studies/study_words.h"

#include <QTableView>

namespace seedbed::ui {

namespace {

/// A fold without a key is a few numbers. Its picture is a histogram of what they are taken over, or else of where the
/// rows lie. Nothing if the table has no such column.
std::optional<Study> withKeyToPlot(const PreviewInput& input, const FoldPlan& plan) {
    std::vector<std::string> keys;
    for (const FoldValue& value : plan.values)
        if (value.operandCount() > 0 && !value.isWeighted)
            keys.push_back("bin(" + plan.operands[value.operand].field().name + ")");
    keys.insert(keys.end(), {"bin(eta)", "layer", "layer_id", "event"});
    const Schema columns =
        reachableColumns(findFoldedTable(input.study, *input.data).value(), input.study, *input.data);
    Study study = input.study;
    study.set(settings::foldValues, std::vector<std::string>{"count()"}).set(settings::foldRunning, false);
    for (const std::string& key : keys)
        if (findFoldProblems(study.set(settings::foldBy, std::vector{key}), columns, input.data->beam).empty())
            return study;
    return std::nullopt;
}

} // namespace

struct FoldPage::Request {
    FoldStyle style;
    std::optional<Pick> pick;
    WholeRun wholeRun;
    bool wantsWholeRun = false;
};

struct FoldPage::Answer {
    FoldScene scene;
    bool isWholeRun = false;
    std::vector<Headline> figures;
    FoldScene plotted;
    FoldDrawing drawing;
    std::optional<std::size_t> group;
    Table rows;
    QString rowsTitle;
};

FoldPage::FoldPage(Workbench& bench) : Page(bench, jobs::fold, foldEditors(bench)) {
    form().addHeader(makeQuestionMenu(bench, [this](const Question& question) { ask(question); }));
    form().addFooter(makeDefinesField(bench));
    m_value->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_allEvents->setToolTip("Shows the result of Go in place of the one event, until a setting changes.");
    m_allEvents->setEnabled(false);
    m_normalised->setToolTip("Scales each histogram so that its bins add up to 1.");
    m_asMap->setToolTip("Draws both keys as a map, in place of a curve for each value of one.");
    for (QWidget* tool : std::initializer_list<QWidget*>{m_value, m_asMap, m_normalised, m_logX, m_logY, m_logColour})
        m_plot->addTool(tool);
    m_groups->addTool(m_allEvents);
    setViews(beneath(m_headlines, stacked({{m_plot, 64}, {sideBySide({{m_groups, 42}, {m_rows, 58}}), 36}})));

    for (const QCheckBox* box : {m_allEvents, m_logX, m_logY, m_logColour, m_normalised, m_asMap})
        connect(box, &QCheckBox::clicked, this, &FoldPage::redraw);
    for (const QCheckBox* box : {m_logX, m_logY, m_normalised, m_asMap})
        connect(box, &QCheckBox::clicked, m_plot, &Plot::resetZoom);
    connect(&bench.runner(), &Runner::advanced, this, &FoldPage::followGo);
    connect(m_value, &QComboBox::activated, this, &FoldPage::redraw);
    connect(m_plot, &Plot::viewportChanged, this, [this] {
        if (m_followsViewport)
            redraw();
    });
    connect(m_plot, &Plot::clicked, this, [this](QPointF point) {
        if (const std::optional<std::size_t> group = groupAt(point); !m_scene.axes.empty())
            pick(group == m_group ? std::nullopt : group);
    });
    connect(m_groups, &TableView::rowPicked, this, [this](std::size_t group) { pick(group); });
    m_plot->setHistograms([this] { return histogramsOf(*m_plotted.fold); });
    m_plot->setHoverText([this](QPointF point) {
        const std::optional<std::size_t> group = groupAt(point);
        return group ? m_plotted.describeGroup(*group) : QString();
    });
}

void FoldPage::ask(const Question& question) {
    const Study asked = seedbed::ask(bench().study(), question);
    m_toRank = question.largestFirst ? std::optional(asked) : std::nullopt;
    m_groups->view()->sortByColumn(-1, Qt::AscendingOrder);
    m_groups->view()->scrollToTop();
    m_value->setCurrentIndex(-1);
    m_plot->resetZoom();
    bench().document().replace(asked);
    preview();
}

std::optional<std::size_t> FoldPage::groupAt(QPointF point) const {
    if (!m_curveMarks.empty()) {
        const auto spans = [&](const CurveMark& mark) { return mark.x.low <= point.x() && point.x() < mark.x.high; };
        const CurveMark nearest = std::ranges::min(m_curveMarks, {}, [&](const CurveMark& mark) {
            return spans(mark) ? std::abs(mark.y - point.y()) : HUGE_VAL;
        });
        return spans(nearest) ? std::optional(nearest.group) : std::nullopt;
    }
    constexpr double pickingReach = 3; // how far from a group, in pixels, a click or a hover still means it
    const Viewport view = m_plot->viewport();
    const auto reach = [&](const PlotAxis& axis, double at, double low, double high, double pixels) {
        return (axis.logarithmic ? at * std::log(high / low) : high - low) * pickingReach / pixels;
    };
    return m_plotted.groupAt(point, {reach(m_plot->content().x, point.x(), view.left, view.right, view.width),
                                     reach(m_plot->content().y, point.y(), view.bottom, view.top, view.height)});
}

void FoldPage::pick(std::optional<std::size_t> group) {
    m_pick.reset();
    if (group) {
        const std::span keys = m_scene.fold->aggregates->groups.keysOf(*group);
        m_pick = {shown().study[settings::foldTable], shown().study[settings::foldBy], {keys.begin(), keys.end()}};
    }
    redraw();
}

void FoldPage::followGo() {
    const std::shared_ptr<const RunSoFar>& soFar = bench().runner().soFar();
    if (!soFar) // a Go has started
        m_wholeRun = {};
    if (!soFar || !soFar->fold || soFar->fold == m_wholeRun.fold)
        return;
    if (!m_wholeRun.fold)
        m_allEvents->setChecked(true);
    m_wholeRun = {soFar->origin, soFar->fold, soFar->eventsText()};
    if (!bench().previewer().isBusy()) // else slow pictures would each give way to the next
        redraw();
}

bool FoldPage::presentResult(const Result& result) {
    m_wholeRun = {bench().runner().soFar()->origin, std::make_shared<const FoldResult>(result.fold.value()),
                  counted(result.summary.events, "event")};
    m_allEvents->setChecked(true);
    if (isStale() && isVisible())
        preview();
    else
        redraw();
    return true;
}

PreviewTask FoldPage::previewTask() {
    const FoldStyle style{m_value->currentText().toStdString(),
                          m_logX->isChecked(),
                          m_logY->isChecked(),
                          m_logColour->isChecked(),
                          m_plot->viewport(),
                          m_plot->isZoomed(),
                          m_asMap->isChecked(),
                          m_normalised->isChecked()};
    const Request request{style, m_pick, m_wholeRun, m_allEvents->isChecked()};
    return makeTask(
        [request](Pipeline& pipeline, const PreviewInput& input) { return answer(request, pipeline, input); },
        [this](const Answer& made) { present(made); });
}

FoldPage::Answer FoldPage::answer(const Request& request, Pipeline& pipeline, const PreviewInput& input) {
    const std::string table = input.study[settings::foldTable];
    const WholeRun& run = request.wholeRun;
    const bool whole = request.wantsWholeRun && run.fold && run.origin.suits(input);
    const QString event =
        QString("event %1").arg(input.data->events.empty() ? 0 : input.data->events[input.event].number);
    Answer made{{whole ? run.fold : std::make_shared<const FoldResult>(foldOf(pipeline)), toQt(table)}, whole};
    made.figures = made.scene.headlines(whole ? toQt(run.events) : event);
    if (made.scene.axes.empty())
        made.group = 0;
    else if (request.pick && request.pick->table == table && request.pick->by == input.study[settings::foldBy])
        made.group = made.scene.findGroup(request.pick->keys);
    if (made.group) {
        made.rows = rowsOfGroup(pipeline, *made.scene.fold, *made.group);
        made.rowsTitle = made.scene.axes.empty() ? capitalised(table) : made.scene.describeKeys(*made.group);
        made.rowsTitle += whole ? ", in " + event : QString();
    }
    const std::optional<Study> keyed =
        made.scene.axes.empty() ? withKeyToPlot(input, made.scene.fold->plan) : std::nullopt;
    made.plotted =
        keyed ? FoldScene(std::make_shared<const FoldResult>(foldOf(pipeline.branch("plotted", *keyed))), toQt(table))
              : made.scene;
    made.drawing = drawFold(made.plotted, request.style, keyed ? std::nullopt : made.group);
    if (keyed)
        made.drawing.note = "in " + event + made.plotted.describeUndrawn() + "; Group by sets the axis";
    const std::string where = input.study[settings::foldWhere], weight = input.study[settings::foldWeight];
    made.drawing.content.sample =
        toQt(sampleLine(input.study, whole && !keyed ? run.events : event.toStdString()) + " · " + table +
             (where.empty() ? "" : " where " + where) + (weight.empty() ? "" : ", weighted by " + weight));
    return made;
}

void FoldPage::present(const Answer& answer) {
    // A zoom, or a place in the table, means nothing under other keys.
    if (m_plotted.fold && !std::ranges::equal(m_plotted.fold->plan.keys, answer.plotted.fold->plan.keys, {},
                                              &FoldKey::name, &FoldKey::name)) {
        m_plot->resetZoom();
        m_groups->view()->scrollToTop();
    }
    m_scene = answer.scene;
    m_plotted = answer.plotted;
    m_group = answer.group;
    settleAllEvents(answer.isWholeRun ? answer.scene.fold.get() : nullptr);
    m_headlines->setHeadlines(answer.figures);
    m_groups->setTitle(m_group ? "Groups" : "Groups: pick one to list its rows");
    Panes::setShown(*m_rows, m_group.has_value());
    m_rows->setTitle(answer.rowsTitle);
    m_rows->setTable(answer.rows);
    presentPlot(answer.drawing);
    presentGroups();
}

void FoldPage::settleAllEvents(const FoldResult* runOnShow) {
    m_allEvents->setEnabled(m_wholeRun.fold && m_wholeRun.origin.suits(shown()));
    // The next picture is already on its way, and was asked for with the box as it is.
    if (bench().previewer().isBusy())
        return;
    m_allEvents->setChecked(m_allEvents->isEnabled() && m_allEvents->isChecked());
    // A Go may have begun, or got further, since this picture was asked for.
    if (runOnShow != (m_allEvents->isChecked() ? m_wholeRun.fold.get() : nullptr))
        redraw();
}

void FoldPage::presentPlot(const FoldDrawing& drawing) {
    const std::size_t keyCount = m_plotted.axes.size();
    m_followsViewport = drawing.followsViewport;
    m_value->clear();
    for (const Plottable& value : m_scene.plottables())
        m_value->addItem(toQt(value.column));
    m_value->setCurrentIndex(static_cast<int>(drawing.value));
    m_value->setVisible(m_value->count() > 1 && !m_scene.axes.empty());
    m_curveMarks = drawing.marks;
    m_logColour->setVisible(drawing.isMap);
    m_logX->setVisible(!drawing.content.x.logarithmic || m_logX->isChecked());
    m_logY->setVisible(!drawing.content.y.logarithmic || m_logY->isChecked());
    m_normalised->setVisible(drawing.canNormalise);
    m_asMap->setVisible(m_scene.splitKey.has_value());
    Panes::setShown(*m_plot, keyCount == 1 || keyCount == 2);
    m_plot->setTitle(drawing.title, drawing.note);
    m_plot->setContent(drawing.content);
}

void FoldPage::presentGroups() {
    const Table listing = m_scene.listing();
    QTableView& view = *m_groups->view();
    const QSignalBlocker quiet(m_groups);
    // Setting the same table again would lose the place that the user has scrolled to.
    if (firstDifference(listing, m_groups->table()))
        m_groups->setTable(listing);
    if (m_toRank == shown().study) {
        m_toRank.reset();
        view.sortByColumn(static_cast<int>(findField(listing.schema(), m_scene.fold->plan.values[0].name).value()),
                          Qt::DescendingOrder);
    }
    const auto& model = *static_cast<const TableModel*>(view.model());
    view.clearSelection();
    for (int row = 0; m_group && !m_scene.axes.empty() && row < model.rowCount(); ++row) {
        if (model.tableRow(row) != m_group)
            continue;
        if (row != view.currentIndex().row())
            view.scrollTo(model.index(row, 0), QAbstractItemView::PositionAtCenter);
        view.selectRow(row);
    }
}

} // namespace seedbed::ui
