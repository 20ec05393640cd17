#include "compute/input/columns/import_preview.h"

#include "compute/input/columns/column_guess.h"
#include "compute/input/columns/hit_columns.h"
#include "compute/input/events/acts_ids.h"
#include "compute/input/events/file_events.h"
#include "compute/input/layers/infer_layers.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

std::vector<LayerKey> layerKeysOf(const Table& hits) {
    const Column *volumes = hits.find("volume_id"), *layers = hits.find("layer_id"), *packed = hits.find("geometry_id");
    std::vector<LayerKey> keys(hits.rowCount());
    for (std::size_t row = 0; row < keys.size(); ++row) {
        if (volumes || layers)
            keys[row] = {volumes ? volumes->integer(row) : 0, layers ? layers->integer(row) : 0};
        else if (const ActsGeometryId id{packed ? packed->integer(row) : 0}; packed)
            keys[row] = {id.volume(), id.volume() == 0 ? id.bits : id.layer()};
    }
    return keys;
}

} // namespace

ImportPreview previewImport(const TableFile& file, const Study& study) {
    const HitRows read = readHitRows(file, study, {}, sampleRows);
    ImportPreview preview{.eventCount = read.events ? rowsByEvent(*read.events).size() : 1,
                          .warnings = read.rows.warnings};
    Table hits = read.rows.table;
    if (study[settings::inputInferLayers] && lacksLayers(hits)) {
        const InferredLayers inferred = inferLayers(hits, beamOf(study));
        hits = withInferredLayers(hits, inferred);
        std::ranges::copy(inferred.warnings, std::back_inserter(preview.warnings));
    }
    const std::vector<LayerKey> keys = layerKeysOf(hits);
    std::map<LayerKey, std::uint32_t> numbers;
    for (const LayerKey& key : keys)
        numbers[key] = 0;
    for (auto& [key, number] : numbers)
        number = preview.layerCount++;
    const std::vector<ZrPoint> points = zrPointsOf(hits, beamOf(study));
    for (std::size_t row = 0; row < points.size(); ++row) {
        if (!std::isfinite(points[row][0]) || !std::isfinite(points[row][1]))
            continue;
        preview.points.push_back(points[row]);
        preview.layers.push_back(numbers[keys[row]]);
        preview.extent = unionOf(preview.extent, {.min = points[row], .max = points[row], .hits = 1});
    }
    return preview;
}

Study firstImportChoices(const Study& study, const TableFile& file, const Table& sample) {
    Study kept = study;
    if (std::ranges::any_of(hitRoles(), [&](const HitRole& role) { return study[*role.setting].has_value(); })) {
        try {
            readHitRows(file, study, {}, 1);
        } catch (const Error&) {
            for (const HitRole& role : hitRoles())
                kept.set(*role.setting, std::nullopt);
            kept.set(settings::inputUnit, LengthUnit::Millimetre).set(settings::inputInferLayers, true);
        }
    }
    return withGuessedColumns(kept, file, sample);
}

} // namespace seedbed
