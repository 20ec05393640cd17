#include "ui/forms/rows_model.h"

#include "compute/base/settings/value_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"

#include <QGuiApplication>
#include <QPalette>

#include <algorithm>
#include <set>

namespace seedbed::ui {
namespace {

/// As the user would type it.
QString typedCell(const std::string& toml) {
    const bool isWrapped = toml.starts_with('"') || toml.starts_with('[');
    return toQt(isWrapped ? toml.substr(1, toml.size() - 2) : toml);
}

/// What is no TOML value is taken for text, and validation then says whether that will do.
std::string cellFromTyped(const SettingInfo& setting, const std::string& typed) {
    for (const std::string& toml : {typed, "[" + typed + "]"}) {
        try {
            const auto rows = std::get<SettingRows>(parseValue(setting.key, "[{ cell = " + toml + " }]"));
            return rows.at(0).at("cell");
        } catch (const InputError&) {
            continue;
        }
    }
    return toToml(typed);
}

} // namespace

RowsModel::RowsModel(const SettingInfo& setting, RowsGuide guide) : m_setting(setting), m_guide(std::move(guide)) {
    m_columns = columnsFor({});
}

std::vector<CellKind> RowsModel::columnsFor(const SettingRows& rows) const {
    std::set<std::string> used = m_asked;
    for (const SettingRow& row : rows)
        for (const auto& [name, cell] : row)
            used.insert(name);
    std::vector<CellKind> columns;
    for (const CellKind& cell : m_guide.cells)
        if (used.erase(cell.name) > 0 || !m_guide.hasManyCells)
            columns.push_back(cell);
    for (const std::string& unknown : used)
        columns.push_back({unknown, toQt(unknown)});
    return columns;
}

/// A table that keeps its shape also keeps the user's place in it, and any cell that is being typed in.
void RowsModel::show(SettingRows rows, RowsRemarks remarks) {
    std::vector<CellKind> columns = columnsFor(rows);
    const bool keepsShape = rows.size() == m_rows.size() && remarks.figures.size() == m_remarks.figures.size() &&
                            std::ranges::equal(columns, m_columns, {}, &CellKind::name, &CellKind::name);
    if (!keepsShape)
        beginResetModel();
    m_rows = std::move(rows);
    m_remarks = std::move(remarks);
    m_columns = std::move(columns);
    if (!keepsShape)
        endResetModel();
    else if (rowCount() > 0 && columnCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void RowsModel::setRows(SettingRows rows) {
    show(std::move(rows), m_remarks);
}

void RowsModel::setRemarks(RowsRemarks remarks) {
    show(m_rows, std::move(remarks));
}

int RowsModel::columnOf(const std::string& name) {
    m_asked.insert(name);
    show(m_rows, m_remarks);
    const auto place = std::ranges::find(m_columns, name, &CellKind::name) - m_columns.begin();
    return static_cast<int>(std::ssize(m_remarks.figures) + place);
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_remarks.figures.size() + m_columns.size());
}

/// Null for a figure.
const CellKind* RowsModel::cellAt(int column) const {
    return column < std::ssize(m_remarks.figures) ? nullptr : &m_columns.at(column - m_remarks.figures.size());
}

Qt::ItemFlags RowsModel::flags(const QModelIndex& index) const {
    const bool isCell = index.isValid() && cellAt(index.column());
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, isCell);
}

QVariant RowsModel::cellData(std::size_t row, const CellKind& cell, int role) const {
    const auto given = m_rows[row].find(cell.name);
    QString typed = given == m_rows[row].end() ? QString() : typedCell(given->second);
    if (role == Qt::EditRole)
        return typed;
    if (role == Qt::ForegroundRole && typed.isEmpty())
        return QGuiApplication::palette().placeholderText();
    if (role == Qt::ToolTipRole)
        return plainTip(cell.help);
    if (role != Qt::DisplayRole)
        return {};
    const QString effective = m_remarks.effective ? m_remarks.effective(row, cell.name) : QString();
    if (typed.isEmpty() || effective.isEmpty())
        return typed + effective;
    return typed.startsWith('x') || typed.startsWith(u'×') ? effective + " (×" + typed.mid(1) + ")" : typed;
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::Alignment(Qt::AlignCenter));
    if (const CellKind* cell = cellAt(index.column()))
        return cellData(index.row(), *cell, role);
    if (role == Qt::BackgroundRole)
        return QGuiApplication::palette().window();
    if (role == Qt::ForegroundRole)
        return colourOf(Ink::Primary);
    return role == Qt::DisplayRole ? m_remarks.figures.at(index.column()).values.value(index.row()) : QVariant();
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole ? capitalised(m_guide.noun.toStdString()) + QString(" %1").arg(section + 1)
                                       : QVariant();
    if (section >= columnCount())
        return {};
    const CellKind* cell = cellAt(section);
    if (role == Qt::ToolTipRole)
        return plainTip(cell ? toQt(cell->name) + ": " + cell->help : m_remarks.figures[section].help);
    return role == Qt::DisplayRole ? (cell ? cell->label : m_remarks.figures[section].label) : QVariant();
}

bool RowsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const CellKind* cell = index.isValid() ? cellAt(index.column()) : nullptr;
    if (!cell || role != Qt::EditRole)
        return false;
    // Its column stays, even if this was the last row to have the cell.
    m_asked.insert(cell->name);
    SettingRows rows = m_rows;
    if (const std::string typed = value.toString().trimmed().toStdString(); typed.empty())
        rows.edit()[index.row()].erase(cell->name);
    else
        rows.edit()[index.row()][cell->name] = cellFromTyped(m_setting, typed);
    emit edited(rows);
    return true;
}

} // namespace seedbed::ui
