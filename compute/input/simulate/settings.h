// The simulated detector and its particles. What is left unset is as the example's own file has it.
#pragma once

#include "compute/base/settings/input_settings.h"

namespace seedbed {

enum class Spectrum { Auto, Soft, Log, Flat };

namespace settings {

constexpr std::string_view examplesOwn = "the example's own";

inline const Setting<std::optional<SettingRows>> exampleLayers{
    std::nullopt,
    {.key = "example.layers",
     .stage = stages::input,
     .label = "Layers",
     .group = "Simulated detector",
     .whenUnset = examplesOwn,
     .onlyFor = InputKind::Example,
     .help = "Rows for barrels { r, half_z } and discs { z, r_min, r_max }. Each has its material in X₀, and unless it "
             "is passive, resolution = [around, along]. It may add efficiency, overlap, noise, modules, volume_id and "
             "layer_id."}};

inline const Setting<std::optional<double>> exampleLayerValues{
    std::nullopt,
    {.key = "example.layers.*",
     .stage = stages::input,
     .label = "Changed values",
     .group = "Simulated detector",
     .rare = true,
     .onlyFor = InputKind::Example,
     .help = "One value of a row of example.layers, which count from 1, or of several rows: example.layers.1.r = 25, "
             "or example.layers.1-4.material = 0.03."}};

inline const Setting<std::optional<double>> exampleField{
    std::nullopt,
    {.key = "example.field",
     .stage = stages::input,
     .label = "Field",
     .group = "Simulated detector",
     .unit = "T",
     .range = {-100, 100},
     .slider = Slider{0, 6},
     .whenUnset = examplesOwn,
     .onlyFor = InputKind::Example,
     .help = "The uniform field along z that the particles fly through."}};

inline const Setting<std::optional<double>> exampleNoise{
    std::nullopt,
    {.key = "example.noise",
     .stage = stages::input,
     .label = "Noise",
     .group = "Simulated detector",
     .range = {0, 100},
     .slider = Slider{0, 2},
     .whenUnset = examplesOwn,
     .onlyFor = InputKind::Example,
     .help = "Noise hits for each real one, spread evenly over that one's layer."}};

inline const Setting<std::optional<std::vector<double>>> examplePt{
    std::nullopt,
    {.key = "example.pt",
     .stage = stages::input,
     .label = "pT",
     .group = "Simulated particles",
     .unit = "GeV",
     .range = {1e-3, 1e5},
     .parts = {"low", "high"},
     .whenUnset = examplesOwn,
     .onlyFor = InputKind::Example,
     .help = "The range of the particles' transverse momenta. Equal ends give one pT."}};

inline const Setting<Spectrum> exampleSpectrum{
    Spectrum::Auto,
    {.key = "example.spectrum",
     .stage = stages::input,
     .label = "Spectrum",
     .group = "Simulated particles",
     .choices = {"auto", "soft", "log", "flat"},
     .onlyFor = InputKind::Example,
     .help = "How pT is spread over its range: falling steeply as in collisions, evenly in log pT, or evenly in pT. "
             "With auto it is soft if the range starts below 1 GeV, and otherwise log."}};

inline const Setting<double> exampleSlope{
    0.2,
    {.key = "example.slope",
     .stage = stages::input,
     .label = "Slope",
     .group = "Simulated particles",
     .unit = "GeV",
     .range = {1e-3, 1e3},
     .slider = Slider{0.05, 5, true},
     .rare = true,
     .onlyFor = InputKind::Example,
     .help = "The soft spectrum peaks this far above its low end, and its mean lies 2.4 times as far."}};

inline const Setting<std::optional<std::vector<double>>> exampleEta{
    std::nullopt,
    {.key = "example.eta",
     .stage = stages::input,
     .label = "η",
     .group = "Simulated particles",
     .range = {-8, 8},
     .parts = {"low", "high"},
     .whenUnset = examplesOwn,
     .onlyFor = InputKind::Example,
     .help = "The particles are spread evenly over this range of pseudorapidity."}};

inline const Setting<std::vector<double>> exampleBeamSpot{
    {0.015, 50},
    {.key = "example.beam_spot",
     .stage = stages::input,
     .label = "Beam spot",
     .group = "Simulated particles",
     .unit = "mm",
     .range = {0, 1e4},
     .parts = {"across", "z"},
     .onlyFor = InputKind::Example,
     .help = "The σ of the collisions' positions across the beam and along it. Each collision makes 50 particles."}};

inline const Setting<double> exampleMass{0.13957,
                                         {.key = "example.mass",
                                          .stage = stages::input,
                                          .label = "Mass",
                                          .group = "Simulated particles",
                                          .unit = "GeV",
                                          .range = {0, 1e3},
                                          .slider = Slider{0, 1},
                                          .rare = true,
                                          .onlyFor = InputKind::Example,
                                          .help = "The particles' mass, which gives their β: a pion's."}};

} // namespace settings
} // namespace seedbed
