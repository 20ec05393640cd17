#include "compute/io/survey.h"

#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed {
namespace {

constexpr std::size_t mostLayers = 1 << 16;
constexpr std::uint64_t hitsThatShowAnAxis = 10;

struct Extent {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();

    void include(const Extent& other) {
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
};

struct Spread {
    Extent r;
    Extent z;
    std::uint64_t hits = 0;

    const Extent& along(Axis axis) const { return axis == Axis::R ? r : z; }
    void include(const Spread& other) {
        r.include(other.r);
        z.include(other.z);
        hits += other.hits;
    }
};
using Spreads = std::map<LayerKey, Spread>;

/// Consecutive hits of one layer. Most files are sorted by layer, and so have few.
struct LayerRun {
    LayerKey key;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

struct EventSurvey {
    Spreads spreads;
    std::vector<LayerRun> runs;
    std::vector<std::uint32_t> leftOut;
};

std::vector<std::uint64_t> idsOrZeros(const Table& hits, std::string_view name) {
    if (const Column* column = hits.find(name))
        return column->visit([](const auto& ids) { return std::vector<std::uint64_t>(ids.begin(), ids.end()); });
    return std::vector<std::uint64_t>(hits.rowCount());
}

EventSurvey surveyEvent(const Table& hits, Beam beam) {
    const auto x = hits["x"].values<float>(), y = hits["y"].values<float>(), z = hits["z"].values<float>();
    const auto volumes = idsOrZeros(hits, "volume_id"), layers = idsOrZeros(hits, "layer_id");
    EventSurvey survey;
    Spread* spread = nullptr;
    for (std::uint32_t row = 0; row < x.size(); ++row) {
        const float r = shared::radiusOf(x[row] - beam.x, y[row] - beam.y);
        if (!std::isfinite(r) || !std::isfinite(z[row])) {
            survey.leftOut.push_back(row);
            spread = nullptr;
            continue;
        }
        if (const LayerKey key{volumes[row], layers[row]}; !spread || key != survey.runs.back().key) {
            survey.runs.push_back({key, row, row});
            spread = &survey.spreads[key];
        }
        ++survey.runs.back().end;
        spread->include({{r, r}, {z[row], z[row]}, 1});
    }
    return survey;
}

std::string nameOf(const LayerKey& key) {
    return fmt::format("volume {}, layer {}", key.volumeId, key.layerId);
}

Layer layerAlong(Axis axis, const LayerKey& key, const Spread& spread) {
    Extent extent = spread.hits == 0 ? Extent{0, 0} : spread.along(axis);
    if (extent.min == extent.max) {
        constexpr float largest = std::numeric_limits<float>::max();
        extent = {std::min(extent.min - 1, std::nextafter(extent.min, -largest)),
                  std::max(extent.max + 1, std::nextafter(extent.max, largest))};
    }
    return {key.volumeId, key.layerId, axis, extent.min, extent.max};
}

Layout surveyedLayout(const Spreads& spreads, const LayerHints& hints, std::vector<std::string>& warnings) {
    Layout layout;
    std::vector<LayerKey> unsure;
    for (const auto& [key, spread] : spreads) {
        Axis axis = spread.r.max - spread.r.min > spread.z.max - spread.z.min ? Axis::R : Axis::Z;
        if (hints.declared.contains(key))
            axis = hints.declared.at(key);
        else if (spread.hits < hitsThatShowAnAxis && hints.fromGeometry.contains(key))
            axis = hints.fromGeometry.at(key);
        else if (spread.hits < hitsThatShowAnAxis)
            unsure.push_back(key);
        layout.push_back(layerAlong(axis, key, spread));
    }
    if (!unsure.empty())
        warnings.push_back(fmt::format("The axis of {} is a guess from under {} hits (the first is {}). Give a "
                                       "geometry in input.detector, or set grid.axis.",
                                       counted(unsure.size(), "layer"), hitsThatShowAnAxis, nameOf(unsure.front())));
    return layout;
}

void checkStoredLayout(const Layout& layout, Spreads spreads, std::vector<std::string>& warnings) {
    std::vector<LayerKey> exceeded;
    for (const Layer& layer : layout) {
        const auto found = spreads.extract({layer.volumeId, layer.layerId});
        if (found &&
            (found.mapped().along(layer.axis).min < layer.min || found.mapped().along(layer.axis).max > layer.max))
            exceeded.push_back(found.key());
    }
    for (const auto& [key, spread] : spreads)
        if (spread.hits > 0)
            throw InputError(
                fmt::format("input.layout lacks {}, which has {}", nameOf(key), counted(spread.hits, "hit")),
                "Add that layer, or remove input.layout to survey the input");
    if (!exceeded.empty())
        warnings.push_back(fmt::format("Hits lie past the extent that input.layout gives in {} (the first is {}). "
                                       "They go to the edge bins.",
                                       counted(exceeded.size(), "layer"), nameOf(exceeded.front())));
}

void warnOfLeftOut(const std::vector<RawEvent>& events, const std::vector<EventSurvey>& surveys,
                   std::vector<std::string>& warnings) {
    std::uint64_t count = 0;
    std::string first;
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (count == 0 && !surveys[i].leftOut.empty())
            first = toText(events[i].placeOf(surveys[i].leftOut.front()));
        count += surveys[i].leftOut.size();
    }
    if (count > 0)
        warnings.push_back(fmt::format("Left out {} whose position is missing or not finite; the first is at {}.",
                                       counted(count, "hit"), first));
}

Event groupByLayer(const RawEvent& raw, const std::vector<LayerRun>& runs, const Layout& layout) {
    const auto numberOf = [&](const LayerRun& run) {
        const auto keyOf = [](const Layer& layer) { return LayerKey{layer.volumeId, layer.layerId}; };
        return std::ranges::lower_bound(layout, run.key, {}, keyOf) - layout.begin();
    };
    Event event{.number = raw.number, .layerStarts = std::vector<std::uint32_t>(layout.size() + 1)};
    for (const LayerRun& run : runs)
        event.layerStarts[numberOf(run) + 1] += run.end - run.first;
    std::partial_sum(event.layerStarts.begin(), event.layerStarts.end(), event.layerStarts.begin());
    std::vector<std::uint32_t> rows(event.layerStarts.back());
    std::vector<std::uint32_t> cursors = event.layerStarts;
    for (const LayerRun& run : runs) {
        std::uint32_t& cursor = cursors[numberOf(run)];
        for (std::uint32_t row = run.first; row < run.end; ++row)
            rows[cursor++] = row;
    }
    const bool inOrder = rows.size() == raw.hits.rowCount() && std::ranges::is_sorted(rows);
    event.hits = inOrder ? raw.hits : raw.hits.gather(rows);
    if (raw.truth)
        event.truth = std::make_shared<const Truth>(arrangeTruth(*raw.truth, rows));
    return event;
}

} // namespace

void arrangeEvents(Dataset& data, std::vector<RawEvent> events, const LayerHints& hints) {
    std::vector<EventSurvey> surveys(events.size());
    parallelFor(events.size(), [&](std::size_t i) { surveys[i] = surveyEvent(events[i].hits, data.beam); });
    warnOfLeftOut(events, surveys, data.warnings);

    Spreads spreads;
    for (const auto& [key, axis] : hints.declared)
        spreads[key] = {};
    for (const EventSurvey& survey : surveys)
        for (const auto& [key, spread] : survey.spreads)
            spreads[key].include(spread);
    if (spreads.size() > mostLayers)
        throw InputError(fmt::format("The input has {}, and the limit is {}", counted(spreads.size(), "layer"),
                                     withCommas(mostLayers)),
                         "Check input.columns.layer and input.columns.volume");
    if (hints.stored)
        checkStoredLayout(*hints.stored, spreads, data.warnings);
    data.layout = hints.stored ? *hints.stored : surveyedLayout(spreads, hints, data.warnings);
    for (const Layer& layer : data.layout) {
        const LayerKey key{layer.volumeId, layer.layerId};
        data.otherAxis.push_back(layerAlong(layer.axis == Axis::Z ? Axis::R : Axis::Z, key, spreads[key]));
    }

    std::vector<Event> grouped(events.size());
    parallelFor(events.size(), [&](std::size_t i) {
        grouped[i] = groupByLayer(events[i], surveys[i].runs, data.layout);
        events[i] = {};
    });
    holdEvents(data, std::move(grouped));
}

} // namespace seedbed
