#include "tests/ui/monkey.h"

#include "compute/stages/fold/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/design/layer_picture.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>
#include <QTabWidget>
#include <QTableView>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

namespace seedbed::test {
namespace {

/// Returns the button's name, or nothing if a user could not press it.
QString pressIfAble(const QWidget* within, const QString& name) {
    auto* button = within ? within->findChild<QAbstractButton*>(name) : nullptr;
    if (!button || !button->isVisible() || !button->isEnabled())
        return {};
    button->click();
    return name;
}

/// Few layers, modules and particles, since pictures of many would take most of the test's time.
Study withTinyDesign(const Study& study) {
    std::vector<ExampleLayer> layers;
    for (const double r : {32, 72, 116, 172, 260})
        layers.push_back({Axis::Z, r, -400, 400, 0.015, Resolution{0.015, 0.015}, 1, 0, {}, ModuleGrid{16, 1}});
    for (const double z : {-600, 600})
        layers.push_back({Axis::R, z, 30, 260, 0.015, Resolution{0.015, 0.015}, 1, 0, {}, ModuleGrid{16, 1}});
    Study tiny = study;
    for (const auto& [key, value] : study.given())
        if (findSetting(key).stage == stages::input)
            tiny.reset(key);
    return withLayers(tiny, layers)
        .setText("input.paths", "example:silicon")
        .setText("example.events", "3")
        .setText("example.particles", "20");
}

} // namespace

Monkey::Monkey(Driver& window, std::vector<std::filesystem::path> droppable, unsigned seed)
    : m_window(window), m_bench(window.bench()), m_droppable(std::move(droppable)), m_random(seed) {}

QString Monkey::act() {
    struct Kind {
        const char* name;
        QString (Monkey::*attempt)();
        double weight;
    };
    // Those that are seldom possible weigh more.
    static constexpr auto kinds = std::to_array<Kind>({{"edit", &Monkey::edit, 20},
                                                       {"edit", &Monkey::choose, 4},
                                                       {"mend", &Monkey::mend, 40},
                                                       {"tab", &Monkey::switchTab, 11},
                                                       {"open", &Monkey::open, 5},
                                                       {"Go", &Monkey::go, 12},
                                                       {"Cancel", &Monkey::cancel, 20},
                                                       {"device", &Monkey::changeDevice, 5},
                                                       {"undo", &Monkey::undo, 9},
                                                       {"Preview", &Monkey::preview, 4},
                                                       {"event", &Monkey::showEvent, 4},
                                                       {"click", &Monkey::clickPlot, 6},
                                                       {"zoom", &Monkey::zoom, 3},
                                                       {"row", &Monkey::pickRow, 4},
                                                       {"toggle", &Monkey::toggle, 4},
                                                       {"compare", &Monkey::compare, 8},
                                                       {"design", &Monkey::design, 9},
                                                       {"sweep", &Monkey::sweep, 2},
                                                       {"resize", &Monkey::resize, 1}});
    std::array<double, kinds.size()> weights{};
    std::ranges::transform(kinds, weights.begin(), &Kind::weight);
    std::discrete_distribution<std::size_t> draw(weights.begin(), weights.end());
    while (true) {
        const Kind& kind = kinds.at(draw(m_random));
        if (const QString done = (this->*kind.attempt)(); !done.isEmpty()) {
            ++m_tally[kind.name];
            return kind.name + (": " + done);
        }
    }
}

void Monkey::dawdle() {
    QTest::qWait(below(3) == 0 ? below(100) : 0);
}

void Monkey::answerAnyQuestion(const QString& reply) {
    // A notice, such as that of a failed comparison, comes whenever its work ends.
    for (const QMessageBox* box : m_window.findChildren<QMessageBox*>())
        if (box->isVisible() && box->buttons().size() == 1) {
            qInfo().noquote() << "Closed the notice:" << box->text();
            box->buttons().front()->click();
        }
    if (!m_window.question().empty())
        m_window.answer(reply);
}

template <class Widget>
Widget* Monkey::anyOnShow(const QWidget& within) {
    QList<Widget*> widgets = within.findChildren<Widget*>();
    widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return widgets.isEmpty() ? nullptr : widgets[below(widgets.size())];
}

QString Monkey::edit() {
    // Good values, and for most of the settings one that is out of range or unreadable.
    static const std::vector<std::pair<QString, QStringList>> edits{
        {"grid.bins", {"1", "7", "16", "0", "4"}},
        {"grid.phi_bins", {"3", "32", "x", "8"}},
        {"grid.z_min", {"-200", "0", "", ""}},
        {"booklet.min_pt", {"0.4", "2", "-1", "0.5"}},
        {"booklet.seeds_per_middle", {"1", "4", "2"}},
        {"booklet.blocks", {"2", "9", "30"}},
        {"tracks.max_chi2", {"5", "30", "0", "15"}},
        {"truth.min_pt", {"0", "0.5", "1"}},
        {"fold.where", {"z > 0", "layer in (7, 8)", "z >", "", ""}},
        {"input.where", {"r < 300", "z > 1e9", "nothing", "", ""}},
        {"misalign.seed", {"1", "2", "3"}},
        {"run.memory", {"64 MiB", "1 GiB", "1 KiB", "", ""}}};
    const auto& [key, texts] = edits[below(edits.size())];
    const QString& text = texts[below(texts.size())];
    m_window.type(key, text);
    return key + " = " + text;
}

/// For the settings whose fields are not one box to type in.
QString Monkey::choose() {
    static const std::vector<std::pair<std::string, std::vector<std::string>>> choices{
        {"booklet.method", {"triplets", "triplets", "links"}},
        {"grid.outside", {"drop", "clamp"}},
        {"misalign.shift", {"0,0,0", "0,0,0", "0.5,0.5,0"}},
        {"input.beam", {"0,0", "1,-1"}},
        {"fold.by", {"layer", "bin(z, 20, -1000, 1000)", "volume_id, layer_id"}}};
    const auto& [key, texts] = choices[below(choices.size())];
    const std::string& text = texts[below(texts.size())];
    m_bench.document().setText(key, text);
    return ui::toQt(key + " = " + text);
}

QString Monkey::mend() {
    const ui::Page* page = m_window.currentPage();
    if (!page || page->canRun() || m_bench.source().isReading())
        return {};
    for (const Problem& problem : m_bench.problems(page->job())) {
        const SettingInfo& field = findSetting(problem.key);
        if (problem.severity == Severity::Blocking && field.onlyFor == InputKind::Example) {
            m_bench.document().replace(withTinyDesign(m_bench.study()));
            return "the first design";
        }
        if (problem.severity == Severity::Blocking && field.stage != stages::input &&
            !m_bench.document().isDefault(field)) {
            m_bench.document().reset(field);
            return "reset " + ui::toQt(problem.key);
        }
        // Links need more layers than a tiny design has, even at their default row gap.
        if (problem.severity == Severity::Blocking && &field == &settings::rowGap &&
            !m_bench.document().isDefault(settings::bookletMethod)) {
            m_bench.document().reset(settings::bookletMethod);
            return "reset the method";
        }
    }
    if (m_bench.source().data() && page->objectName() == "design" && !exampleOf(m_bench.study())) {
        m_window.showPage(jobs::tracks);
        return "leave the Design page";
    }
    if (m_bench.source().data())
        return {};
    m_window.drop(m_droppable.front());
    return "open good data";
}

QString Monkey::switchTab() {
    QTabWidget* tabs = anyOnShow<QTabWidget>(m_window);
    if (tabs->count() < 2)
        return {};
    const int index = below(tabs->count());
    if (index == tabs->currentIndex() || !tabs->isTabVisible(index))
        return {};
    tabs->setCurrentIndex(index);
    return tabs->tabText(index);
}

QString Monkey::open() {
    const std::filesystem::path& path = m_droppable[below(m_droppable.size())];
    m_window.drop(path);
    answerAnyQuestion(below(4) == 0 ? "Cancel" : "Discard");
    return path.filename().c_str();
}

QString Monkey::go() {
    return pressIfAble(m_window.currentPage(), "go");
}

QString Monkey::cancel() {
    const QString what = m_bench.runner().isRunning() ? "Go" : "reading";
    return pressIfAble(m_window.statusBar(), "cancel").isEmpty() ? QString() : what;
}

QString Monkey::changeDevice() {
    const char* device = m_bench.devices().choice() != "reference" ? "reference" : below(2) == 0 ? "auto" : "all";
    m_bench.devices().choose(device);
    return device;
}

QString Monkey::undo() {
    const bool back = below(4) > 0;
    const QString what = back ? m_bench.document().undoText() : m_bench.document().redoText();
    if (what.isEmpty())
        return {};
    back ? m_bench.document().undo() : m_bench.document().redo();
    return back ? what : "redo " + what;
}

QString Monkey::preview() {
    return pressIfAble(m_window.currentPage(), below(m_bench.isLive() ? 4 : 2) == 0 ? "live" : "preview");
}

QString Monkey::showEvent() {
    const std::size_t before = m_bench.source().shownEvent();
    m_bench.source().showEvent(below(3));
    return m_bench.source().shownEvent() == before ? QString() : QString::number(m_bench.source().shownEvent());
}

QString Monkey::clickPlot() {
    const ui::Plot* plot = anyOnShow<ui::Plot>(m_window);
    if (!plot)
        return {};
    const QString title = "in " + plot->asShown().title;
    QWidget* canvas = plot->canvas();
    QTest::mouseClick(canvas, Qt::LeftButton, {}, {below(canvas->width()), below(canvas->height())});
    return title;
}

QString Monkey::zoom() {
    const ui::Plot* plot = anyOnShow<ui::Plot>(m_window);
    if (!plot)
        return {};
    QTest::keyClick(plot->canvas(), plot->isZoomed() ? Qt::Key_Home : Qt::Key_Plus);
    return "in " + plot->asShown().title;
}

QString Monkey::pickRow() {
    QAbstractItemView* view = anyOnShow<QListWidget>(m_window);
    if (const ui::TableView* table = anyOnShow<ui::TableView>(m_window); table && (!view || below(3) > 0))
        view = table->view();
    if (!view || view->model()->rowCount() == 0)
        return {};
    const int row = below(view->model()->rowCount());
    const QString name = view->accessibleName();
    view->setCurrentIndex(view->model()->index(row, 0));
    return QString::number(row) + " of " + name;
}

QString Monkey::toggle() {
    if (below(3) == 0)
        return pressIfAble(&m_window, "verify");
    QCheckBox* box = m_window.currentPage() ? anyOnShow<QCheckBox>(*m_window.currentPage()->widget(1)) : nullptr;
    if (!box)
        return {};
    box->click();
    return box->text();
}

QString Monkey::compare() {
    const ui::Page* page = m_window.currentPage();
    if (!page || (page->job() != jobs::booklet && page->job() != jobs::tracks))
        return {};
    const std::size_t pins = m_bench.scenarios().pins().size();
    if (pins > 1 || (pins == 1 && below(2) == 0))
        return below(4) == 0 ? unpin() : pressIfAble(page, "compareAll");
    return page->isStale() || pressIfAble(page, "pin").isEmpty() ? "" : "pin";
}

QString Monkey::design() {
    auto& page = m_window.find<ui::Page>("design");
    m_window.tabs().setCurrentWidget(&page);
    if (exampleOf(m_bench.study()))
        return editLayer(page);
    if (below(3) == 0 && !pressIfAble(&page, "derive").isEmpty())
        return "derive";
    m_bench.document().replace(withTinyDesign(m_bench.study()));
    return "a tiny one";
}

QString Monkey::editLayer(const ui::Page& page) {
    const ui::Plot& drawing = *page.findChild<ui::Plot*>("layerDrawing");
    QAbstractItemModel& table = *page.findChild<QTableView*>("layerTable")->model();
    const std::vector<ExampleLayer> layers = descriptionOf(m_bench.study()).layers;
    const int way = layers.empty() ? 0 : below(7);
    if (way == 0) {
        const QList<QAction*> kinds = page.findChild<QPushButton*>("addLayer")->menu()->actions();
        QAction* kind = kinds[below(kinds.size())];
        kind->trigger();
        return "add " + kind->text();
    }
    if (way == 1)
        return pressIfAble(&page, "removeLayer");
    const int row = below(layers.size());
    if (way == 2) {
        const int column = below(table.columnCount());
        const QString text = QStringList{"0.03", "0.5", "72", "300", "-5", "x"}[below(6)];
        return table.setData(table.index(row, column), text)
                   ? QString("cell %1, %2 = %3").arg(row).arg(column).arg(text)
                   : "";
    }
    if (way == 3) {
        const auto key = std::array{Qt::Key_PageDown, Qt::Key_Up, Qt::Key_Down, Qt::Key_Left}.at(below(4));
        QTest::keyClick(drawing.canvas(), key, Qt::ShiftModifier);
        return QKeySequence(key).toString();
    }
    const QPoint grip = drawing.pixelOf(ui::segmentOf(layers[row]).pointAt(below(3) / 2.0));
    const QPoint shift(below(61) - 30, below(61) - 30);
    if (!drawing.canvas()->rect().contains(grip))
        return {};
    Driver::drag(drawing, {grip, grip + shift / 2, grip + shift});
    return QString("drag row %1 by %2, %3").arg(row).arg(shift.x()).arg(shift.y());
}

QString Monkey::unpin() {
    m_bench.scenarios().replace({});
    return "unpin";
}

QString Monkey::sweep() {
    const auto start = [this](const QWidget* window) {
        QString pressed = pressIfAble(window, "start");
        answerAnyQuestion("Discard");
        return pressed;
    };
    if (auto* window = m_window.findChild<ui::SweepWindow*>(); window && window->isVisible()) {
        if (below(2) == 0)
            return window->sweeper().isBusy() ? pressIfAble(window, "cancel") : start(window);
        window->close();
        return "close";
    }
    const ui::SweepWindow& window = ui::SweepWindow::open(m_bench, m_window);
    for (QLineEdit* values : window.findChildren<QLineEdit*>("values")) {
        values->selectAll();
        values->insert("1,2");
    }
    return "open " + start(&window);
}

QString Monkey::resize() {
    const QSize size(1100 + below(200), 680 + below(80));
    m_window.resize(size);
    return QString("%1 × %2").arg(size.width()).arg(size.height());
}

} // namespace seedbed::test
