#include "compute/analysis/measure/measure.h"

#include "compute/analysis/measure/measure_beam.h"
#include "compute/analysis/measure/measure_field.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/rounding.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/partial_study.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/truth/truth_index.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

constexpr std::size_t fewestTracksToMeasure = 20;
/// The hits on the tracks that give the layers, and on those that give the field's shape.
constexpr std::size_t hitsForLayers = 150'000;
constexpr std::size_t hitsForCoil = 20'000;

Table tableOfLayers(const std::vector<MeasuredLayer>& layers, const Layout& layout) {
    Table table{{"layer", mapped(layers, &MeasuredLayer::layer)},
                {"volume_id", mapped(layers, [&](const MeasuredLayer& each) { return layout[each.layer].volumeId; })},
                {"layer_id", mapped(layers, [&](const MeasuredLayer& each) { return layout[each.layer].layerId; })},
                {"hits", mapped(layers, &MeasuredLayer::hits)}};
    const auto add = [&](const std::string& name, const std::vector<MeasuredValue>& all) {
        table.set(name, mapped(all, [](MeasuredValue each) { return withDigits(3, each.value); }));
        table.set(name + "_error", mapped(all, [](MeasuredValue each) { return withDigits(2, each.error); }));
    };
    add("resolution_around", mapped(layers, &MeasuredLayer::around));
    add("resolution_along", mapped(layers, &MeasuredLayer::along));
    add("material", mapped(layers, &MeasuredLayer::material));
    return table;
}

/// Later rows win, so the former ones go on giving the rest. Those of an earlier measurement are replaced.
SettingRows withMeasuredRows(SettingRows rows, const Table& layers) {
    for (std::size_t i = 0; i < layers.rowCount(); ++i) {
        const auto text = [&](std::string_view name) { return layers[name].toText(i); };
        const SettingRow row{
            {"volume_id", text("volume_id")},
            {"layer_id", text("layer_id")},
            {"resolution", fmt::format("[{}, {}]", text("resolution_around"), text("resolution_along"))},
            {"material", text("material")}};
        std::erase_if(rows.edit(), [&](SettingRow former) {
            former["resolution"] = row.at("resolution");
            former["material"] = row.at("material");
            return former == row;
        });
        rows.edit().push_back(row);
    }
    return rows;
}

/// Each step measures with what those before it found.
class DetectorMeasurer {
public:
    DetectorMeasurer(Pipeline& pipeline, TrackSource source)
        : m_data(pipeline.data()),
          m_study(pipeline.study()),
          m_model(modelTracker(m_study, m_data)),
          m_sample(sampleTracks(pipeline, source)),
          m_measured{.fromTruth = source == TrackSource::Truth} {
        m_sample.tracks = thinnedOut(m_sample.tracks, hitsForLayers);
        requireEnough(m_sample.tracks.size());
    }

    MeasuredDetector run() {
        LayerVariances variances(m_sample, m_model, m_data.layout);
        takeCentralField();
        variances.approach();
        const std::string shapeNote = takeFieldShape();
        const std::string fieldNote = takeCentralField();
        const bool hasSettled = variances.settle();
        m_measured.tracks = variances.tracksUsed();
        requireEnough(m_measured.tracks);
        note(fmt::format("Measured with {}. {} more fitted too badly to count.",
                         counted(m_measured.tracks, m_measured.fromTruth ? "true track" : "found track"),
                         withCommas(m_sample.tracks.size() - m_measured.tracks)));
        if (!hasSettled)
            note("The layers' values have not settled. Measure again with these settings.");
        takeLayers(variances.layers());
        note(fieldNote + shapeNote);
        takeBeam();
        return std::move(m_measured);
    }

private:
    void requireEnough(std::size_t tracks) const {
        if (tracks < fewestTracksToMeasure)
            throw InputError(
                fmt::format("Measuring takes {} tracks that fit and have hits in four layers, and {} {}",
                            fewestTracksToMeasure, m_measured.fromTruth ? "the truth has" : "the passes find", tracks),
                m_measured.fromTruth ? "Give more events, or check booklet.field"
                                     : "Give more events, check booklet.field, or widen tracks.resolution");
    }

