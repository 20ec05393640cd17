#pragma once

#include "compute/base/table/table.h"
#include "compute/engine/run/stored_table.h"
#include "ui/kit/views/caption.h"
#include "ui/kit/views/table_model.h"

#include <QTableView>
#include <QWidget>

#include <functional>

namespace seedbed::ui {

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
    void addTool(QWidget* tool) { m_caption->addTool(tool); }
    /// For columns that are named by the user, and have short cells.
    void breakHeadings() { m_model->breakHeadings(); }
    /// It follows the number of rows, if there are any: "double-click to draw".
    void setHint(const QString& hint) { m_hint = hint; }
    void setTable(Table table);
    /// New text for the same rows. The order, the selection and the scrolling stay.
    void setColumn(const std::string& name, Column column);
    /// It cannot be sorted.
    void setStored(std::shared_ptr<const StoredTable> stored);
    /// Of a stored table, only its first rows.
    const Table& table() const { return m_model->table(); }
    QString title() const { return m_view->accessibleName(); }
    /// Even those past TableModel::mostRows.
    ShownRows allRows() const;
    ShownRows selectedRows() const;
    /// The first row of table() with this value, or none. It emits no signal.
    void selectWhere(std::string_view column, std::uint64_t value);
    QTableView* view() const { return m_view; }

signals:
    /// The user selected this row of table(), however it is sorted.
    void rowPicked(std::size_t row);
    /// The same for a double click or Enter.
    void rowActivated(std::size_t row);

private:
    void noteRows();
    void fitColumns(bool onlyWiden);

    Caption* m_caption;
    QString m_hint;
    QTableView* m_view = new QTableView;
    TableModel* m_model = new TableModel;
};

} // namespace seedbed::ui
