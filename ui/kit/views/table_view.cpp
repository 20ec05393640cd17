#include "ui/kit/views/table_view.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/unclipped_numbers.h"
#include "ui/kit/views/table_actions.h"

#include <QHeaderView>

namespace seedbed::ui {

TableView::TableView(const QString& title) : m_caption(new Caption(title)) {
    m_caption->placeAbove(m_view, this);
    m_model->setParent(this);
    m_view->setModel(m_model);
    m_view->setAccessibleName(title);
    m_view->setFont(unshaped({}));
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
    keepNumbersUnclipped(*m_view);
    addTableActions(*this);
    // The current row would not do: a table that only gets the focus makes its first row current.
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& added) {
                if (const QModelIndex current = m_view->currentIndex(); added.contains(current))
                    emit rowPicked(m_model->tableRow(current.row()));
            });
    connect(m_view, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit rowActivated(m_model->tableRow(index.row())); });
}

void TableView::setTitle(const QString& title) {
    m_caption->setTitle(title);
    m_view->setAccessibleName(title);
}

void TableView::setTable(Table table) {
    const bool hadRows = m_model->rowCount() > 0;
    const bool sameColumns =
        std::ranges::equal(table.columns(), this->table().columns(), {}, &Table::Entry::name, &Table::Entry::name);
    m_model->setTable(std::move(table));
    noteRows();
    if (m_model->sortColumn() < 0)
        m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    fitColumns(sameColumns && hadRows);
}

void TableView::setColumn(const std::string& name, Column column) {
    m_model->setColumn(name, std::move(column));
    fitColumns(true);
}

void TableView::setStored(std::shared_ptr<const StoredTable> stored) {
    m_model->setStored(std::move(stored));
    noteRows();
    fitColumns(false);
}

void TableView::noteRows() {
    const bool stored = m_model->stored() != nullptr;
    std::string note = counted(m_model->fullRowCount(), "row") + (stored ? " on disk" : "");
    if (m_model->fullRowCount() > TableModel::mostRows)
        note += ", of which the first " + withCommas(TableModel::mostRows) + " are shown";
    m_caption->setNote(toQt(note) + (m_hint.isEmpty() || m_model->fullRowCount() == 0 ? "" : " · " + m_hint));
    m_view->horizontalHeader()->setSortIndicatorShown(!stored);
    m_view->horizontalHeader()->setSectionsClickable(!stored);
}

ShownRows TableView::allRows() const {
    if (const std::shared_ptr<const StoredTable>& stored = m_model->stored())
        return {stored->rowCount(),
                [stored](std::size_t first, std::size_t count) { return stored->read(first, count); }};
    return {table().rowCount(), [whole = table(), order = m_model->order()](std::size_t first, std::size_t count) {
                return order.empty() ? whole.slice(first, count) : whole.gather(std::span(order).subspan(first, count));
            }};
}

ShownRows TableView::selectedRows() const {
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    std::size_t total = 0;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection())
        total += runs.emplace_back(range.top(), range.height()).second;
    std::ranges::sort(runs);
    return {total, [runs, all = allRows()](std::size_t first, std::size_t count) {
                std::vector<Table> parts;
                for (const auto& [top, height] : runs) {
                    const std::size_t skipped = std::min(first, height);
                    const std::size_t taken = std::min(count, height - skipped);
                    if (taken > 0)
                        parts.push_back(all.read(top + skipped, taken));
                    first -= skipped;
                    count -= taken;
                }
                return parts.empty() ? all.read(0, 0) : joinRowsAsPrinted(parts);
            }};
}

void TableView::selectWhere(std::string_view column, std::uint64_t value) {
    const QSignalBlocker quiet(this);
    const Column* values = table().find(column);
    for (int row = 0; values && row < m_model->rowCount(); ++row)
        if (values->integer(m_model->tableRow(row)) == value)
            return m_view->setCurrentIndex(m_model->index(row, 0));
    m_view->clearSelection();
}

/// From the first rows and a sample of the others, with room for a few more digits.
void TableView::fitColumns(bool onlyWiden) {
    constexpr std::size_t sample = 24;
    const std::size_t step = std::max<std::size_t>(table().rowCount() / sample, 1);
    const QFontMetrics metrics = m_view->fontMetrics();
    for (int i = 0; i < m_model->columnCount(); ++i) {
        QString longest;
        for (std::size_t row = 0; row < std::min(table().rowCount(), TableModel::mostRows);
             row += row < sample ? 1 : step)
            if (QString text = m_model->index(static_cast<int>(row), i).data().toString(); text.size() > longest.size())
                longest = std::move(text);
        const QString heading = m_model->headerData(i, Qt::Horizontal).toString();
        const int widest = std::max(metrics.size(0, heading).width(), metrics.horizontalAdvance(longest));
        if (!onlyWiden || m_view->columnWidth(i) < widest + metrics.horizontalAdvance("00"))
            m_view->setColumnWidth(i, std::min(widest + metrics.horizontalAdvance("000"), 400));
    }
}

} // namespace seedbed::ui
