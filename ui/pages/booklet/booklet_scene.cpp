#include "ui/pages/booklet/booklet_scene.h"

#include "compute/pipeline/pipeline.h"
#include "compute/stages/blocks/blocks_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/outside/outside_stage.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/fake_curves.h"
#include "compute/stages/truth/truth_stage.h"

#include <algorithm>
#include <cmath>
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
    const bool takesAnyKind = !request.kind || !scene.performance.hasTruth();
    const auto pt = scene.seeds["pt"].values<float>();
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t seed = 0; seed < pt.size(); ++seed)
        if ((takesAnyKind || scene.kinds[seed] == *request.kind) &&
            !(pt[seed] > 0 && pt[seed] < request.leastPt.value_or(0)))
            chosen.push_back(seed);
    return chosen;
}

/// The id of its middle hit decides for a seed, so that the same ones stay in the picture through edits.
std::vector<std::uint32_t> sampleOfSeeds(const Table& seeds, const std::vector<std::uint32_t>& chosen, double wanted) {
    const double share = wanted / static_cast<double>(chosen.size());
    if (share > 0.5)
        return chosen;
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15; // of 2^64; its multiples spread evenly
    const auto limit = static_cast<std::uint64_t>(std::ldexp(share, 64));
    const Column& middles = seeds["middle"];
    std::vector<std::uint32_t> sample;
    for (const std::uint32_t seed : chosen)
        if (middles.integer(seed) * goldenRatio < limit)
            sample.push_back(seed);
    return sample;
}

void addSeedsToDisplay(Pipeline& pipeline, BookletScene& scene, const BookletRequest& request) {
    constexpr double legibleSeeds = 400;
    const bool judged = scene.performance.hasTruth();
    const std::vector<std::uint32_t> chosen = chooseSeeds(scene, request);
    scene.chosenCount = chosen.size();
    std::array<Colour, seedKinds.size()> colours{};
    std::vector<ColourKey> keys;
    for (const SeedKind kind : seedKinds) {
        colours.at(static_cast<std::size_t>(kind)) = request.artist.inks()(inkOf(kind, judged)).rgb();
        if (std::ranges::any_of(chosen, [&](std::uint32_t seed) { return scene.kinds[seed] == kind; }))
            keys.push_back({judged ? nameOf(kind) : "seeds", inkOf(kind, judged)});
    }
    for (std::size_t i = 0; i < scene.drawnIn.size(); ++i) {
        if (!request.artist.draws(static_cast<Projection>(i)))
            continue;
        PlotContent& content = scene.display.contents[i];
        const Viewport port = scene.display.views[i].viewport;
        const auto area = [](const Viewport& some) { return (some.right - some.left) * (some.top - some.bottom); };
        const double zoom = std::fmax(std::sqrt(area(atHome(port, content)) / area(port)), 1.0);
        scene.drawnIn[i] = sampleOfSeeds(scene.seeds, chosen, legibleSeeds * zoom);
        const SeedView view{static_cast<Projection>(i), port, scene.display.input.data->beam, colours,
                            scene.drawnIn[i]};
        content.images.push_back({toImage(drawSeeds(pipeline, view)), port});
        content.keys.insert(content.keys.end(), keys.begin(), keys.end());
    }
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
    Performance performance{pipeline.metrics(jobs::booklet)};
    performance.curves = efficiencyCurves(pipeline.table(tables::particles), truthCuts(study));
    performance.seedFakes = fakeCurves(pipeline.table(tables::seeds));
    return performance;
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

    scene.display = request.artist.draw(pipeline, input, {.region = seedingRegion(input.study, data)});
    if (request.artist.draws(Projection::RZ) || request.artist.draws(Projection::XY))
        addSeedsToDisplay(pipeline, scene, request);
    return scene;
}

} // namespace seedbed::ui
