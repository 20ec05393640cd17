#pragma once

#include "compute/base/table/table.h"

#include <QWidget>

#include <functional>

class QTableView;

namespace seedbed {
class StoredTable;
}

namespace seedbed::ui {

class Caption;
class TableModel;

/// Rows in the order shown. Any thread may read them, even after the view has moved on.
struct ShownRows {
    std::size_t count = 0;
    std::function<Table(std::size_t first, std::size_t count)> read; ///< may throw Error
};

/// A titled table that scrolls millions of rows. Clicks on a heading sort up, sort down, and undo the sort.
class TableView : public QWidget {
    Q_OBJECT

public:
    explicit TableView(const QString& title = {});

    /// The number of rows follows the title.
    void setTitle(const QString& title);
    void addTool(QWidget* tool);
    void setTable(Table table);
    /// It cannot be sorted.
    void setStored(std::shared_ptr<const StoredTable> stored);
    /// Of a stored table, only its first rows.
    const Table& table() const;
    QString title() const;
    /// Even those past TableModel::mostRows.
    ShownRows allRows() const;
    ShownRows selectedRows() const;
    QTableView* view() const { return m_view; }

signals:
    /// The user moved to this row of table(), however it is sorted.
    void rowPicked(std::size_t row);

private:
    void noteRows();
    void fitColumns(bool onlyWiden);

    Caption* m_caption;
    QTableView* m_view;
    TableModel* m_model;
};

} // namespace seedbed::ui
