#include "tests/ui/page_twin.h"

#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/booklet/booklet_page.h"
#include "ui/pages/design/design_page.h"
#include "ui/pages/fold/fold_page.h"
#include "ui/pages/grid/grid_page.h"
#include "ui/pages/tracks/tracks_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QTabWidget>
#include <QTableView>

namespace seedbed::test {
namespace {

std::unique_ptr<ui::Page> newPage(const ui::Page& original, ui::Workbench& bench) {
    const Job& job = original.job();
    if (original.objectName() == "design")
        return std::make_unique<ui::DesignPage>(bench);
    if (job == jobs::grid)
        return std::make_unique<ui::GridPage>(bench);
    if (job == jobs::booklet)
        return std::make_unique<ui::BookletPage>(bench);
    if (job == jobs::tracks)
        return std::make_unique<ui::TracksPage>(bench);
    return std::make_unique<ui::FoldPage>(bench);
}

/// Among the views, which leaves out the form.
template <class Widget>
QList<Widget*> viewsOnShow(const ui::Page& page) {
    QList<Widget*> widgets = page.widget(1)->findChildren<Widget*>();
    widgets.removeIf([](const Widget* widget) { return !widget->isVisible(); });
    return widgets;
}

ui::LayerList& layersOf(const ui::Page& page) {
    return static_cast<ui::LayerTable*>(page.findChild<QWidget*>("example.layers"))->list();
}

std::optional<ui::Band> pickedBand(const ui::Plot& plot) {
    const std::vector<ui::Band>& bands = plot.content().bands;
    const auto picked = std::ranges::find(bands, ui::Ink::Picked, &ui::Band::ink);
    return picked == bands.end() ? std::nullopt : std::optional(*picked);
}

/// The name of the curve that a Go adds to a page; empty if there is none.
QString curveOfGo(const ui::Page& page) {
    if (const auto* note = page.findChild<QLabel*>("designNote"))
        return note->text().section('.', 0, 0).endsWith("events") ? note->text().section('.', 0, 0) : QString();
    if (const auto* pulls = page.findChild<ui::Plot*>("pullTrend"); pulls && pulls->isVisible())
        return pulls->asShown().note.endsWith("events") ? pulls->asShown().note : QString();
    // With few particles, any may be empty.
    for (const char* name : {"efficiencyEta", "efficiencyPt", "seedFakesEta", "seedFakesPt", "trackEfficiencyEta",
                             "trackEfficiencyPt", "fakesEta", "fakesPt"}) {
        const auto* plot = page.findChild<ui::Plot*>(name);
        if (plot && plot->isVisible())
            for (const ui::Series& series : plot->content().series)
                if (series.name.endsWith("events"))
                    return series.name;
    }
    return {};
}

bool showsAllEvents(const ui::Page& page) {
    const auto* box = page.findChild<QCheckBox*>("allEvents");
    return box ? box->isChecked() : !curveOfGo(page).isEmpty();
}

/// A picked loss outlives the row that picked it, so that a new page cannot always be led to it.
bool showsPickedLoss(const ui::Page& page, const ui::Plot& plot) {
    if (plot.objectName() == "comparedLoss")
        return true;
    return plot.parent()->objectName() == "lossDisplay" &&
           page.findChild<QLabel*>("storyTitle")->text().startsWith("Particle");
}

/// Which remedies have been tried depends on a page's past. Those that both have tried must agree.
Table withTrialsOf(const Table& other, Table table) {
    const char* name = "effect of its remedy";
    if (!table.find(name) || !other.find(name) || table.rowCount() != other.rowCount())
        return table;
    std::vector<std::string> effects;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::string own = table[name].toText(row), others = other[name].toText(row);
        effects.push_back(others == "not tried yet" && own != "no remedy known" ? others : own);
    }
    table.set(name, Column::text(effects));
    return table;
}

/// QWidget::grab() would paint it afresh.
QImage onScreen(const QWidget& widget, const QRect& part) {
    const QPoint corner = widget.mapTo(widget.window(), part.topLeft());
    return widget.screen()
        ->grabWindow(widget.window()->winId(), corner.x(), corner.y(), part.width(), part.height())
        .toImage();
}

/// "'this event' of 12 points, 'all 3 events' of 14 points".
QString seriesOf(const ui::Plot& plot) {
    QStringList words;
    for (const ui::Series& series : plot.content().series)
        words << QString("'%1' of %2 points").arg(series.name).arg(series.data.size());
    return words.join(", ");
}

QString differingPart(const ui::Plot& plot, const ui::Plot& twin) {
    const ui::TitledPlot one = plot.asShown();
    const ui::TitledPlot other = twin.asShown();
    const bool sameExtents = std::ranges::equal(one.content.images, other.content.images, {},
                                                &ui::PlacedImage::viewport, &ui::PlacedImage::viewport);
    for (const auto& [part, same] : {std::pair("title", one.title == other.title && one.note == other.note),
                                     {"axes", one.content.x == other.content.x && one.content.y == other.content.y},
                                     {"series", one.content.series == other.content.series},
                                     {"bands", one.content.bands == other.content.bands},
                                     {"lines", one.content.lines == other.content.lines},
                                     {"images' extent", sameExtents},
                                     {"images", one.content.images == other.content.images},
                                     {"content", one.content == other.content}})
        if (!same)
            return part;
    const QRect unclipped = (plot.canvas()->visibleRegion() & twin.canvas()->visibleRegion()).boundingRect();
    return onScreen(*plot.canvas(), unclipped) == onScreen(*twin.canvas(), unclipped) ? "" : "pixels";
}

} // namespace

