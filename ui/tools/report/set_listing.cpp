#include "ui/tools/report/page_flow.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace seedbed::ui {
namespace {

constexpr double columnGap = 12;
constexpr double rowPadding = 1.5;

struct SetColumn {
    std::size_t index = 0;
    double width = 0;
};

TextStyle cellStyle(const Listing::Head& head, bool isHead) {
    return {.pixels = 10, .bold = isHead, .fixedWidth = head.fixedWidth && !isHead};
}

double widthOfAll(const std::vector<SetColumn>& columns, double widest = HUGE_VAL) {
    return std::accumulate(columns.begin(), columns.end(), 0.0, [&](double sum, const SetColumn& column) {
        return sum + std::min(column.width, widest) + columnGap;
    });
}

/// Where the page is too narrow, columns that can be spared go first, and then the widest wrap.
std::vector<SetColumn> fitColumns(const Listing& listing, double room) {
    std::vector<SetColumn> columns;
    for (std::size_t i = 0; i < listing.heads.size(); ++i) {
        double width = widthOf(listing.heads[i].text, cellStyle(listing.heads[i], true));
        for (const QStringList& row : listing.rows)
            width = std::max(width, widthOf(row[i], cellStyle(listing.heads[i], false)));
        columns.push_back({i, std::min(width + 1, room)});
    }
    if (widthOfAll(columns) > room)
        std::erase_if(columns, [&](const SetColumn& column) { return listing.heads[column.index].dispensable; });
    double widest = room;
    while (widest > 1 && widthOfAll(columns, widest) > room)
        widest -= 1;
    // Some of the room to spare sets the columns further apart.
    const double spare = std::clamp((room - widthOfAll(columns)) / static_cast<double>(columns.size()), 0.0, 60.0);
    for (SetColumn& column : columns)
        column.width = std::min(column.width, widest) + spare;
    return columns;
}

class ListingSetter {
public:
    ListingSetter(PageFlow& flow, const Listing& listing)
        : m_flow(flow), m_listing(listing), m_columns(fitColumns(listing, flow.width())) {}

    void set() {
        m_flow.need(4 * m_lineHeight);
        setHeads();
        for (bool shaded = false; const QStringList& row : m_listing.rows) {
            const std::vector<QStringList> cells = wrapCells(row, false);
            if (m_flow.need(std::min<double>(linesOf(cells), 4) * m_lineHeight))
                setHeads();
            setRow(cells, false, std::exchange(shaded, !shaded));
        }
    }

private:
    static qsizetype linesOf(const std::vector<QStringList>& cells) {
        return std::ranges::max_element(cells, {}, &QStringList::size)->size();
    }

    std::vector<QStringList> wrapCells(const QStringList& row, bool isHead) const {
        std::vector<QStringList> cells;
        cells.reserve(m_columns.size());
        for (const auto& [index, width] : m_columns)
            cells.push_back(wrapped(row[index], cellStyle(m_listing.heads[index], isHead), width));
        return cells;
    }

    void setHeads() {
        QStringList texts;
        for (const Listing::Head& head : m_listing.heads)
            texts.push_back(head.text);
        setRow(wrapCells(texts, true), true, false);
        m_flow.shade({0, 0, widthOfAll(m_columns), 0.7}, 1);
        m_flow.advance(1);
    }

    void setRow(const std::vector<QStringList>& cells, bool isHead, bool shaded) {
        for (qsizetype line = 0; line < linesOf(cells); ++line) {
            m_flow.need(m_lineHeight);
            if (shaded)
                m_flow.shade({0, 0, widthOfAll(m_columns), m_lineHeight}, 0.07F);
            double left = columnGap / 2;
            for (std::size_t i = 0; i < cells.size(); left += m_columns[i++].width + columnGap) {
                const Listing::Head& head = m_listing.heads[m_columns[i].index];
                const QString text = cells[i].value(line).trimmed();
                const double indent = head.numeric ? m_columns[i].width - widthOf(text, cellStyle(head, isHead)) : 0;
                m_flow.write({left + indent, rowPadding}, text, cellStyle(head, isHead));
            }
            m_flow.advance(m_lineHeight);
        }
    }

    PageFlow& m_flow;
    const Listing& m_listing;
    std::vector<SetColumn> m_columns;
    double m_lineHeight = lineHeightOf(cellStyle({}, false)) + rowPadding;
};

} // namespace

void setBlock(PageFlow& flow, const Listing& listing) {
    ListingSetter(flow, listing).set();
}

} // namespace seedbed::ui
