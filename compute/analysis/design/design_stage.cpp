// The tables that `seedbed detector` gives for a simulated detector.
#include "compute/analysis/design/crossings.h"
#include "compute/analysis/design/ideal_resolution.h"
#include "compute/base/core/mapped.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/misalign/recorded_description.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/modules/modules_stage.h"

namespace seedbed {
namespace {

/// Whole multiples of 1 / `perUnit` that cover the gun's range.
std::vector<double> etaSteps(const ParticleGun& gun, int perUnit) {
    std::vector<double> steps;
    for (auto i = static_cast<int>(std::floor(gun.etaLow * perUnit)); i <= std::ceil(gun.etaHigh * perUnit); ++i)
        steps.push_back(static_cast<double>(i) / perUnit);
    return steps;
}

template <class Rows, class Value>
Column realsOfEach(const Rows& rows, const Value& value) {
    return mapped(rows, [&](const auto& row) { return static_cast<float>(std::invoke(value, row)); });
}

Column layersOfEach(const std::vector<Traversal>& crossed) {
    return mapped(crossed, [](Traversal each) { return static_cast<std::uint32_t>(each.layers); });
}

Table materialTable(const Description& description) {
    const std::vector<double> etas = etaSteps(description.particles, 50);
    const std::vector<Traversal> crossed = mapped(etas, [&](double eta) { return traverse(description, eta); });
    return {{"eta", realsOfEach(etas, std::identity())},
            {"layers", layersOfEach(crossed)},
            {"material", realsOfEach(crossed, &Traversal::material)}};
}

Table resolutionsTable(const Description& description) {
    std::vector<Flight> flights;
    for (const double pt : {0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0})
        for (const double eta : etaSteps(description.particles, 10))
            flights.push_back({pt, eta});
    const auto ideal = mapped(flights, [&](Flight at) { return idealResolution(description, at.pt, at.eta); });
    return {{"pt", realsOfEach(flights, &Flight::pt)},
            {"eta", realsOfEach(flights, &Flight::eta)},
            {"layers", layersOfEach(mapped(flights, [&](Flight at) { return traverse(description, at.eta, at.pt); }))},
            {"sigma_pt_over_pt", realsOfEach(ideal, &IdealResolution::pt)},
            {"sigma_d0", realsOfEach(ideal, &IdealResolution::d0)},
            {"sigma_z0", realsOfEach(ideal, &IdealResolution::z0)},
            {"sigma_qop", realsOfEach(ideal, &IdealResolution::qop)},
            {"sigma_phi", realsOfEach(ideal, &IdealResolution::phi)},
            {"sigma_theta", realsOfEach(ideal, &IdealResolution::theta)}};
}

/// Any other input than an example has no description, and so no rows.
TableInfo tableOfDescription(std::string_view name, Table (*make)(const Description&)) {
    const auto isDescribed = [](const Dataset& data) { return isBuiltInExample(data.format); };
    return {.name = name,
            .rows =
                [=](Pipeline& batch) {
                    const Table table = make(asRecorded(descriptionOf(batch.study()), batch.study()));
                    return isDescribed(batch.data()) ? table : table.slice(0, 0);
                },
            .existsFor = isDescribed,
            .perEvent = false,
            .onlyOnRequest = true};
}

const DeclaredStage designStage{{
    .id = {"design"},
    .reads = {stages::misalign},
    .job = &jobs::detector,
    .timedAs = "misalign",
    .tables = {tableOfDescription("material", materialTable), tableOfDescription("resolutions", resolutionsTable)},
}};

} // namespace
} // namespace seedbed
