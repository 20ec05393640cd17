#pragma once

#include "compute/stages/blocks/blocks.h"
#include "compute/stages/seeding/seed_picture.h"
#include "ui/pages/common/efficiency_plot.h"
#include "ui/pages/common/event_display.h"

namespace seedbed::ui {

/// False for the settings of the method that the study does not use.
bool appliesToMethod(const SettingInfo& info, const Study& study);

inline constexpr std::array<SeedKind, 3> seedKinds{SeedKind::Unknown, SeedKind::Fake, SeedKind::True};

QString nameOf(SeedKind kind);
/// Without truth, all seeds take the plain ink.
Ink inkOf(SeedKind kind, bool hasTruth);

/// Which seeds the event display draws.
struct BookletRequest {
    EventDisplay::Artist artist;
    std::optional<SeedKind> kind;  ///< only these, if there is truth
    std::optional<double> leastPt; ///< a seed that has no pT passes
};

/// The seeds of one block, or those left for dynamic scheduling.
struct SeedPage {
    std::optional<std::uint32_t> block;
    std::uint32_t start = 0;
    std::uint32_t count = 0;
};

/// All that the Booklet page shows of one event.
struct BookletScene {
    Performance performance;
    std::optional<Performance> nominal; ///< while the detector is misaligned
    Table seeds;
    Table hitTable;
    std::vector<SeedKind> kinds; ///< of each seed
    Table rows;
    BlockRules rules{};
    std::vector<SeedPage> pages; ///< none is empty
    std::size_t chosenCount = 0; ///< of the seeds that were asked for
    /// By Projection: as many of those as stay legible. They are a fair sample, which grows as the view zooms in.
    std::array<std::vector<std::uint32_t>, 2> drawnIn;
    EventDisplay::Scene display;
    std::vector<std::string> outsideWarnings;

    std::size_t pageOf(std::uint32_t seed) const;
    /// Three rows of `hitTable` for each of these seeds.
    Table hitsOf(std::span<const std::uint32_t> chosen) const;
};

BookletScene computeBookletScene(Pipeline& pipeline, const PreviewInput& input, const BookletRequest& request);

} // namespace seedbed::ui
