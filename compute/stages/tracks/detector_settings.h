#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId following{"following"};
} // namespace seedbed::stages

namespace seedbed {

enum class FieldShape { Uniform, Solenoid, Map };

namespace settings {

/// In mm. It keeps squares and their products within a float.
constexpr double largestDetector = 1e6;

inline const Setting<FieldShape> fieldShape{
    FieldShape::Uniform,
    {.key = "field.shape",
     .stage = stages::following,
     .label = "Field shape",
     .group = "Field",
     .choices = {"uniform", "solenoid", "map"},
     .help = "How the field changes with r and z. Whatever the shape, booklet.field is its value at the origin."}};

inline const Setting<double> solenoidHalfLength{3000,
                                                {.key = "field.half_length",
                                                 .stage = stages::following,
                                                 .label = "Half-length of the coil",
                                                 .group = "Field",
                                                 .unit = "mm",
                                                 .range = {1, largestDetector},
                                                 .slider = Slider{500, 10000, true},
                                                 .help = "The solenoid runs from minus this z to plus this z."}};

inline const Setting<double> solenoidRadius{1200,
                                            {.key = "field.radius",
                                             .stage = stages::following,
                                             .label = "Radius of the coil",
                                             .group = "Field",
                                             .unit = "mm",
                                             .range = {1, largestDetector},
                                             .slider = Slider{200, 5000, true},
                                             .help = "The solenoid is one thin coil of this radius, without iron."}};

inline const Setting<std::string> fieldMapFile{
    "",
    {.key = "field.map",
     .stage = stages::following,
     .label = "Field map",
     .group = "Field",
     .role = TextRole::Path,
     .help = "A CSV file with the columns r, z, br and bz, on an even grid from r = 0. One without negative z is "
             "mirrored. It sets field.shape, and its Bz at the origin, in tesla, is the default of booklet.field. Any "
             "other booklet.field scales it."}};

inline const Setting<double> fieldUncertainty{
    0.05,
    {.key = "field.uncertainty",
     .stage = stages::following,
     .label = "Field uncertainty",
     .group = "Field",
     .range = {0, 10},
     .slider = Slider{0, 0.5},
     .help =
         "The share of the field's departure from its central value that is not trusted. Tracks' errors grow by it."}};

inline const Setting<std::int64_t> fieldSteps{12,
                                              {.key = "field.steps",
                                               .stage = stages::following,
                                               .label = "Field steps",
                                               .group = "Field",
                                               .range = {1, 200},
                                               .rare = true,
                                               .help = "Unless the field is uniform, a track takes at least this many "
                                                       "steps from the origin to the detector's far end."}};

inline const Setting<std::optional<std::vector<double>>> hitResolution{
    std::nullopt,
    {.key = "tracks.resolution",
     .stage = stages::following,
     .label = "Hit resolution",
     .group = "Assumed detector",
     .unit = "mm",
     .range = {1e-6, 1e3},
     .parts = {"around", "along"},
     .help = "The σ of a hit around the beam, and along z in a barrel or r in a disc. With auto, an example's layers "
             "have their own. In other data, those within 200 mm "
             "of the beam are taken for pixels of 0.03 mm, and those beyond for strips whose σ along is r / 300."}};

inline const Setting<bool> useHitVariances{
    true,
    {.key = "tracks.hit_variances",
     .stage = stages::following,
     .label = "Use the hits' variances",
     .group = "Assumed detector",
     .help = "A hit that has var_local0, var_r or var_z takes those in place of the resolution of its layer."}};

constexpr double usualMaterial = 0.02;

inline const Setting<std::optional<double>> layerMaterial{
    std::nullopt,
    {.key = "tracks.material",
     .stage = stages::following,
     .label = "Assumed layer material",
     .group = "Assumed detector",
     .unit = "X₀",
     .range = {0, 100},
     .slider = Slider{0.0001, 1, true},
     .help = "What the tracker takes a track to cross on its way straight through a layer, in radiation lengths. With "
             "auto it is 0.02, or in an example the layer's own. No hit moves: to change the detector itself, use the "
             "Design page, or example.layers."}};

inline const Setting<SettingRows> trackLayers{
    {},
    {.key = "tracks.layers",
     .stage = stages::following,
     .label = "Layers",
     .group = "Assumed detector",
     .help = "Rows for the layers that differ. A row picks layers by volume_id and layer_id, each a number or a list, "
             "and gives their resolution, material, phi = [from, to] if they do not go all round, and active = [from, "
             "to] if they have gaps beyond that z or r. Later rows win."}};

inline const Setting<SettingRows> passiveLayers{
    {},
    {.key = "tracks.passive",
     .stage = stages::following,
     .label = "Passive material",
     .group = "Assumed detector",
     .help =
         "Rows for material without sensors: tubes { r, half_z, material } and discs { z, r_min, r_max, material }."}};

inline const Setting<double> particleMass{
    0.13957,
    {.key = "tracks.mass",
     .stage = stages::following,
     .label = "Mass",
     .group = "Assumed detector",
     .unit = "GeV",
     .range = {0, 1e3},
     .slider = Slider{0, 1},
     .rare = true,
     .help = "The mass that scattering and energy loss assume: a pion's. With 0, every particle flies at β = 1."}};

inline const Setting<double> energyLoss{
    0.04,
    {.key = "tracks.energy_loss",
     .stage = stages::following,
     .label = "Energy loss",
     .group = "Assumed detector",
     .unit = "GeV",
     .range = {0, 100},
     .slider = Slider{0, 0.2},
     .rare = true,
     .help = "The mean loss in one radiation length at β = 1. The default is that of silicon."}};

inline const Setting<double> assumedPt{
    0.6,
    {.key = "tracks.assumed_pt",
     .stage = stages::following,
     .label = "Assumed pT",
     .group = "Assumed detector",
     .unit = "GeV",
     .range = {1e-3, 1e6},
     .slider = Slider{0.1, 10, true},
     .rare = true,
     .help = "Without a field nothing shows the momentum, and tracks scatter as if they had this pT."}};

inline const Setting<double> assumedMostP{
    5,
    {.key = "tracks.assumed_max_p",
     .stage = stages::following,
     .label = "Largest assumed p",
     .group = "Assumed detector",
     .unit = "GeV",
     .range = {1e-3, 1e6},
     .slider = Slider{0.5, 100, true},
     .rare = true,
     .help = "Without a field, even the steepest track scatters as if it had no more than this momentum."}};

inline const Setting<std::vector<double>> beamSpotSize{
    {0.02, 60},
    {.key = "tracks.beam_spot",
     .stage = stages::following,
     .label = "Beam spot σ",
     .group = "Beam spot",
     .unit = "mm",
     .range = {1e-6, largestDetector},
     .parts = {"across", "z"},
     .help = "The σ of the collisions' positions across the beam and along it. It weighs in a track's quality, and "
             "never in its fit."}};

inline const Setting<double> displacedShare{
    0.03,
    {.key = "tracks.displaced_share",
     .stage = stages::following,
     .label = "Displaced tracks",
     .group = "Beam spot",
     .range = {0, 1},
     .slider = Slider{0, 1},
     .help = "The share of tracks that are expected to start outside the beam spot, as those from decays do."}};

inline const Setting<double> displacedD0{3,
                                         {.key = "tracks.displaced_d0",
                                          .stage = stages::following,
                                          .label = "Displaced d0",
                                          .group = "Beam spot",
                                          .unit = "mm",
                                          .range = {1e-3, largestDetector},
                                          .slider = Slider{0.1, 100, true},
                                          .rare = true,
                                          .help = "The typical d0 of displaced tracks."}};

} // namespace settings
} // namespace seedbed
