#include "compute/base/core/text.h"
#include "compute/input/archives/json_file.h"
#include "compute/input/experiments/read_source.h"
#include "compute/input/experiments/velo_categories.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <unordered_map>

namespace seedbed {
namespace {

constexpr std::uint32_t veloModules = 52;
constexpr std::uint32_t noVeloModule = ~0U;
constexpr double gevPerMev = 0.001;

std::vector<std::uint32_t> modulesOfHits(const JsonValue& event, std::size_t hitCount) {
    const bool current = event.has("module_prefix_sum");
    const JsonValue starts = event[current ? "module_prefix_sum" : "module_hits_starting_index"];
    std::vector<std::uint32_t> modules(hitCount, noVeloModule);
    for (std::uint32_t module = 0; module + (current ? 1 : 0) < starts.size(); ++module) {
        const std::uint64_t first = starts.at(module).integer();
        const std::uint64_t end =
            current ? starts.at(module + 1).integer() : first + event["module_number_of_hits"].at(module).integer();
        if (first > end || end > hitCount)
            throw starts.error(
                fmt::format("gives module {} the hits from {} to {}, of {}", module, first, end, hitCount));
        std::fill(modules.begin() + first, modules.begin() + end, module);
    }
    if (const auto orphan = std::ranges::find(modules, noVeloModule); orphan != modules.end())
        throw starts.error(fmt::format("gives hit {} to no module", orphan - modules.begin()));
    return modules;
}

Table veloHits(const JsonValue& event, const Study& study) {
    const std::string prefix = event.has("hit_x") ? "hit_" : "";
    const std::size_t count = event[prefix + "x"].size();
    const auto list = [&](const std::string& key) {
        if (event[key].size() != count)
            throw event[key].error(
                fmt::format("has {} for {}", counted(event[key].size(), "value"), counted(count, "hit")));
        return event[key];
    };
    Table hits;
    if (event.has("hit_id")) {
        hits.set("hit_id", Column::narrowest(list("hit_id").integers()));
        if (const auto repeat = findRepeatedId(hits["hit_id"]))
            throw event["hit_id"].at(repeat->second).error("repeats an id");
    }
    for (const char* name : {"x", "y", "z"})
        hits.set(name, inMillimetres(list(prefix + name).reals(), study));
    hits.set("layer_id", modulesOfHits(event, count));
    if (event.has("t"))
        hits.set("t", list("t").reals());
    return hits.find("hit_id") ? hits : withRowsAsHitIds(hits);
}

/// The old layout lists hits by id and the current one by position, which is then also the id.
RawTruth veloTruth(const JsonValue& montecarlo, const Column& hitIds) {
    std::map<std::string, std::size_t> fields;
    const JsonValue description = montecarlo["description"];
    for (std::size_t i = 0; i < description.size(); ++i) {
        const std::string name = description.at(i).text();
        fields[name.substr(name.starts_with("mcp_") ? 4 : 0)] = i;
    }
    if (!fields.contains("key") || !fields.contains("hits"))
        throw description.error("does not name both key and hits");
    std::unordered_map<std::uint64_t, std::uint32_t> rows;
    for (std::uint32_t row = 0; row < hitIds.size(); ++row)
        rows[hitIds.integer(row)] = row;

    RawTruth truth{.labelled = std::vector<std::uint8_t>(hitIds.size(), 1)};
    std::vector<std::uint64_t> ids;
    std::vector<float> pt, eta, phi, charge;
    for (const JsonValue& particle : montecarlo["particles"].items()) {
        const auto real = [&](const char* name) {
            return fields.contains(name) ? particle.at(fields[name]).real() : std::nan("");
        };
        ids.push_back(particle.at(fields["key"]).integer());
        pt.push_back(real("pt") * gevPerMev);
        eta.push_back(real("eta"));
        phi.push_back(real("phi"));
        charge.push_back(std::round(real("charge"))); // the files have −0.999
        for (const std::uint64_t hit : particle.at(fields["hits"]).integers()) {
            if (!rows.contains(hit))
                throw particle.error(fmt::format("names hit {}, which the event lacks", hit));
            truth.links.push_back({rows[hit], ids.back()});
        }
    }
    truth.particles = {{"particle_id", ids}, {"pt", pt}, {"eta", eta}, {"phi", phi}, {"charge", charge}};
    for (const char* category : veloCategories) {
        if (!fields.contains(category))
            continue;
        std::vector<float> values;
        for (const JsonValue& particle : montecarlo["particles"].items())
            values.push_back(particle.at(fields[category]).real());
        truth.particles.set(category, std::move(values));
    }
    if (const auto repeat = findRepeatedId(truth.particles["particle_id"]))
        throw montecarlo["particles"].at(repeat->second).error("repeats a key");
    return truth;
}

InputError refusalOfOtherJson(const JsonValue& root) {
    if (root.has("data") && root["data"].has("volumes"))
        return root.error("is a detray geometry, and holds no hits",
                          "Give it in input.detector, or end its name in geometry.json");
    return root.error(
        "is no LHCb VELO event, as it has no module_prefix_sum, and Seedbed reads no other hits from JSON",
        "Write them as CSV or Parquet, with a row for each hit and columns such as x, y and z");
}

} // namespace

FileEvents readVeloEvent(const HitSource& source, const Study& study) {
    const TextFile file = readTextFile(source.hits);
    const JsonValue root(file);
    const JsonValue event = root.has("event") && root["event"].has("hit_x") ? root["event"] : root;
    if (!event.has("module_prefix_sum") && !event.has("module_hits_starting_index"))
        throw refusalOfOtherJson(root);
    RawEvent raw{.file = file.source.path, .hits = veloHits(event, study)};
    if (root.has("montecarlo") && root["montecarlo"].has("particles"))
        raw.truth = veloTruth(root["montecarlo"], raw.hits["hit_id"]);
    FileEvents read{{.format = "VELO", .files = {file.source}}, {std::move(raw)}};
    if (std::ranges::any_of(study.changes(),
                            [](const auto& change) { return change.first.starts_with("input.columns."); }))
        read.warnings.emplace_back("input.columns.* has no effect on VELO events, whose columns are fixed.");
    for (std::uint32_t module = 0; module < veloModules; ++module)
        read.declaredLayers[{0, module}] = Axis::R;
    return read;
}

} // namespace seedbed
