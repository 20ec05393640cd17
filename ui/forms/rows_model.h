#pragma once

#include "compute/base/settings/setting.h"

#include <QAbstractTableModel>

#include <functional>
#include <set>

namespace seedbed::ui {

/// A cell that the rows of a setting can have.
struct CellKind {
    std::string name;
    QString label; ///< with its unit
    QString help;
};

/// What a page knows of a setting that is a table, beyond its type.
struct RowsGuide {
    QString noun = "row";
    QString plural = "rows";
    std::vector<CellKind> cells;
    /// Each row then stands upright, and only the cells that are in use get a line.
    bool hasManyCells = false;
    QString legend; ///< stands below the table
};

/// What stands in a table besides the text of its cells.
struct RowsRemarks {
    /// A figure for each row, such as its yield. It comes before the cells, and cannot be edited.
    struct Figure {
        QString label;
        QString help;
        QStringList values;

        bool operator==(const Figure&) const = default;
    };

    std::vector<Figure> figures;
    /// The value that takes effect, for a cell that is empty or a factor.
    std::function<QString(std::size_t row, const std::string& name)> effective;
};

/// The rows of a setting, with a column for each figure and then for each cell. It changes nothing itself.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    RowsModel(const SettingInfo& setting, RowsGuide guide);

    const RowsGuide& guide() const { return m_guide; }
    const SettingRows& rows() const { return m_rows; }
    void setRows(SettingRows rows);
    void setRemarks(RowsRemarks remarks);
    /// The cell's column, which is added if no row has the cell yet.
    int columnOf(const std::string& name);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Text needs no quotes and a list no brackets. Nothing empties the cell.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// The rows that the user wants in place of rows().
    void edited(const SettingRows& rows);

private:
    const CellKind* cellAt(int column) const;
    QVariant cellData(std::size_t row, const CellKind& cell, int role) const;
    std::vector<CellKind> columnsFor(const SettingRows& rows) const;
    void show(SettingRows rows, RowsRemarks remarks);

    const SettingInfo& m_setting;
    RowsGuide m_guide;
    SettingRows m_rows;
    RowsRemarks m_remarks;
    std::vector<CellKind> m_columns;
    std::set<std::string> m_asked; ///< the cells that have a column though no row may have them
};

} // namespace seedbed::ui