bool showsPartOfAGo(const ui::Page& page) {
    QString words = curveOfGo(page);
    for (const ui::Headline& figure : page.findChild<ui::HeadlineRow*>()->headlines())
        words += "\n" + figure.value + "\n" + figure.detail;
    return words.contains(QRegularExpression(R"(\d of \d+ events)"));
}

PageTwin::PageTwin(const ui::Page& original, const ui::PreviewInput& input, std::vector<ui::Pin> scenarios)
    : m_original(original), m_bench({.study = input.study, .device = "reference"}), m_page(newPage(original, m_bench)) {
    m_page->setAttribute(Qt::WA_ShowWithoutActivating);
    m_page->resize(original.size());
    m_page->widget(1)->setFixedWidth(original.widget(1)->width());
    for (ui::Pin& pin : scenarios)
        if (pin.input.data == input.data) // so that it takes the twin's own
            pin.input.data.reset();
    m_bench.scenarios().replace(std::move(scenarios));
    settle(m_bench);
    m_bench.source().showEvent(input.event);
    m_page->show();
    settle(m_bench);
}

template <class Widget>
std::vector<std::pair<Widget*, Widget*>> PageTwin::pairsOnShow() const {
    QList<Widget*> unpaired = viewsOnShow<Widget>(*m_page);
    std::vector<std::pair<Widget*, Widget*>> pairs;
    for (Widget* original : viewsOnShow<Widget>(m_original)) {
        if (const auto own = std::ranges::find(unpaired, original->objectName(), &QObject::objectName);
            own != unpaired.end()) {
            pairs.emplace_back(original, *own);
            unpaired.erase(own);
        }
    }
    return pairs;
}

void PageTwin::imitate() {
    for (QTabWidget* tabs : m_page->widget(1)->findChildren<QTabWidget*>())
        tabs->setCurrentIndex(m_original.findChild<QTabWidget*>(tabs->objectName())->currentIndex());
    if (auto* event = m_page->findChild<ui::SeedEventTab*>())
        event->setPick(m_original.findChild<ui::SeedEventTab*>()->pick());
    if (auto* event = m_page->findChild<ui::EventTab*>())
        event->setPick(m_original.findChild<ui::EventTab*>()->pick());
    if (showsAllEvents(m_original) && !m_bench.runner().result()) {
        m_page->go();
        waitUntil([this] { return !m_bench.runner().isRunning(); });
        m_page->presentResult(*m_bench.runner().result());
    }
    imitateControls();
    imitatePlots();
    imitateRows();
    settle(m_bench);
}

