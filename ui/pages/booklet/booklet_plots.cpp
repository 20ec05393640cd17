#include "ui/pages/booklet/booklet_plots.h"

#include "compute/base/core/text.h"
#include "compute/stages/misalign/misalignment.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/no_seeds.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"

#include <cmath>

namespace seedbed::ui {
namespace {

/// The steps from hits to seeds follow one another, each with its yield.
void addYield(Headline& headline, const Measurement& measured, std::uint64_t hits) {
    const double perHit = Rate{measured.count(), hits}.value().value_or(0);
    headline.label.prepend("→ ");
    headline.detail = (perHit < 100 ? QString::number(perHit, 'g', 3) : countText(std::llround(perHit))) + " per hit";
}

/// By SeedKind.
std::array<std::size_t, seedKinds.size()> kindsInRow(const BookletScene& scene, std::size_t row) {
    const auto own = std::span(scene.kinds).subspan(scene.rows["start"].integer(row), scene.rows["count"].integer(row));
    std::array<std::size_t, seedKinds.size()> counts{};
    std::ranges::transform(seedKinds, counts.begin(), [&](SeedKind kind) { return std::ranges::count(own, kind); });
    return counts;
}

/// Where a page's bar stands in blocksPlot().
Interval spanOf(const SeedPage& page, const BlockRules& rules) {
    const double low = page.block.value_or(rules.blockCount) - 0.5;
    return {low, low + std::max(1.0, static_cast<double>(page.count) / rules.blockSize)};
}

} // namespace

std::vector<Headline> bookletHeadlines(const BookletScene& scene, const Study& study) {
    const Metrics& metrics = scene.performance.metrics;
    const std::vector<const Metric*> steps = metricsOf({stages::seeding, stages::sorting});
    std::vector<Headline> headlines = headlinesOf(metrics, truthCuts(study, *scene.display.input.data));
    for (Headline& headline : headlines) {
        const Measurement measured = metrics[headline.metric];
        if (!measured.metric->isQuotient() && std::ranges::count(steps, measured.metric) > 0)
            addYield(headline, measured, metrics["hits"].count());
        if (scene.nominal && !headline.detail.isEmpty())
            addNominal(headline, scene.nominal->metrics);
    }
    return headlines;
}

PlotContent rowsPlot(const BookletScene& scene) {
    const bool judged = scene.performance.hasTruth();
    PlotContent content{.x = {.title = "row of the first hit", .whole = true}, .y = {.title = "seeds", .whole = true}};
    for (const SeedKind kind : seedKinds)
        content.series.push_back({.ink = inkOf(kind, judged)});
    for (std::size_t row = 0; row < scene.rows.rowCount(); ++row) {
        const std::size_t total = scene.rows["count"].integer(row);
        const std::array counts = kindsInRow(scene, row);
        QString hover = QString("Row %1: %2").arg(row).arg(toQt(counted(total, "seed")));
        for (std::size_t kind = 0; judged && kind < counts.size(); ++kind) {
            if (counts[kind] == 0)
                continue;
            content.series[kind].name = nameOf(seedKinds[kind]);
            hover += ", " + countText(counts[kind]) + " " + content.series[kind].name;
        }
        // Each kind's bar stands in front of the last, and so hides the part that is not the last's own.
        const auto middle = static_cast<double>(row);
        for (std::size_t kind = 0, height = total; kind < counts.size(); height -= counts[kind++])
            content.series[kind].data.push_back(
                {{middle - 0.5, middle + 0.5}, counts[kind] > 0 ? static_cast<double>(height) : 0, {}, hover});
    }
    if (scene.pages.empty())
        content.message = "No seeds.";
    return content;
}

Histogram seedsByRow(const BookletScene& scene) {
    const auto rowCount = static_cast<std::uint32_t>(scene.rows.rowCount());
    HistogramAxis::Words kinds;
    for (const SeedKind kind : seedKinds)
        kinds.push_back(nameOf(kind).toStdString());
    Histogram histogram{
        "seeds", {{"row", "row of the first hit", EvenBins{rowCount, -0.5, rowCount - 0.5}}, {"kind", "kind", kinds}}};
    for (std::size_t row = 0; row < rowCount; ++row)
        for (const std::size_t count : kindsInRow(scene, row))
            histogram.values.push_back(static_cast<double>(count));
    return histogram;
}

PlotContent blocksPlot(const BookletScene& scene, std::size_t openPage) {
    const double size = scene.rules.blockSize;
    PlotContent content{.x = {"block", Interval{-0.5, scene.rules.blockCount - 0.5}, false, true},
                        .y = {"seeds", Interval{0, 1.1 * size}, false, true},
                        .bands = {{"capacity", {-0.5, scene.rules.blockCount - 0.5}, Interval{0, size}}}};
    Series dealt{"in a block"};
    Series left{.name = "scheduled dynamically", .ink = Ink::Tertiary};
    for (const SeedPage& page : scene.pages) {
        const Interval span = spanOf(page, scene.rules);
        const QString room = page.block ? " of " + countText(scene.rules.blockSize) : "";
        (page.block ? dealt : left)
            .data.push_back({span,
                             std::min<double>(page.count, size),
                             {},
                             describePage(page) + " (" + countText(page.count) + room + ")"});
        content.x.range->high = std::max(content.x.range->high, span.high);
    }
    content.series.push_back(std::move(dealt));
    if (!left.data.empty())
        content.series.push_back(std::move(left));
    if (openPage < scene.pages.size())
        content.bands.push_back({.x = spanOf(scene.pages[openPage], scene.rules),
                                 .y = Interval{0, size},
                                 .ink = Ink::Picked,
                                 .outlined = true});
    return content;
}

Table listing(const BookletScene& scene, const SeedPage& page) {
    const Table seeds = scene.seeds.slice(page.start, page.count);
    const bool judged = scene.performance.hasTruth();
    const bool fitted = scene.display.input.study[settings::bookletMethod] == Method::Triplets;
    const bool bends = fieldOf(scene.display.input.study) != 0;
    Table table;
    for (const auto& [name, applies] : {std::pair("row", true),
                                        {"bottom", true},
                                        {"middle", true},
                                        {"top", true},
                                        {"is_true", judged},
                                        {"length", !fitted},
                                        {"pt", fitted && bends},
                                        {"charge", bends},
                                        {"eta", true},
                                        {"phi", true},
                                        {"d0", true},
                                        {"z0", true},
                                        {"weight", fitted},
                                        {"particle_id", judged}})
        if (applies)
            table.set(headingOf(name), seeds[name]);
    return table;
}

QString describeTargets(const BookletScene& scene) {
    const PreviewInput& input = scene.display.input;
    if (!scene.performance.hasTruth())
        return "The input has no truth, so there are no rates.";
    return "Targets: " + toQt(toText(truthCuts(input.study, *input.data))) + "." +
           describeUnknown(scene.performance.metrics);
}

QString describeUnknown(const Metrics& metrics) {
    const std::uint64_t unknown = metrics["unknown_seeds"].count();
    if (unknown == 0)
        return {};
    const QString seeds = toQt(counted(unknown, "seed")) + " with an unlabelled hit";
    if (wideRangeText(metrics["efficiency"].range).empty() && wideRangeText(metrics["fake_rate"].range).empty())
        return " Not in the rates: " + seeds + ".";
    return " The ranges count " + seeds + " both ways, and the plots show the lower bound.";
}

QStringList cautionsAbout(const BookletScene& scene) {
    const PreviewInput& input = scene.display.input;
    QStringList cautions;
    if (const auto warning = exactPositionsWarning(input.study, *input.data))
        cautions << "⚠ " + toQt(*warning);
    if (scene.performance.metrics["hits"].count() > 0 && scene.pages.empty())
        cautions << "⚠ " + toQt(whyNoSeeds(scene.performance.metrics, input.study));
    for (const std::string& warning : scene.outsideWarnings)
        cautions << "⚠ " + toQt(warning);
    return cautions;
}

QString describeDrawn(const BookletScene& scene, Projection projection) {
    const std::size_t drawn = scene.drawnIn.at(static_cast<std::size_t>(projection)).size();
    const std::string chosen = counted(scene.chosenCount, "seed");
    return toQt(drawn < scene.chosenCount ? withCommas(drawn) + " of " + chosen + ", at random" : chosen);
}

QString describeSeed(const BookletScene& scene, std::uint32_t seed) {
    const auto text = [&](const char* column) { return toQt(scene.seeds[column].toText(seed)); };
    QStringList parts{"Seed " + countText(seed)};
    if (scene.performance.hasTruth())
        parts.front() += ", " + nameOf(scene.kinds[seed]) +
                         (scene.kinds[seed] == SeedKind::True ? ": particle " + text("particle_id") : "");
    for (const std::string_view column : {"pt", "eta", "phi", "d0", "z0"})
        if (const double value = scene.seeds[column].number(seed);
            std::isfinite(value) && (value > 0 || column != "pt"))
            parts << (symbolOf(column) + " " + QString::number(value, 'f', 2).replace('-', u'−') + " " + unitOf(column))
                         .trimmed();
    parts << QString("hits %1, %2, %3").arg(text("bottom"), text("middle"), text("top"));
    return parts.join(" · ");
}

QString describePage(const SeedPage& page) {
    return (page.block ? QString("Block %1").arg(*page.block) : "Left for dynamic scheduling") + ": seeds " +
           countText(page.start) + " to " + countText(page.start + page.count - 1);
}

QString describeSchedule(const BookletScene& scene) {
    const std::uint64_t left = scene.pages.empty() || scene.pages.back().block ? 0 : scene.pages.back().count;
    const Rate full{scene.seeds.rowCount() - left, std::uint64_t{scene.rules.blockCount} * scene.rules.blockSize};
    return toQt(percentText(full) + " full; " + withCommas(left) + " scheduled dynamically");
}

} // namespace seedbed::ui
