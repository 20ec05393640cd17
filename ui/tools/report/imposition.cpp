#include "ui/tools/report/imposition.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"

#include <QRegularExpression>

#include <fmt/core.h>

#include <algorithm>

namespace seedbed::ui {
namespace {

/// Text on a smaller page would be under 6 points, or break at every word.
constexpr QSizeF smallestPage(60, 80);
/// PDF allows 200 inches.
constexpr double longestSide = 5000;
/// Rounding must not cost a page its place.
constexpr double slack = 1e-6;

constexpr auto namedPapers = std::to_array<std::pair<std::string_view, QSizeF>>({{"a3", {297, 420}},
                                                                                 {"a4", {210, 297}},
                                                                                 {"a5", {148, 210}},
                                                                                 {"a6", {105, 148}},
                                                                                 {"a7", {74, 105}},
                                                                                 {"letter", {215.9, 279.4}}});

std::string sizeText(QSizeF size) {
    return fmt::format("{:.5g} × {:.5g} mm", size.width(), size.height());
}

std::optional<QSizeF> namedSize(std::string_view text) {
    for (const auto& [name, size] : namedPapers)
        if (name == lowerCase(trimmed(text)))
            return size;
    return std::nullopt;
}

QSizeF parseSize(std::string_view text, std::string_view ofWhat) {
    if (const std::optional<QSizeF> named = namedSize(text))
        return *named;
    static const QRegularExpression form(R"(^\s*([\d.]+)\s*[xX×]\s*([\d.]+)\s*(mm)?\s*$)");
    const QRegularExpressionMatch match = form.match(toQt(text));
    const QSizeF size(match.captured(1).toDouble(), match.captured(2).toDouble());
    if (size.isEmpty() || std::max(size.width(), size.height()) > longestSide)
        throw InputError(fmt::format("The {} size cannot be '{}'", ofWhat, text),
                         fmt::format("Give A3 to A7, Letter, or mm up to {} as in 200x280", longestSide));
    return size;
}

int countFitting(double page, double room) {
    return static_cast<int>(std::max(0.0, room + slack) / page);
}

int panelsOf(const Imposition& imposition) {
    if (imposition.layout == SheetLayout::Fold && (imposition.panels < 2 || imposition.panels > 4))
        throw InputError(fmt::format("A leaflet cannot have {} panels a side", imposition.panels), "Give 2, 3 or 4");
    return imposition.layout == SheetLayout::Fold ? imposition.panels : 1 + (imposition.layout == SheetLayout::Booklet);
}

/// A size in mm is taken as it is given. A named paper is turned to suit the layout.
QSizeF sheetOf(const Imposition& imposition, std::optional<QSizeF> page, double margin) {
    const QSizeF upright = parseSize(imposition.paper, "paper's");
    if (!namedSize(imposition.paper))
        return upright;
    const auto capacity = [&](QSizeF sheet) {
        return countFitting(page->width(), sheet.width() - 2 * margin) *
               countFitting(page->height(), sheet.height() - 2 * margin);
    };
    const bool turned =
        panelsOf(imposition) > 1 || (page && capacity(upright.transposed()) > capacity(upright) &&
                                     (imposition.layout == SheetLayout::Grid || capacity(upright) == 0));
    return turned ? upright.transposed() : upright;
}

/// As many as fit, with equal gaps between them and around them.
void placeEvenly(SheetPlan& plan, QPointF corner, QSizeF room, bool onlyOne) {
    const int across = onlyOne ? 1 : countFitting(plan.page.width(), room.width());
    const int down = onlyOne ? 1 : countFitting(plan.page.height(), room.height());
    const QPointF gap((room.width() - across * plan.page.width()) / (across + 1),
                      (room.height() - down * plan.page.height()) / (down + 1));
    for (int row = 0; row < down; ++row)
        for (int column = 0; column < across; ++column)
            plan.places.emplace_back(corner + gap +
                                         QPointF(column * (plan.page.width() + gap.x()), //
                                                 row * (plan.page.height() + gap.y())),
                                     plan.page);
}

/// Page numbers, from 1. An open range has no `last`.
struct PageRun {
    std::size_t first = 1;
    std::optional<std::size_t> last;
};

std::vector<PageRun> parsePageRuns(std::string_view list) {
    if (trimmed(list).empty())
        return {PageRun()};
    static const QRegularExpression form(R"(^\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?\s*)?$)");
    std::vector<PageRun> runs;
    for (const QString& part : toQt(list).split(',')) {
        const QRegularExpressionMatch match = form.match(part);
        PageRun run{match.captured(1).toULong()};
        if (!match.hasCaptured(2) || match.hasCaptured(3))
            run.last = match.captured(match.hasCaptured(3) ? 3 : 1).toULong();
        if (run.first == 0 || run.last.value_or(run.first) < run.first)
            throw InputError(
                fmt::format("'{}' in the page list is no page or rising range", part.trimmed().toStdString()),
                "Count from 1, as in 1,4,9-11");
        runs.push_back(run);
    }
    return runs;
}

/// Which of `count` pages, in reading order, a place on a side takes. It may be past the last, for a blank.
std::size_t positionAt(const Imposition& imposition, const SheetPlan& plan, std::size_t side, std::size_t place,
                       std::size_t count) {
    const std::size_t places = plan.places.size();
    const bool back = side % 2 == 1;
    const std::size_t firstOfSheet = side / 2 * 2 * places;
    if (imposition.layout == SheetLayout::Booklet) // 8|1, 2|7, 6|3, 4|5
        return (place == 0) == back ? side : (count + 3) / 4 * 4 - 1 - side;
    if (imposition.layout == SheetLayout::Fold) // 5|6|1, 2|3|4
        return firstOfSheet + (back ? place + 1 : (places + 1 + place) % (2 * places));
    if (!printsBothSides(imposition))
        return side * places + place;
    const auto across = static_cast<std::size_t>(std::ranges::count(plan.places, plan.places[0].top(), &QRectF::top));
    const std::size_t mirrored = place - place % across + (across - 1 - place % across);
    return firstOfSheet + (back ? 2 * mirrored + 1 : 2 * place);
}

} // namespace

double usualMargin(SheetLayout layout) {
    return std::array{14, 8, 8, 5}.at(static_cast<std::size_t>(layout));
}

SheetPlan planSheets(const Imposition& imposition) {
    SheetPlan plan{.margin = imposition.margin.value_or(usualMargin(imposition.layout))};
    if (!(plan.margin >= 0 && plan.margin < longestSide))
        throw InputError(fmt::format("The margin cannot be {} mm", plan.margin), "Give a length from 0");
    std::optional<QSizeF> page;
    if (lowerCase(trimmed(imposition.pageSize)) != "auto")
        page = parseSize(imposition.pageSize, "page's");
    plan.sheet = sheetOf(imposition, page, plan.margin);

    // Panels are equal, or the sheet would not fold, so each has the margins to itself.
    const bool isGrid = imposition.layout == SheetLayout::Grid;
    const int panels = panelsOf(imposition);
    const double panelWidth = plan.sheet.width() / panels;
    const QSizeF room = QSizeF(panelWidth - 2 * plan.margin, plan.sheet.height() - 2 * plan.margin).expandedTo({0, 0});
    plan.page = page.value_or(isGrid ? room / 2 : room);
    if (plan.page.width() + slack < smallestPage.width() || plan.page.height() + slack < smallestPage.height())
        throw InputError(fmt::format("Pages of {} are too small to read", sizeText(plan.page)),
                         fmt::format("They need {}: use {}", sizeText(smallestPage),
                                     page ? "a larger page size" : "larger paper or a smaller margin"));
    if (plan.page.width() > room.width() + slack || plan.page.height() > room.height() + slack)
        throw InputError(
            fmt::format("Pages of {} do not fit the {} inside the margins", sizeText(plan.page), sizeText(room)),
            "Use larger paper, a smaller page or a smaller margin");
    for (int panel = 0; panel < panels; ++panel) {
        placeEvenly(plan, {panel * panelWidth + plan.margin, plan.margin}, room, !isGrid);
        if (panel > 0)
            plan.folds.push_back(panel * panelWidth);
    }
    return plan;
}

void requirePageList(std::string_view list) {
    parsePageRuns(list);
}

std::vector<std::size_t> listedPages(std::string_view list, std::size_t pageCount) {
    std::vector<std::size_t> pages;
    for (const auto& [first, last] : parsePageRuns(list)) {
        if (last.value_or(first) > pageCount)
            throw InputError(fmt::format("There is no page {}", last.value_or(first)),
                             fmt::format("At this size the report has {}", counted(pageCount, "page")));
        for (std::size_t number = first; number <= last.value_or(pageCount); ++number)
            pages.push_back(number - 1);
    }
    return pages;
}

bool printsBothSides(const Imposition& imposition) {
    return imposition.layout == SheetLayout::Grid ? imposition.twoSided : imposition.layout != SheetLayout::Pages;
}

std::vector<SheetSide> impose(const Imposition& imposition, std::span<const std::size_t> pages) {
    const SheetPlan plan = planSheets(imposition);
    const std::size_t sidesOfSheet = printsBothSides(imposition) ? 2 : 1;
    const std::size_t pagesOnSheet = sidesOfSheet * plan.places.size();
    std::vector<SheetSide> sides((pages.size() + pagesOnSheet - 1) / pagesOnSheet * sidesOfSheet);
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (std::size_t place = 0; place < plan.places.size(); ++place) {
            const std::size_t position = positionAt(imposition, plan, side, place, pages.size());
            sides[side].push_back(position < pages.size() ? std::optional(pages[position]) : std::nullopt);
        }
    }
    return sides;
}

} // namespace seedbed::ui
