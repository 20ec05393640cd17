// Where a report's pages go on sheets. It is all geometry, in mm from a sheet's top left corner.
#pragma once

#include <QRectF>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seedbed::ui {

enum class SheetLayout { Pages, Grid, Booklet, Fold };
/// In that order, as `--layout` takes them.
inline constexpr std::array<std::string_view, 4> sheetLayoutNames{"pages", "grid", "booklet", "fold"};

/// What the user asks for. A size is a paper's name, or WIDTHxHEIGHT.
struct Imposition {
    SheetLayout layout = SheetLayout::Pages;
    std::string paper = "A4";
    std::string pageSize = "auto"; ///< the largest that fits; for a grid, the largest of which four do
    std::optional<double> margin;  ///< without one, usualMargin()
    std::string pages;             ///< as "1,4,9-11"; empty for all
    bool twoSided = false;         ///< of a grid
    int panels = 3;                ///< on each side of a leaflet

    bool operator==(const Imposition&) const = default;
};

double usualMargin(SheetLayout layout);

/// What every side of every sheet has in common.
struct SheetPlan {
    QSizeF sheet;
    QSizeF page;
    double margin = 0;
    std::vector<QRectF> places; ///< row by row, from the left
    std::vector<double> folds;  ///< from the left edge
};

/// Throws InputError unless pages large enough to read fit inside the margins.
SheetPlan planSheets(const Imposition& imposition);

/// The pages that a list names, counted from 0. Throws InputError unless it names only pages that exist.
std::vector<std::size_t> listedPages(std::string_view list, std::size_t pageCount);
/// Throws InputError for a list that no report could satisfy.
void requirePageList(std::string_view list);

/// The page in each place of one side of a sheet; nothing for a blank.
using SheetSide = std::vector<std::optional<std::size_t>>;

/// The sides in the order of printing: with two sides, each front and then its back.
std::vector<SheetSide> impose(const Imposition& imposition, std::span<const std::size_t> pages);

bool printsBothSides(const Imposition& imposition);

} // namespace seedbed::ui
