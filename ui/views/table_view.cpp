#include "ui/views/table_view.h"

#include "compute/core/text.h"
#include "compute/io/csv_writer.h"
#include "ui/plain_text.h"
#include "ui/views/caption.h"
#include "ui/views/table_model.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QTableView>

namespace seedbed::ui {

TableView::TableView(const QString& title)
    : m_caption(new Caption(title)), m_view(new QTableView), m_model(new TableModel) {
    m_caption->placeAbove(m_view, this);
    m_model->setParent(this);
    m_view->setModel(m_model);
    m_view->setAccessibleName(title);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setAlternatingRowColors(true);
    m_view->setTabKeyNavigation(false);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setMinimumSectionSize(1);
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    m_view->horizontalHeader()->setHighlightSections(false);
    m_view->horizontalHeader()->setSortIndicatorClearable(true);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->addAction("Copy as CSV", QKeySequence::Copy, this, &TableView::copySelection)
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            emit rowPicked(m_model->tableRow(index.row()));
    });
}

void TableView::setTitle(const QString& title) {
    m_caption->setTitle(title);
    m_view->setAccessibleName(title);
}

void TableView::addTool(QWidget* tool) {
    m_caption->addTool(tool);
}

void TableView::setTable(Table table) {
    const bool hadRows = m_model->rowCount() > 0;
    const bool sameColumns =
        std::ranges::equal(table.columns(), this->table().columns(), {}, &Table::Entry::name, &Table::Entry::name);
    std::string note = counted(table.rowCount(), "row");
    if (table.rowCount() > TableModel::mostRows)
        note += ", of which the first " + withCommas(TableModel::mostRows) + " are shown";
    m_caption->setNote(toQt(note));
    m_model->setTable(std::move(table));
    if (m_model->sortColumn() < 0)
        m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    if (!sameColumns || !hadRows)
        fitColumns();
}

const Table& TableView::table() const {
    return m_model->table();
}

/// From a sample of the rows, with room for a few more digits.
void TableView::fitColumns() {
    const std::size_t step = std::max<std::size_t>(table().rowCount() / 32, 1);
    const QFontMetrics metrics = fontMetrics();
    for (int i = 0; const auto& [name, column] : table().columns()) {
        int widest = metrics.horizontalAdvance(toQt(name));
        for (std::size_t row = 0; row < column.size(); row += step)
            widest = std::max(widest, metrics.horizontalAdvance(toQt(column.toText(row))));
        m_view->setColumnWidth(i++, std::min(widest + metrics.horizontalAdvance("0000"), 400));
    }
}

void TableView::copySelection() const {
    std::vector<std::uint32_t> rows;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(m_model->tableRow(row));
    QGuiApplication::clipboard()->setText(toQt(toCsv(table().gather(rows))));
}

} // namespace seedbed::ui
