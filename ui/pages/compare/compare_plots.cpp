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

/// A figure is found by its label: "Fake rate" for fake_rate, "→ Seeds" for seeds.
template <class Number>
void addChange(std::vector<Figure>& figures, const FigureChange<Number>& change, const std::string& was, Ink ink) {
    for (Figure& figure : figures) {
        if (figure.label.endsWith(toQt(change.key).replace('_', ' '), Qt::CaseInsensitive)) {
            figure.change = toQt(changeText(change.reference, change.current));
            figure.changeInk = ink;
            figure.help += "\nIn the reference: " + toQt(was) + ".";
        }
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

std::vector<Figure> withChanges(std::vector<Figure> figures, const Comparison* comparison) {
    if (!comparison)
        return figures;
    for (const FigureChange<Rate>& rate : comparison->rates) {
        const double rise = rate.current.value().value_or(NAN) - rate.reference.value().value_or(NAN);
        const double gain = rate.key.ends_with("_rate") ? -rise : rise; // fakes and duplicates should fall
        addChange(figures, rate, toText(rate.reference), gain > 0 ? Ink::Good : gain < 0 ? Ink::Bad : Ink::Muted);
    }
    for (const FigureChange<std::uint64_t>& count : comparison->counts)
        addChange(figures, count, withCommas(count.reference),
                  count.reference == count.current ? Ink::Muted : Ink::Text);
    return figures;
}

std::vector<Figure> withRangeChanges(std::vector<Figure> figures, const TruthFigures& reference,
                                     const TruthFigures& current) {
    const auto restate = [&](const QString& label, Rate rate, const std::optional<Interval>& before,
                             const std::optional<Interval>& after) {
        const std::string was = wideRangeText(before), now = wideRangeText(after);
        const auto figure = std::ranges::find(figures, label, &Figure::label);
        if (figure == figures.end() || (was.empty() && now.empty()))
            return;
        figure->change = was == now ? "no change" : "was " + toQt(was.empty() ? percentText(rate) : was);
        figure->changeInk = was == now ? Ink::Muted : Ink::Text;
    };
    restate("Efficiency", reference.efficiency(), reference.efficiencyRange(), current.efficiencyRange());
    restate("Fake rate", reference.fakeRate(), reference.fakeRateRange(), current.fakeRateRange());
    return figures;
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
