#include "ui/kit/views/table_model.h"

#include "ui/kit/basics/plain_text.h"

#include <numeric>

namespace seedbed::ui {
namespace {

/// Sorting this many takes about a millisecond.
constexpr std::size_t rowsSortedAtOnce = 10'000;

std::vector<std::uint32_t> sortedRows(const Column& column, Qt::SortOrder order, const std::stop_token& stop) {
    std::vector<std::uint32_t> rows(column.size());
    std::iota(rows.begin(), rows.end(), 0);
    const auto missing =
        std::stable_partition(rows.begin(), rows.end(), [&](std::uint32_t row) { return !column.isMissing(row); });
    column.visit([&](const auto& values) {
        std::stable_sort(rows.begin(), missing, [&](std::uint32_t one, std::uint32_t other) {
            throwIfStopped(stop);
            return order == Qt::AscendingOrder ? values[one] < values[other] : values[other] < values[one];
        });
    });
    return rows;
}

} // namespace

void TableModel::setTable(Table table) {
    if (m_sortColumn >= 0 && (m_sortColumn >= std::ssize(table.columns()) ||
                              table.columns()[m_sortColumn].name != m_table.columns()[m_sortColumn].name))
        m_sortColumn = -1;
    beginResetModel();
    m_table = std::move(table);
    m_stored.reset();
    m_order.clear();
    endResetModel();
    sort(m_sortColumn, m_sortOrder);
}

void TableModel::setStored(std::shared_ptr<const StoredTable> stored) {
    m_sorter.cancel();
    beginResetModel();
    try {
        m_table = stored->read(0, std::min(stored->rowCount(), CsvRowIndex::rowsPerPage));
    } catch (const Error&) { // its cells will say so
        m_table = stored->read(0, 0);
    }
    m_stored = std::move(stored);
    m_pages.clear();
    m_order.clear();
    m_sortColumn = -1;
    endResetModel();
}

std::size_t TableModel::fullRowCount() const {
    return m_stored ? m_stored->rowCount() : m_table.rowCount();
}

QString TableModel::storedText(const QModelIndex& index) const try {
    const std::uint64_t first = index.row() - index.row() % CsvRowIndex::rowsPerPage;
    if (!m_pages.contains(first))
        m_pages.insert(first,
                       new Table(m_stored->read(first, std::min(CsvRowIndex::rowsPerPage, fullRowCount() - first))));
    return toQt(m_pages[first]->columns()[index.column()].column.toText(index.row() - first));
} catch (const Error& error) {
    return toQt(error.what());
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min(fullRowCount(), mostRows));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns().size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Column& column = m_table.columns()[index.column()].column;
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole)
        return {};
    return m_stored ? storedText(index) : toQt(column.toText(tableRow(index.row())));
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};

    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    return role == Qt::DisplayRole ? toQt(m_table.columns()[section].name) : QVariant();
}

void TableModel::sort(int column, Qt::SortOrder order) {
    m_sorter.cancel();
    m_sortColumn = column < columnCount() && !m_stored ? column : -1;
    m_sortOrder = order;
    if (m_sortColumn < 0) {
        setOrder({});
        return;
    }
    const Column& key = m_table.columns()[column].column;
    if (key.size() <= rowsSortedAtOnce) {
        setOrder(sortedRows(key, order, {}));
        return;
    }
    m_sorter.submit([this, key, order](const Progress& progress) -> Delivery {
        const auto rows = std::make_shared<std::vector<std::uint32_t>>(sortedRows(key, order, progress.stop));
        return [this, rows] { setOrder(std::move(*rows)); };
    });
}

void TableModel::setOrder(std::vector<std::uint32_t> order) {
    if (order.empty() && m_order.empty())
        return;
    beginResetModel();
    m_order = std::move(order);
    endResetModel();
}

} // namespace seedbed::ui