void PageTwin::imitateControls() {
    // A sensor's switch is a setting, which the twin has already. A click would switch whichever sensor it shows.
    for (const auto& [original, own] : pairsOnShow<QCheckBox>())
        if (own->isChecked() != original->isChecked() && own->objectName() != "layerOn" &&
            own->objectName() != "moduleOn")
            own->click();
    for (const auto& [original, own] : pairsOnShow<QComboBox>()) {
        if (own->currentIndex() != original->currentIndex()) {
            own->setCurrentIndex(original->currentIndex());
            emit own->activated(own->currentIndex());
        }
    }
    // It goes away once all events are compared.
    if (auto* all = m_page->findChild<QAbstractButton*>("compareAll");
        all && all->isVisible() && !all->text().startsWith("Cancel") &&
        !m_original.findChild<QWidget*>("compareAll")->isVisible())
        all->click();
}

void PageTwin::imitateRows() {
    if (m_page->objectName() == "design")
        layersOf(*m_page).choose(layersOf(m_original).chosen());
    for (const auto& [original, own] : pairsOnShow<QListWidget>())
        own->setCurrentRow(original->currentRow());
    auto tables = pairsOnShow<ui::TableView>();
    if (m_page->job() == jobs::grid) // its picked hit is marked whichever tab is on show
        tables = {{m_original.findChild<ui::TableView*>(), m_page->findChild<ui::TableView*>()}};
    for (const auto& [original, own] : tables)
        if (const QModelIndexList rows = original->view()->selectionModel()->selectedRows(); !rows.isEmpty())
            own->view()->selectRow(rows.front().row());
}

void PageTwin::imitatePlots() {
    for (const auto& [original, own] : pairsOnShow<ui::Plot>()) {
        own->canvas()->setFixedSize(original->canvas()->size());
        const ui::PlotContent shown = original->asShown().content;
        if (original->isZoomed())
            own->zoomTo(shown.x.range.value(), shown.y.range.value());
        else if (own->isZoomed())
            own->resetZoom();
        // A group of the Fold page is picked through its table.
        if (const std::optional<ui::Band> band = pickedBand(*original);
            band && band != pickedBand(*own) && m_page->job() != jobs::fold) {
            QPointF middle((band->x.low + band->x.high) / 2, (band->y.value().low + band->y.value().high) / 2);
            if (const auto* grid = dynamic_cast<const ui::GridPage*>(&m_original)) // a cell may have several modules
                middle = grid->pickedPoint().value_or(middle);
            emit own->clicked(middle);
            if (const std::optional<ui::DatumIndex> datum = findDatum(own->content(), middle))
                emit own->datumClicked(datum->series, datum->index);
        }
    }
}

QString PageTwin::difference() const {
    if (viewsOnShow<ui::Plot>(m_original).size() != viewsOnShow<ui::Plot>(*m_page).size() ||
        viewsOnShow<ui::TableView>(m_original).size() != viewsOnShow<ui::TableView>(*m_page).size())
        return "the views that are on show";
    if (const auto* losses = m_page->findChild<ui::LossesTab*>(); losses && losses->isVisible() && losses->isBusy())
        return "the losses, which are still being explained";
    const auto* headlines = m_original.findChild<ui::HeadlineRow*>();
    if (const auto* own = m_page->findChild<ui::HeadlineRow*>(); headlines->headlines() != own->headlines())
        return "the headlines “" + headlines->accessibleDescription() + "”, for “" + own->accessibleDescription() + "”";
    for (const auto& [original, own] : pairsOnShow<ui::TableView>())
        if (const std::optional<std::string> found = firstDifference(withTrialsOf(own->table(), original->table()),
                                                                     withTrialsOf(original->table(), own->table())))
            return "the table “" + original->title() + "”: " + ui::toQt(*found);
    for (const auto& [original, own] : pairsOnShow<ui::Plot>())
        if (const QString part = differingPart(*original, *own);
            !part.isEmpty() && !showsPickedLoss(m_original, *original))
            return "the " + part + " of the plot “" + original->asShown().title + "”, which has " +
                   seriesOf(*original) + " where a new one has " + seriesOf(*own);
    return {};
}

void PageTwin::savePictures(const QString& stem) const {
    QVERIFY(onScreen(m_original, m_original.rect()).save(stem + "-shown.png"));
    QVERIFY(onScreen(*m_page, m_page->rect()).save(stem + "-new.png"));
}

} // namespace seedbed::test
