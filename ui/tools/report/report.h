// What a report says, before it has a page size.
#pragma once

#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot_content.h"

#include <variant>

namespace seedbed::ui {

struct Heading {
    QString text;
    QString note; ///< follows it, more quietly
};

struct Paragraph {
    QString text;
    Ink ink = Ink::Text;
};

/// Lines to be typed, in a fixed-width font.
struct Verbatim {
    QString text;
};

/// Plots side by side, or one above the other on a narrow page.
struct PlotRow {
    std::vector<TitledPlot> plots;
    double firstShare = 0.5; ///< of the width, if there are two
};

/// Small maps, stacked from the top in one image.
struct Gallery {
    QString title;
    QImage strip;
    QStringList names;
};

struct Listing {
    struct Head {
        QString text;
        bool numeric = false;
        bool fixedWidth = false;
        bool dispensable = false; ///< left out where the page is too narrow
    };

    std::vector<Head> heads;
    std::vector<QStringList> rows;
};

using ReportBlock = std::variant<Heading, Paragraph, Verbatim, std::vector<Headline>, PlotRow, Gallery, Listing>;

struct Report {
    QString title;
    QString subtitle;
    std::vector<ReportBlock> blocks;
    std::vector<std::string> warnings; ///< which the blocks give too
};

} // namespace seedbed::ui
