#pragma once

#include "compute/base/table/table.h"
#include "compute/engine/run/stored_table.h"
#include "ui/kit/basics/worker.h"

#include <QAbstractTableModel>
#include <QCache>

namespace seedbed::ui {

/// Shows a Table without copying it. Long ones are sorted on a worker. A StoredTable is read a page at a time, and
/// keeps its own order. Reals are rounded for reading, and exact on hover.
class TableModel : public QAbstractTableModel {
public:
    /// Qt's views measure all their rows in an int of pixels.
    static constexpr std::size_t mostRows = 40'000'000;

    /// Stays sorted by a column of the same name in the same place.
    void setTable(Table table);
    /// New text for the same rows, which stay where they are.
    void setColumn(const std::string& name, Column column);
    void setStored(std::shared_ptr<const StoredTable> stored);
    /// Of a stored table, only its first rows.
    const Table& table() const { return m_table; }
    const std::shared_ptr<const StoredTable>& stored() const { return m_stored; }
    /// Even past mostRows.
    std::size_t fullRowCount() const;
    /// The table's rows in the model's order; empty for its own order.
    const std::vector<std::uint32_t>& order() const { return m_order; }
    /// The table's row that stands in this row of the model.
    std::size_t tableRow(int row) const { return m_order.empty() ? row : m_order[row]; }
    int sortColumn() const { return m_sortColumn; }
    /// From now on, a long heading takes two lines.
    void breakHeadings() { m_breaksHeadings = true; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    /// Stable, with missing values last. Column −1 gives the table's own order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void setOrder(std::vector<std::uint32_t> order);
    void chooseDigits();
    QString textOf(const QModelIndex& index, int digits) const;

    Table m_table;
    std::vector<int> m_digits; ///< of each column; 0 unless it has reals
    std::shared_ptr<const StoredTable> m_stored;
    mutable QCache<std::uint64_t, Table> m_pages{8};
    std::vector<std::uint32_t> m_order;
    bool m_breaksHeadings = false;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    Worker m_sorter;
};

} // namespace seedbed::ui