    void note(std::string sentences) { m_measured.notes.push_back(std::move(sentences)); }

    template <class T>
    void take(const Setting<T>& setting, const std::type_identity_t<T>& value) {
        m_study.set(setting, value);
        m_measured.settings[std::string(setting.key)] = setting.toValue(value);
    }

    std::string takeCentralField() {
        if (fieldOf(m_study) == 0)
            return "booklet.field is 0, so the material is that which would scatter tracks of tracks.assumed_pt alike.";
        const std::optional<MeasuredValue> field = measureCentralField(m_sample, m_model);
        if (!field || std::abs(field->value) > settings::field.range.high)
            return fmt::format("Only true momenta can show the field's strength, so it stays at {} T.",
                               fieldOf(m_study));
        take(settings::field, withDigits(4, field->value));
        m_model.field = planField(m_study, extentOf(m_data));
        return fmt::format("The true momenta show a field of {:.4f} ± {:.4f} T.", field->value, field->error);
    }

    std::string takeFieldShape() {
        if (fieldOf(m_study) == 0 || m_study[settings::fieldShape] == FieldShape::Map)
            return "";
        TrackSample few = m_sample;
        few.tracks = thinnedOut(few.tracks, hitsForCoil);
        const std::optional<Coil> coil = measureCoil(few, m_model, m_study, extentOf(m_data));
        take(settings::fieldShape, coil ? FieldShape::Solenoid : FieldShape::Uniform);
        if (coil) {
            take(settings::solenoidHalfLength, withDigits(3, coil->halfLength));
            take(settings::solenoidRadius, withDigits(3, coil->radius));
        }
        m_model.field = planField(m_study, extentOf(m_data));
        return coil ? " A solenoid fits the tracks better than a uniform field."
                    : " No solenoid fits the tracks much better than a uniform field.";
    }

    void takeLayers(const std::vector<MeasuredLayer>& layers) {
        m_measured.layers = tableOfLayers(layers, m_data.layout);
        take(settings::trackLayers, withMeasuredRows(m_study[settings::trackLayers], m_measured.layers));
        if (const std::size_t missed = m_data.layout.size() - layers.size(); missed > 0)
            note(fmt::format("The settings of {} without a hit on those tracks stay.", counted(missed, "layer")));
        const auto isColumn = [&](std::string_view name) { return findField(m_data.schema, name).has_value(); };
        if (m_model.usesHitVariances &&
            (isColumn("var_local0") || isColumn(varianceRColumn) || isColumn(varianceZColumn)))
            note("The hits' own variances come before these resolutions, unless tracks.hit_variances is false.");
    }

    void takeBeam() {
        const std::optional<MeasuredBeam> beam = measureBeam(m_sample, m_model);
        if (!beam)
            return;
        const Range allowed = settings::beamSpotSize.range;
        take(settings::beamSpotSize, {withDigits(2, std::min(beam->sigmaAcross, allowed.high)),
                                      withDigits(3, std::min(beam->sigmaZ, allowed.high))});
        const double offset = std::hypot(beam->x, beam->y);
        if (offset < std::max(beam->sigmaAcross, 3 * beam->positionError))
            return;
        take(settings::inputBeam, {withDigits(4, m_data.beam.x + beam->x), withDigits(4, m_data.beam.y + beam->y)});
        note(fmt::format("The beam is {:.3g} mm from where input.beam had it.", offset));
    }

    const Dataset& m_data;
    Study m_study;
    TrackerModel m_model;
    TrackSample m_sample;
    MeasuredDetector m_measured;
};

} // namespace

MeasuredDetector measureDetector(Pipeline& pipeline, MeasureFrom from) {
    const bool isLabelled = hasTruth(pipeline.data());
    if (from == MeasureFrom::Truth && !isLabelled)
        throw InputError("The input has no truth to measure with", "Measure from the found tracks");
    const bool fromTruth = isLabelled && from != MeasureFrom::Tracks;
    return DetectorMeasurer(pipeline, fromTruth ? TrackSource::Truth : TrackSource::FoundTracks).run();
}

std::string studyFileText(const MeasuredDetector& measured) {
    return partialStudyText(measured.notes, measured.settings);
}

} // namespace seedbed
