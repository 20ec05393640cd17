#pragma once

#include "compute/table/table.h"

#include <QWidget>

class QTableView;

namespace seedbed::ui {

class Caption;
class TableModel;

/// A titled table that scrolls millions of rows. Clicks on a heading sort up, sort down, and undo the sort.
class TableView : public QWidget {
    Q_OBJECT

public:
    explicit TableView(const QString& title = {});

    /// The number of rows follows the title.
    void setTitle(const QString& title);
    void addTool(QWidget* tool);
    void setTable(Table table);
    const Table& table() const;
    QTableView* view() const { return m_view; }

signals:
    /// The user moved to this row of table(), however it is sorted.
    void rowPicked(std::size_t row);

private:
    void fitColumns();
    void copySelection() const;

    Caption* m_caption;
    QTableView* m_view;
    TableModel* m_model;
};

} // namespace seedbed::ui
