#pragma once

#include "compute/base/settings/setting.h"

#include <array>

namespace seedbed {

enum class LengthUnit { Millimetre, Centimetre, Metre, Micrometre };
enum class MomentumUnit { GeV, MeV };

constexpr double millimetresIn(LengthUnit unit) {
    return std::array{1.0, 10.0, 1000.0, 0.001}.at(static_cast<std::size_t>(unit));
}

constexpr double gevIn(MomentumUnit unit) {
    return unit == MomentumUnit::MeV ? 0.001 : 1;
}

namespace settings {

inline const Setting<std::vector<std::string>> inputPaths{
    {},
    {.key = "input.paths",
     .stage = stages::input,
     .label = "Input",
     .role = TextRole::Path,
     .changesParsing = false,
     .help = "Files or folders of hits, or example:silicon or example:tpc."}};

inline const Setting<std::vector<double>> inputBeam{
    {0, 0},
    {.key = "input.beam",
     .stage = stages::input,
     .label = "Beam position",
     .unit = "mm",
     .parts = {"x", "y"},
     .help = "Where the beam crosses the x–y plane. r and φ are measured from here."}};

inline const Setting<LengthUnit> inputUnit{
    LengthUnit::Millimetre,
    {.key = "input.unit",
     .stage = stages::input,
     .label = "Unit",
     .choices = {"mm", "cm", "m", "um"},
     .onlyFor = InputKind::Files,
     .ofFiles = true,
     .help = "The unit of positions in the files of hits and particles. Results are always in mm."}};

inline const Setting<MomentumUnit> inputMomentumUnit{
    MomentumUnit::GeV,
    {.key = "input.momentum_unit",
     .stage = stages::input,
     .label = "Momentum unit",
     .choices = {"GeV", "MeV"},
     .onlyFor = InputKind::Files,
     .ofFiles = true,
     .help = "The unit of the truth's momenta, where a column's name gives none. Results are always in GeV."}};

inline const Setting<bool> inputSkipBad{false,
                                        {.key = "input.skip_bad",
                                         .stage = stages::input,
                                         .label = "Skip bad files",
                                         .rare = true,
                                         .changesParsing = false,
                                         .help = "Go on past files that cannot be read, and list them."}};

inline const Setting<std::optional<Layout>> inputLayout{
    std::nullopt,
    {.key = "input.layout",
     .stage = stages::input,
     .label = "Layers",
     .whenUnset = "surveyed",
     .rare = true,
     .ofFiles = true,
     .changesParsing = false,
     .help = "The layers with their axes and extents. Store them to bin different inputs alike."}};

inline const Setting<bool> inputInferLayers{
    true,
    {.key = "input.infer_layers",
     .stage = stages::input,
     .label = "Infer layers",
     .ofFiles = true,
     .help = "Where the input names no layers, find them from the geometry, or from the hits' radii and z. If this is "
             "false, or the hits show none, all are in one."}};

inline const Setting<bool> inputExactHits{
    false,
    {.key = "input.exact_hits",
     .stage = stages::input,
     .label = "Exact hits",
     .rare = true,
     .ofFiles = true,
     .help = "Where ACTS's output has both, read the simulation's exact hits and not the measurements."}};

inline const Setting<std::optional<std::string>> inputTree{
    std::nullopt,
    {.key = "input.tree",
     .stage = stages::input,
     .label = "ROOT tree",
     .rare = true,
     .ofFiles = true,
     .help = "The tree that holds the hits, where a ROOT file has several."}};

inline const Setting<std::vector<std::string>> inputCollections{
    {},
    {.key = "input.collections",
     .stage = stages::input,
     .label = "Collections",
     .rare = true,
     .onlyFor = InputKind::Files,
     .ofFiles = true,
     .help = "The EDM4hep or EDM4eic collections that hold the hits. With none, all tracker hits are read."}};

using ColumnSetting = Setting<std::optional<std::string>>;

inline SettingInfo columnInfo(std::string_view key, std::string_view label, std::string_view help) {
    return {.key = key,
            .stage = stages::input,
            .label = label,
            .group = "Columns",
            .role = TextRole::Expression,
            .whenUnset = "recognised",
            .rare = true,
            .onlyFor = InputKind::Files,
            .ofFiles = true,
            .help = help};
}

inline const ColumnSetting inputColumnX{
    std::nullopt,
    columnInfo("input.columns.x", "x", "The column, or an expression over columns, that gives the x coordinate.")};
inline const ColumnSetting inputColumnY{
    std::nullopt,
    columnInfo("input.columns.y", "y", "The column, or an expression over columns, that gives the y coordinate.")};
inline const ColumnSetting inputColumnZ{
    std::nullopt,
    columnInfo("input.columns.z", "z",
               "The column, or an expression over columns, that gives the z coordinate, along the beam.")};
inline const ColumnSetting inputColumnVolume{
    std::nullopt, columnInfo("input.columns.volume", "Volume",
                             "The column, or an expression over columns, that gives the part of the detector.")};
inline const ColumnSetting inputColumnLayer{
    std::nullopt, columnInfo("input.columns.layer", "Layer",
                             "The column, or an expression over columns, that gives the layer within its volume.")};
inline const ColumnSetting inputColumnModule{
    std::nullopt, columnInfo("input.columns.module", "Module",
                             "The column, or an expression over columns, that gives the module within its layer.")};
inline const ColumnSetting inputColumnHitId{
    std::nullopt, columnInfo("input.columns.hit_id", "Hit id",
                             "The column, or an expression over columns, that gives the hit's number in its event.")};
inline const ColumnSetting inputColumnEvent{
    std::nullopt, columnInfo("input.columns.event", "Event",
                             "The column, or an expression over columns, that gives the event's number.")};
inline const ColumnSetting inputColumnParticle{
    std::nullopt, columnInfo("input.columns.particle", "Particle",
                             "The column, or an expression over columns, that gives the particle that made the hit.")};

inline const Setting<std::optional<std::string>> inputDetector{
    std::nullopt,
    {.key = "input.detector",
     .stage = stages::input,
     .label = "Geometry file",
     .role = TextRole::Path,
     .whenUnset = "beside the hits",
     .ofFiles = true,
     .changesParsing = false,
     .help = "A detectors.csv from TrackML or ACTS, or a geometry in detray's JSON."}};

inline const Setting<std::int64_t> exampleEvents{4,
                                                 {.key = "example.events",
                                                  .stage = stages::input,
                                                  .label = "Events",
                                                  .group = "Example",
                                                  .range = {1, 1e6},
                                                  .onlyFor = InputKind::Example,
                                                  .changesParsing = false,
                                                  .help = "How many events a built-in example has."}};

inline const Setting<std::optional<std::int64_t>> exampleParticles{
    std::nullopt,
    {.key = "example.particles",
     .stage = stages::input,
     .label = "Particles",
     .group = "Example",
     .range = {0, 1e7},
     .onlyFor = InputKind::Example,
     .help = "Particles in each event of a built-in example. With auto, the example's own number, which gives about "
             "100,000 hits."}};

inline const Setting<std::int64_t> exampleSeed{1,
                                               {.key = "example.seed",
                                                .stage = stages::input,
                                                .label = "Random seed",
                                                .group = "Example",
                                                .range = {.low = 0},
                                                .onlyFor = InputKind::Example,
                                                .help = "The same seed gives the same events on every machine."}};

} // namespace settings
} // namespace seedbed
