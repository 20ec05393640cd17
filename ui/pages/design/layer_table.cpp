#include "ui/pages/design/layer_table.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/unclipped_numbers.h"
#include "ui/kit/basics/widgets.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QTableView>

namespace seedbed::ui {
namespace {

/// It asks for little height, so that a small screen shows the fields below it too.
class ShortTableView : public QTableView {
public:
    QSize sizeHint() const override { return minimumSize(); }
};

} // namespace

LayerTable::LayerTable(Document& document)
    : Editor(document, settings::exampleLayers),
      m_list(document),
      m_view(named("layerTable", "Layers", new ShortTableView)),
      m_remove(named("removeLayer", new QPushButton("Remove"))) {
    setUpView();
    tightColumnIn(this, {{m_view, 1}}, 4)->addLayout(makeButtons());
    setFocusProxy(m_view);
    // The current row would not do: a table that only gets the focus makes its first row current.
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& added) {
                if (!added.isEmpty())
                    m_list.choose(added.front().top());
            });
    connect(&m_list, &LayerList::changed, this, &LayerTable::showChoice);
    connect(&m_list, &LayerList::choiceChanged, this, &LayerTable::showChoice);
    showChoice();
}

void LayerTable::setUpView() {
    const int line = fontMetrics().height();
    m_view->setModel(&m_model);
    m_view->setMinimumSize(23 * line, 9 * line);
    m_view->setSelectionMode(QTableView::SingleSelection);
    m_view->setSelectionBehavior(QTableView::SelectRows);
    m_view->setTabKeyNavigation(false);
    m_view->setCornerButtonEnabled(false);
    m_view->setWordWrap(false);
    m_view->setAlternatingRowColors(true);
    m_view->horizontalHeader()->setHighlightSections(false);
    m_view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_view->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("0.000") + 8);
    for (const int ofLength : {0, 1, 2}) {
        m_view->horizontalHeader()->setSectionResizeMode(ofLength, QHeaderView::Interactive);
        m_view->setColumnWidth(ofLength, fontMetrics().horizontalAdvance("−0000.0") + 8);
    }
    m_view->verticalHeader()->setHighlightSections(false);
    m_view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_view->verticalHeader()->setMinimumSectionSize(1);
    m_view->verticalHeader()->setDefaultSectionSize(line + 4);
    keepNumbersUnclipped(*m_view);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->addAction("Sweep this value…", this, &LayerTable::sweep);
    m_view->addAction("Remove the layer", Qt::Key_Delete, &m_list, &LayerList::removeChosen)
        ->setShortcutContext(Qt::WidgetShortcut);
}

QLayout* LayerTable::makeButtons() {
    QPushButton* add = named("addLayer", new QPushButton("Add"));
    add->setToolTip(plainTip("Add a layer like the chosen one, in the next gap outwards."));
    add->setMenu(new QMenu(add));
    for (const auto& [text, kind] : {std::pair("Barrel", NewLayer{Axis::Z}),
                                     {"Disc", {Axis::R}},
                                     {"Mirrored discs", {.axis = Axis::R, .isMirrored = true}},
                                     {"Passive barrel", {.axis = Axis::Z, .isPassive = true}},
                                     {"Passive disc", {.axis = Axis::R, .isPassive = true}},
                                     {"Mirrored passive discs", {Axis::R, true, true}}})
        add->menu()->addAction(text, this, [this, added = kind] { m_list.add(added); });
    QCheckBox* mirror = named("mirror", new QCheckBox("Mirror discs"));
    mirror->setToolTip(plainTip("A disc's twin at the opposite z is moved, edited and removed with it."));
    mirror->setChecked(true);
    connect(mirror, &QCheckBox::toggled, &m_list, &LayerList::setMirroring);
    connect(m_remove, &QPushButton::clicked, &m_list, &LayerList::removeChosen);
    QPushButton* sweeper = named("sweepLayer", new QPushButton("Sweep…"));
    sweeper->setToolTip("Try many values of the table's current cell.");
    connect(sweeper, &QPushButton::clicked, this, &LayerTable::sweep);
    return rowIn(nullptr, {add, m_remove, sweeper, {mirror, 1}});
}

void LayerTable::showChoice() {
    const std::optional<std::size_t> row = m_list.chosen();
    const QModelIndex current = m_view->currentIndex();
    m_remove->setEnabled(row.has_value());
    if (!row)
        m_view->selectionModel()->clear();
    else if (!m_view->selectionModel()->isRowSelected(static_cast<int>(*row)))
        m_view->selectionModel()->setCurrentIndex(m_model.index(static_cast<int>(*row), std::max(current.column(), 0)),
                                                  QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void LayerTable::sweep() {
    if (m_list.layers().empty())
        return;
    const std::size_t row = m_list.chosen().value_or(0);
    const LayerCell* current = m_model.cellAt(m_view->currentIndex());
    emit m_list.sweepWanted(toQt(keyOfLayerValue(row, current ? *current : cellOfPlace(m_list.layers()[row]))));
}

} // namespace seedbed::ui
