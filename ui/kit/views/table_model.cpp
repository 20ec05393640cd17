#include "ui/kit/views/table_model.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace seedbed::ui {
namespace {

/// Broken after the space or hyphen that is nearest its middle, unless it is short.
QString inTwoLines(const QString& text) {
    constexpr qsizetype longestLine = 12;
    qsizetype cut = 0;
    for (qsizetype end = 1; end < text.size(); ++end)
        if (QStringView(u" -_").contains(text[end - 1]) &&
            std::abs(2 * end - text.size()) < std::abs(2 * cut - text.size()))
            cut = end;
    return cut == 0 || text.size() <= longestLine ? text : text.left(cut).trimmed() + '\n' + text.mid(cut);
}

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

/// Five, or six of a double; and more where the values lie close together. A sample of the rows decides.
int telltaleDigits(const Column& column) {
    if (!isReal(column.type()))
        return 0;
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (std::size_t row = 0; row < column.size(); row += std::max<std::size_t>(column.size() / 32, 1)) {
        if (const double value = column.number(row); std::isfinite(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    const double crowding = high > low ? std::max(-low, high) / (high - low) : 1;
    return (column.type() == ColumnType::Real ? 5 : 6) + static_cast<int>(std::log10(std::max(crowding, 1.0)));
}

/// Rounding never reaches the units, and never lengthens a number. With no digits given, it is exact.
QString cellText(const Column& column, std::size_t row, int digits) {
    QString exact = toQt(column.toText(row));
    if (digits == 0 || column.isMissing(row) || !std::isnormal(column.number(row)))
        return exact;
    const double value = column.number(row);
    const int wholeDigits = static_cast<int>(std::log10(std::abs(value))) + 1;
    const QString rounded =
        QString::number(value, 'g', wholeDigits > doubleDigits ? digits : std::max(digits, wholeDigits));
    return rounded.size() < exact.size() ? rounded : exact;
}

} // namespace

void TableModel::setTable(Table table) {
    if (m_sortColumn >= 0 && (m_sortColumn >= std::ssize(table.columns()) ||
                              table.columns()[m_sortColumn].name != m_table.columns()[m_sortColumn].name))
        m_sortColumn = -1;
    beginResetModel();
    m_table = std::move(table);
    chooseDigits();
    m_stored.reset();
    m_order.clear();
    endResetModel();
    sort(m_sortColumn, m_sortOrder);
}

void TableModel::setColumn(const std::string& name, Column column) {
    m_table.set(name, std::move(column));
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void TableModel::setStored(std::shared_ptr<const StoredTable> stored) {
    m_sorter.cancel();
    beginResetModel();
    try {
        m_table = stored->read(0, std::min(stored->rowCount(), CsvRowIndex::rowsPerPage));
    } catch (const Error&) { // its cells will say so
        m_table = stored->read(0, 0);
    }
    chooseDigits();
    m_stored = std::move(stored);
    m_pages.clear();
    m_order.clear();
    m_sortColumn = -1;
    endResetModel();
}

std::size_t TableModel::fullRowCount() const {
    return m_stored ? m_stored->rowCount() : m_table.rowCount();
}

void TableModel::chooseDigits() {
    m_digits.clear();
    for (const auto& [name, column] : m_table.columns())
        m_digits.push_back(telltaleDigits(column));
}

QString TableModel::textOf(const QModelIndex& index, int digits) const try {
    if (!m_stored)
        return cellText(m_table.columns()[index.column()].column, tableRow(index.row()), digits);
    const std::uint64_t first = index.row() - index.row() % CsvRowIndex::rowsPerPage;
    if (!m_pages.contains(first))
        m_pages.insert(first,
                       new Table(m_stored->read(first, std::min(CsvRowIndex::rowsPerPage, fullRowCount() - first))));
    return cellText(m_pages[first]->columns()[index.column()].column, index.row() - first, digits);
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
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role == Qt::EditRole)
        return textOf(index, 0);
    if (role == Qt::ToolTipRole)
        return plainTip(textOf(index, 0));
    return role == Qt::DisplayRole ? textOf(index, m_digits[index.column()]) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};

    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    if (role != Qt::DisplayRole)
        return {};
    const QString name = toQt(m_table.columns()[section].name);
    return m_breaksHeadings ? inTwoLines(name) : name;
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
