#include "compute/input/loading/grouped_event.h"

#include <cmath>
#include <map>
#include <numeric>

namespace seedbed {
namespace {

/// Consecutive hits of one layer. Most files are sorted by layer, and so have few.
struct LayerRun {
    LayerKey key;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

std::vector<std::uint64_t> idsOrZeros(const Table& hits, std::string_view name) {
    if (const Column* column = hits.find(name))
        return column->visit([](const auto& ids) { return std::vector<std::uint64_t>(ids.begin(), ids.end()); });
    return std::vector<std::uint64_t>(hits.rowCount());
}

std::vector<std::uint32_t> rowsByLayer(std::span<const LayerRun> runs, std::span<const LayerSpread> layers) {
    std::vector<std::uint32_t> cursors{0};
    for (const LayerSpread& layer : layers)
        cursors.push_back(cursors.back() + layer.hits);
    std::vector<std::uint32_t> rows(cursors.back());
    for (const LayerRun& run : runs) {
        std::uint32_t& cursor =
            cursors[std::ranges::lower_bound(layers, run.key, {}, &LayerSpread::key) - layers.begin()];
        for (std::uint32_t row = run.first; row < run.end; ++row)
            rows[cursor++] = row;
    }
    return rows;
}

} // namespace

GroupedEvent groupByLayer(const RawEvent& raw, Beam beam, LeftOut& leftOut) {
    const Table& hits = raw.hits;
    const auto x = hits["x"].values<float>(), y = hits["y"].values<float>(), z = hits["z"].values<float>();
    const auto volumes = idsOrZeros(hits, "volume_id"), layers = idsOrZeros(hits, "layer_id");
    std::map<LayerKey, LayerSpread> spreads;
    std::vector<LayerRun> runs;
    LayerSpread* spread = nullptr;
    for (std::uint32_t row = 0; row < x.size(); ++row) {
        const float r = shared::radiusOf(x[row] - beam.x, y[row] - beam.y);
        if (!std::isfinite(r) || !std::isfinite(z[row])) {
            if (leftOut.count++ == 0)
                leftOut.firstPlace = toText(raw.placeOf(row));
            spread = nullptr;
            continue;
        }
        const LayerKey key{volumes[row], layers[row]};
        if (!spread || key != runs.back().key) {
            runs.push_back({key, row, row});
            spread = &spreads[key];
        }
        ++runs.back().end;
        spread->include({key, {r, r}, {z[row], z[row]}, 1});
    }

    GroupedEvent event{.number = raw.number};
    for (const auto& [key, layer] : spreads)
        event.layers.push_back(layer);
    const std::vector<std::uint32_t> rows = rowsByLayer(runs, event.layers);
    event.hits = rows.size() == hits.rowCount() && std::ranges::is_sorted(rows) ? hits : hits.gather(rows);
    if (raw.truth)
        event.truth = std::make_shared<const Truth>(arrangeTruth(*raw.truth, asEvent(event), rows, beam));
    return event;
}

Event asEvent(const GroupedEvent& grouped) {
    Event event{grouped.number, grouped.hits, {0}, grouped.truth};
    for (const LayerSpread& layer : grouped.layers)
        event.layerStarts.push_back(event.layerStarts.back() + layer.hits);
    return event;
}

Event asEvent(const GroupedEvent& grouped, const Layout& layout) {
    std::vector<std::uint32_t> starts(layout.size() + 1);
    for (const LayerSpread& layer : grouped.layers)
        starts[std::ranges::lower_bound(layout, layer.key, {}, &Layer::key) - layout.begin() + 1] = layer.hits;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return {grouped.number, grouped.hits, std::move(starts), grouped.truth};
}

} // namespace seedbed
