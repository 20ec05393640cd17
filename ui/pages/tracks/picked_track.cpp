#include "ui/pages/tracks/picked_track.h"

#include "compute/base/core/text.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/plain_text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace seedbed::ui {
namespace {

/// "−0.123 ± 0.045", to the second digit of the error.
QString withError(double value, double sigma) {
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(sigma))), 0, 7);
    return QString("%1 ± %2").arg(value, 0, 'f', decimals).arg(sigma, 0, 'f', decimals).replace('-', u'−');
}

std::string fewDigits(double value) {
    return std::isfinite(value) ? QString::number(QString::number(value, 'g', 3).toDouble()).toStdString() : "";
}

std::string residualText(const Table& hits, std::size_t hit, const std::string& axis) {
    const double sigma = 1000 * hits["sigma_" + axis].number(hit);
    return sigma > 0 ? withError(1000 * hits["residual_" + axis].number(hit), sigma).toStdString() : "";
}

std::string windowText(const SearchedWindow& window) {
    return "±" + fewDigits(window.bounds.halfPhi * window.bounds.r) + " × ±" + fewDigits(window.bounds.halfAlong);
}

std::string particlesText(const LayerVisit& visit) {
    std::vector<std::string> ids(visit.particles.size());
    std::ranges::transform(visit.particles, ids.begin(), [](std::uint64_t id) { return std::to_string(id); });
    return ids.empty() && visit.isLabelled ? "noise" : joined(ids, " and ");
}

/// "5 of the 12 hits of particle 17, 1 hit of noise, 2 unlabelled hits". Only the ingredients have their totals told.
QString describeMixture(std::span<const LayerVisit> visits, std::span<const Ingredient> ingredients) {
    std::map<std::string, std::size_t> counts;
    std::size_t unlabelled = 0;
    for (const LayerVisit& visit : visits) {
        if (visit.isLabelled)
            ++counts[(visit.particles.empty() ? "" : "particle ") + particlesText(visit)];
        else if (visit.row)
            ++unlabelled;
    }
    std::vector<std::pair<std::string, std::size_t>> shares(counts.begin(), counts.end());
    std::ranges::stable_sort(shares, std::greater(), [](const auto& share) { return share.second; });
    QStringList parts;
    const auto nameOf = [](const Ingredient& one) { return "particle " + std::to_string(one.particleId); };
    for (const auto& [maker, count] : shares) {
        const auto whole = std::ranges::find(ingredients, maker, nameOf);
        const bool isPart = whole != ingredients.end() && whole->hitsOfParticle > count;
        parts << toQt((isPart ? std::to_string(count) + " of the " + counted(whole->hitsOfParticle, "hit")
                              : counted(count, "hit")) +
                      " of " + maker);
    }
    if (unlabelled > 0)
        parts << toQt(counted(unlabelled, "unlabelled hit"));
    return parts.join(", ");
}

} // namespace

PickedTrack::PickedTrack(Pipeline& pipeline, std::uint32_t picked)
    : track(picked),
      beam(pipeline.data().beam),
      row(pipeline.table(tables::tracks).slice(picked, 1)),
      visits(visitsOfTrack(pipeline, picked)),
      isJudged(hasTruth(pipeline.data())) {
    const Table all = pipeline.table(tables::trackHits);
    const auto owners = all["track"].values<std::uint32_t>();
    const auto own = std::ranges::equal_range(owners, picked);
    hits = all.slice(own.begin() - owners.begin(), own.size());
    if (isJudged && row["match"].toText(0) == "fake")
        for (const Mixture& mixture : mixturesOfFakes(pipeline))
            if (mixture.row == picked)
                ingredients = mixture.particles;
}

std::uint64_t PickedTrack::anchor() const {
    return hits["hit_id"].integer(hits.rowCount() / 2);
}

QString PickedTrack::title() const {
    const QString name = QString("Track %1").arg(track);
    return isJudged ? name + ", " + toQt(row["match"].toText(0)) + ": " + describeMixture(visits, ingredients) : name;
}

QString PickedTrack::words() const {
    const auto number = [this](const char* column) { return row[column].number(0); };
    const QString size =
        toQt(counted(row["hits"].integer(0), "hit") + " in " + counted(row["layers"].integer(0), "layer"));
    const Column* outsideId = row.find("input_track");
    const QString course = outsideId ? QString("track %1 of its file · %2").arg(toQt(outsideId->toText(0)), size)
                                     : QString("pass %1 · %2 · %3")
                                           .arg(number("found_in_pass"))
                                           .arg(size, toQt(counted(row["holes"].integer(0), "hole")));
    if (std::isnan(number("d0")))
        return "Its fit failed · " + course;
    QStringList parts;
    if (const double pt = number("pt"); std::isfinite(pt))
        parts << "pT " + withError(pt, pt * number("sigma_qop") / std::abs(number("qop"))) + " GeV"
              << (number("qop") > 0 ? "charge +" : "charge −");
    parts << QString("η %1 · φ %2").arg(number("eta"), 0, 'f', 2).arg(number("phi"), 0, 'f', 2).replace('-', u'−')
          << "d0 " + withError(number("d0"), number("sigma_d0")) + " mm"
          << "z0 " + withError(number("z0"), number("sigma_z0")) + " mm"
          << QString("χ²/ndf %1/%2").arg(number("chi2"), 0, 'f', 1).arg(number("ndf")) << course;
    return parts.join(" · ");
}

