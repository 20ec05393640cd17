#include "ui/pages/compare/compare_plots.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/compare/ratio_plot.h"

namespace seedbed::ui {
namespace {

QString binWords(const ProfileBin& bin) {
    return QString("%1 to %2").arg(bin.low, 0, 'g', 3).arg(bin.high, 0, 'g', 3);
}

Series sideOf(const Profile& profile, ProfileKind kind, std::optional<Estimate> ProfileBin::* side, Series series) {
    const double scale = kind == ProfileKind::Share ? 100 : 1;
    for (const ProfileBin& bin : profile) {
        if (!(bin.*side))
            continue;
        const auto& [value, interval, particles] = *(bin.*side);
        const QString amount = QString::number(scale * value, 'f', 1) + (kind == ProfileKind::Share ? "% of" : " over");
        series.data.push_back(
            {{bin.low, bin.high},
             scale * value,
             Interval{scale * interval.low, scale * interval.high},
             QString("%1, %2: %3 %4").arg(series.name, binWords(bin), amount, toQt(counted(particles, "particle")))});
    }
    return series;
}

Ink inkOfChange(const MetricChange& change) {
    const double rise = change.current.value() - change.reference.value();
    if (rise == 0 || std::isnan(rise))
        return Ink::Muted;
    if (change.metric().better == Better::Neither)
        return Ink::Text;
    return (rise > 0) == (change.metric().better == Better::Higher) ? Ink::Good : Ink::Bad;
}

void addChange(Headline& headline, const MetricChange& change) {
    const Measurement& before = change.reference;
    headline.change = toQt(changeText(change));
    headline.changeInk = inkOfChange(change);
    headline.help += "\nIn the reference: " + toQt(toText(Measurement{before.metric, before.counts})) + ".";
    // A difference between two wide ranges means little.
    if (const std::string was = wideRangeText(before.range), now = wideRangeText(change.current.range);
        !was.empty() || !now.empty()) {
        headline.change = was == now ? "no change" : "was " + toQt(was.empty() ? briefText(before) : was);
        headline.changeInk = was == now ? Ink::Muted : Ink::Text;
    }
}

} // namespace

Series referenceSeries(const Profile& profile, ProfileKind kind) {
    return sideOf(profile, kind, &ProfileBin::reference, {"reference", SeriesStyle::Points, referenceInk});
}

Series currentSeries(const Profile& profile, ProfileKind kind) {
    return sideOf(profile, kind, &ProfileBin::current, {"current", SeriesStyle::Points, Ink::Primary});
}

std::optional<PlotContent> ratioPanel(const Profile& profile) {
    PlotContent content{.series = {{.style = SeriesStyle::Points}}};
    Interval range{1, 1};
    for (const ProfileBin& bin : profile) {
        if (!bin.reference || !bin.current || bin.reference->value == 0)
            continue;
        const double unit = bin.reference->value;
        const auto scaled = [unit](const Estimate& one) {
            return Interval{one.interval.low / unit, one.interval.high / unit};
        };
        const double ratio = bin.current->value / unit;
        content.bands.push_back({.x = {bin.low, bin.high}, .y = scaled(*bin.reference), .ink = referenceInk});
        content.series.front().data.push_back(
            {{bin.low, bin.high}, ratio, scaled(*bin.current), binWords(bin) + ": " + QString::number(ratio, 'f', 3)});
        range = {std::min(range.low, ratio), std::max(range.high, ratio)};
    }
    if (content.bands.empty())
        return std::nullopt;
    // The points set the range, since one sparse bin's interval would flatten all the others.
    const double margin = std::max(0.2 * (range.high - range.low), 0.06);
    content.y = {"ratio", Interval{range.low - margin, range.high + margin}};
    content.lines = {{.ink = referenceInk, .segments = {{profile.front().low, 1, profile.back().high, 1}}}};
    return content;
}

void presentAgainst(const Comparison* comparison, CurveAxis axis, PlotContent efficiency, RatioPlot& plot) {
    if (!comparison || efficiency.series.empty())
        return plot.setContent(std::move(efficiency));
    const Profile& profile = axis == CurveAxis::Pt ? comparison->efficiencyPt : comparison->efficiencyEta;
    if (QString& name = efficiency.series.front().name; name.isEmpty()) // a lone curve needed none
        name = "current";
    efficiency.series.insert(efficiency.series.begin(), referenceSeries(profile, ProfileKind::Share));
    plot.setContent(std::move(efficiency), ratioPanel(profile));
}

std::vector<Headline> withChanges(std::vector<Headline> headlines, const Comparison* comparison) {
    if (!comparison)
        return headlines;
    for (const MetricChange& change : comparison->metrics)
        if (const auto shown = std::ranges::find(headlines, change.metric().key, &Headline::metric);
            shown != headlines.end())
            addChange(*shown, change);
    return headlines;
}

void addReferenceRows(PlotContent& content, const Table& rows) {
    Series series{"reference", SeriesStyle::Steps, Ink::Text};
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        const auto middle = static_cast<double>(row);
        const std::uint64_t count = rows["count"].integer(row);
        series.data.push_back({{middle - 0.5, middle + 0.5},
                               static_cast<double>(count),
                               {},
                               QString("Reference, row %1: %2").arg(row).arg(toQt(counted(count, "seed")))});
    }
    if (!series.data.empty())
        content.series.push_back(std::move(series));
}

} // namespace seedbed::ui
