#include "ui/pages/booklet/booklet_scene.h"

#include "compute/pipeline/pipeline.h"
#include "compute/stages/blocks/blocks_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/outside/outside_stage.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/truth_stage.h"

#include <unordered_map>

namespace seedbed::ui {
namespace {

std::vector<SeedPage> pagesOf(const Table& blocks, std::uint32_t seedCount) {
    const auto starts = blocks["start"].values<std::uint32_t>();
    const auto counts = blocks["count"].values<std::uint32_t>();
    std::vector<SeedPage> pages;
    for (std::uint32_t block = 0; block < counts.size() && counts[block] > 0; ++block)
        pages.push_back({block, starts[block], counts[block]});
    if (const std::uint32_t firstDynamic = blocks["first_dynamic"].integer(0); firstDynamic < seedCount)
        pages.push_back({std::nullopt, firstDynamic, seedCount - firstDynamic});
    return pages;
}

std::vector<SeedKind> kindsOfSeeds(const Column& isTrue) {
    const auto flags = isTrue.values<std::uint32_t>();
    std::vector<SeedKind> kinds(flags.size());
    std::ranges::transform(flags, isTrue.missingMarks(), kinds.begin(), [](bool flag, bool isMissing) {
        return isMissing ? SeedKind::Unknown : flag ? SeedKind::True : SeedKind::Fake;
    });
    return kinds;
}

std::vector<std::uint32_t> chooseSeeds(const BookletScene& scene, const BookletRequest& request) {
    SeedPage range{.count = static_cast<std::uint32_t>(scene.seeds.rowCount())};
    if (request.choice == SeedChoice::Page && !scene.pages.empty())
        range = scene.pages[std::min(request.page, scene.pages.size() - 1)];
    const bool anyKind = request.choice <= SeedChoice::Page || !scene.performance.hasTruth();
    const SeedKind wanted = request.choice == SeedChoice::True ? SeedKind::True : SeedKind::Fake;
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t seed = range.start; seed < range.start + range.count; ++seed)
        if (anyKind || scene.kinds[seed] == wanted)
            chosen.push_back(seed);
    return chosen;
}

void addSeedsToDisplay(Pipeline& pipeline, BookletScene& scene, Beam beam, const std::array<Colour, 3>& colours) {
    for (std::size_t i = 0; i < scene.display.views.size(); ++i) {
        const HitView& hits = scene.display.views[i];
        const SeedView view{hits.projection, hits.viewport, beam, colours, scene.drawn};
        scene.display.contents[i].images.push_back({toImage(drawSeeds(pipeline, view)), hits.viewport});
    }
    const bool judged = scene.performance.hasTruth();
    for (const SeedKind kind : seedKinds)
        if (std::ranges::any_of(scene.drawn, [&](std::uint32_t seed) { return scene.kinds[seed] == kind; }))
            for (PlotContent& content : scene.display.contents)
                content.keys.push_back({judged ? nameOf(kind) : "seeds", inkOf(kind, judged)});
}

/// The layers that take part. Triplets often use a small part of the detector, and would be lost in the whole.
std::optional<DisplayRegion> seedingRegion(const Study& study, const Dataset& data) {
    if (study[settings::bookletMethod] != Method::Triplets || hasOutsideSeeds(study))
        return std::nullopt;
    DisplayRegion region{{HUGE_VAL, -HUGE_VAL}, 0};
    for (std::size_t i = 0; i < data.layout.size(); ++i) {
        const bool barrel = data.layout[i].axis == Axis::Z;
        const Layer& z = barrel ? data.layout[i] : data.otherAxis[i];
        const Layer& r = barrel ? data.otherAxis[i] : data.layout[i];
        if (r.min < study[settings::rMax])
            region = {{std::min<double>(region.z.low, z.min), std::max<double>(region.z.high, z.max)},
                      std::max<double>(region.r, r.max)};
    }
    return region.r > 0 ? std::optional(region) : std::nullopt;
}

Performance performanceOf(Pipeline& pipeline, const Study& study) {
    return {pipeline.metrics(jobs::booklet), efficiencyCurves(pipeline.table(tables::particles), truthCuts(study))};
}

} // namespace

bool appliesToMethod(const SettingInfo& info, const Study& study) {
    if (info.stage != stages::seeding || &info == &settings::bookletMethod)
        return true;
    if (info.group == settings::confirm.group && &info != &settings::confirm && !study[settings::confirm])
        return false;
    return (info.group == settings::rowGap.group) == (study[settings::bookletMethod] == Method::Links);
}

QString nameOf(SeedKind kind) {
    return std::array{"unknown", "fake", "true"}.at(static_cast<std::size_t>(kind));
}

Ink inkOf(SeedKind kind, bool hasTruth) {
    return std::array{hasTruth ? Ink::Tertiary : Ink::Primary, Ink::Secondary, Ink::Primary}.at(
        static_cast<std::size_t>(kind));
}

std::size_t BookletScene::pageOf(std::uint32_t seed) const {
    return std::ranges::upper_bound(pages, seed, {}, &SeedPage::start) - pages.begin() - 1;
}

Table BookletScene::hitsOf(std::span<const std::uint32_t> chosen) const {
    if (chosen.empty())
        return hitTable.slice(0, 0);
    std::unordered_map<std::uint64_t, std::uint32_t> rowOfId;
    const Column& ids = hitTable["hit_id"];
    for (std::uint32_t row = 0; row < ids.size(); ++row)
        rowOfId.emplace(ids.integer(row), row);
    std::vector<std::uint32_t> wanted;
    for (const std::uint32_t seed : chosen)
        for (const char* hit : {"bottom", "middle", "top"})
            wanted.push_back(rowOfId.at(seeds[hit].integer(seed)));
    return hitTable.gather(wanted);
}

BookletScene computeBookletScene(Pipeline& pipeline, const PreviewInput& input, const BookletRequest& request) {
    const Dataset& data = *input.data;
    BookletScene scene{.performance = performanceOf(pipeline, input.study),
                       .seeds = pipeline.table(tables::seeds),
                       .hitTable = pipeline.table(tables::hits),
                       .rows = pipeline.table(tables::rows),
                       .rules = blockRules(input.study, data.layout.size())};
    if (Pipeline* nominal = nominalOf(pipeline))
        scene.nominal = performanceOf(*nominal, input.study);
    scene.outsideWarnings = outsideWarnings(pipeline, jobs::booklet.stages());
    scene.kinds = kindsOfSeeds(scene.seeds["is_true"]);
    scene.pages = pagesOf(pipeline.table(tables::blocks), scene.seeds.rowCount());
    scene.drawn = chooseSeeds(scene, request);
    scene.display = request.artist.draw(pipeline, input, {.region = seedingRegion(input.study, data)});
    addSeedsToDisplay(pipeline, scene, data.beam, request.colours);
    return scene;
}

} // namespace seedbed::ui