Table PickedTrack::listing() const {
    constexpr std::array kinds{"seed hit", "hit", "overlap", "hole", "no hit"};
    constexpr std::array heads{"found", "χ²",     "Δu [µm]", "Δv [µm]", "window [mm]",
                               "in it", "r [mm]", "z [mm]",  "hit_id",  "particle_id"};
    std::vector<std::uint32_t> layers;
    std::array<std::vector<std::string>, heads.size()> columns;
    std::size_t hit = 0;
    for (const LayerVisit& visit : visits) {
        const auto& [layer, kind, place, gridRow, window, particles, isLabelled] = visit;
        const std::string nearest = window && window->hits > 0 ? "nearest " + fewDigits(window->leastChi2) : "";
        const std::array<std::string, heads.size()> cells{
            kinds.at(static_cast<std::size_t>(kind)),
            gridRow ? fewDigits(hits["chi2"].number(hit)) : nearest,
            gridRow ? residualText(hits, hit, "u") : "",
            gridRow ? residualText(hits, hit, "v") : "",
            window ? windowText(*window) : "",
            window ? counted(window->hits, "hit") : "",
            std::to_string(std::lround(std::hypot(place.x - beam.x, place.y - beam.y))),
            std::to_string(std::lround(place.z)),
            gridRow ? hits["hit_id"].toText(hit) : "",
            particlesText(visit)};
        layers.push_back(layer);
        for (std::size_t i = 0; i < cells.size(); ++i)
            columns[i].push_back(cells[i]);
        hit += gridRow.has_value();
    }
    Table table{{"layer", layers}};
    for (std::size_t i = 0; i < heads.size() - (isJudged ? 0 : 1); ++i)
        table.set(heads[i], Column::text(columns[i]));
    return table;
}

PlotContent PickedTrack::pullsPlot() const {
    const auto count = static_cast<double>(visits.size());
    PlotContent content{.x = {"layer", Interval{-0.5, count - 0.5}},
                        .bands = {{.x = {-0.5, count}, .y = Interval{-1, 1}}},
                        .series = {{"u, around", SeriesStyle::Points}, {"v, along", SeriesStyle::Points, Ink::Good}}};
    double reach = 3;
    std::size_t hit = 0;
    for (const LayerVisit& visit : visits) {
        const auto middle = static_cast<double>(content.x.names.size());
        content.x.names.push_back(QString::number(visit.layer));
        for (std::size_t i = 0; visit.row && i < content.series.size(); ++i) {
            const std::string axis = i == 0 ? "u" : "v";
            const double pull = hits["residual_" + axis].number(hit) / hits["sigma_" + axis].number(hit);
            const QString hover =
                QString("Layer %1, %2: %3 µm").arg(visit.layer).arg(toQt(axis), toQt(residualText(hits, hit, axis)));
            content.series[i].data.push_back({{middle - 0.3, middle + 0.3}, pull, {}, hover});
            reach = std::max(reach, 1.15 * std::abs(pull));
        }
        hit += visit.row.has_value();
    }
    content.y = {"residual / σ", Interval{-reach, reach}};
    return content;
}

void addWindow(Overlay& overlay, const SearchedWindow& window, Beam beam) {
    constexpr int arcSteps = 8;
    const shared::SearchWindow& bounds = window.bounds;
    const auto corner = [&](int step, float side) {
        const float phi = bounds.phi + bounds.halfPhi * (2.0F * static_cast<float>(step) / arcSteps - 1);
        const float along = bounds.along + side * bounds.halfAlong;
        const float r = window.isOnDisc ? along : bounds.r;
        return Position{beam.x + r * std::cos(phi), beam.y + r * std::sin(phi), window.isOnDisc ? window.z : along};
    };
    for (int step = 0; step < arcSteps; ++step)
        for (const float side : {-1.0F, 1.0F})
            overlay.addSegment(corner(step, side), corner(step + 1, side));
    for (const int end : {0, arcSteps})
        overlay.addSegment(corner(end, -1), corner(end, 1));
}

std::vector<Overlay> PickedTrack::marks() const {
    Overlay windows(beam, Ink::Good, "windows", 2);
    Overlay taken(beam, Ink::Picked, "its hits", 1.5);
    Overlay holes(beam, Ink::Text, "holes", 1.5);
    for (const LayerVisit& visit : visits) {
        if (visit.window)
            addWindow(windows, *visit.window, beam);
        if (visit.kind != VisitKind::NoHit)
            (visit.row ? taken : holes).addRing({visit.place.x, visit.place.y, visit.place.z});
    }
    std::vector all{windows, taken, holes};
    std::erase_if(all, std::mem_fn(&Overlay::isEmpty));
    return all;
}

} // namespace seedbed::ui
