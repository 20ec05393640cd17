#include "compute/input/archives/input_tree.h"
#include "compute/input/archives/json_file.h"
#include "compute/input/geometry/geometry_file.h"

#include <fmt/core.h>

#include <map>
#include <numbers>

namespace seedbed {
namespace {

constexpr std::uint64_t detraySensitive = 1;
constexpr std::uint64_t mostDetrayBins = 1024;
enum class DetrayShape : std::uint64_t { Cylinder = 2, ConcentricCylinder = 4, Rectangle = 5, Ring = 6, Trapezoid = 7 };
enum class DetrayGrid : std::uint64_t { Polar = 3, ConcentricCylinder = 4 };

/// Each volume's surfaces in the file's order, with the record of those that are sensitive.
using SurfacesByVolume = std::map<std::uint64_t, std::vector<std::optional<std::size_t>>>;

Transform detrayTransform(const JsonValue& json) {
    const JsonValue translation = json["translation"], rotation = json["rotation"];
    if (translation.size() != 3 || rotation.size() != 9)
        throw json.error("needs a translation of 3 numbers and a rotation of 9");
    const std::vector<float> centre = translation.reals(), columns = rotation.reals();
    Transform transform{.centre = {centre[0], centre[1], centre[2]}};
    for (int i = 0; i < 9; ++i)
        transform.rotation[i] = columns[i % 3 * 3 + i / 3];
    return transform;
}

Mask detrayMask(const JsonValue& surface) {
    if (surface.has("masks") && surface["masks"].size() != 1)
        return {.shape = shared::MaskOther};
    const JsonValue mask = surface.has("masks") ? surface["masks"].at(0) : surface["mask"];
    const auto bound = [&](std::size_t i) { return static_cast<float>(mask["boundaries"].at(i).real()); };
    switch (static_cast<DetrayShape>(mask["shape"].integer())) {
    case DetrayShape::Cylinder:
    case DetrayShape::ConcentricCylinder:
        return {.shape = shared::MaskCylinder, .from = bound(1), .to = bound(2), .middle = bound(0)};
    case DetrayShape::Rectangle:
        return trapezoidMask(bound(0), bound(0), bound(1));
    case DetrayShape::Ring:
        return {.shape = shared::MaskRing, .from = bound(0), .to = bound(1)};
    case DetrayShape::Trapezoid:
        return trapezoidMask(bound(0), bound(1), bound(2));
    }
    return {.shape = shared::MaskOther};
}

/// A geometry that was converted from ACTS keeps its ids there, and hits name those.
bool adoptActsIds(std::vector<ModuleRecord>& modules, const std::vector<JsonValue>& surfaces) {
    std::vector<ActsGeometryId> ids;
    for (const JsonValue& surface : surfaces) {
        const ActsGeometryId id{surface.has("source") ? surface["source"].integer() : 0};
        if (id.volume() == 0 || id.bits == std::numeric_limits<std::uint64_t>::max())
            return false;
        ids.push_back(id);
    }
    for (std::size_t i = 0; i < ids.size(); ++i)
        modules[i].key = {ids[i].volume(), ids[i].layer(), ids[i].module(ActsIdLayout::WithExtraByte)};
    return true;
}

std::vector<float> detrayEdges(const JsonValue& axis) {
    const std::uint64_t bins = axis["bins"].integer();
    std::vector<float> edges = axis["edges"].reals();
    if (bins == 0 || bins > mostDetrayBins || (edges.size() != 2 && edges.size() != bins + 1) ||
        std::ranges::adjacent_find(edges, [](float low, float high) { return !(low < high); }) != edges.end())
        throw axis.error(fmt::format("needs from 1 to {} bins, with rising edges", mostDetrayBins));
    if (edges.size() == bins + 1)
        return edges;
    const double low = edges.front(), high = edges.back();
    edges.resize(bins + 1);
    for (std::size_t i = 0; i <= bins; ++i)
        edges[i] = std::lerp(low, high, static_cast<double>(i) / static_cast<double>(bins));
    return edges;
}

/// Nothing for a grid that is no barrel's or disc's, whose layer then gets one built.
std::optional<GridRecord> detrayGrid(const JsonValue& json, const SurfacesByVolume& volumes,
                                     const std::vector<ModuleRecord>& modules) {
    const auto type = static_cast<DetrayGrid>(json["grid_link"]["type"].integer());
    if (type != DetrayGrid::Polar && type != DetrayGrid::ConcentricCylinder)
        return std::nullopt;
    const std::size_t phiAxis = type == DetrayGrid::Polar ? 1 : 0;
    const JsonValue phi = json["axes"].at(phiAxis);
    const std::vector<float> phiEdges = detrayEdges(phi);
    if (phi["binning"].integer() != 0 ||
        std::abs(phiEdges.front() + std::numbers::pi) + std::abs(phiEdges.back() - std::numbers::pi) > 1e-3)
        return std::nullopt;
    GridRecord grid{type == DetrayGrid::Polar ? Axis::R : Axis::Z, detrayEdges(json["axes"].at(1 - phiAxis)),
                    static_cast<std::uint32_t>(phiEdges.size() - 1)};
    const auto volume = volumes.find(json["owner_link"].integer());
    if (volume == volumes.end())
        throw json.error("belongs to a volume that the geometry lacks",
                         "Use the grids that were written with this geometry");
    for (const JsonValue& bin : json["bins"].items()) {
        const std::uint64_t along = bin["loc_index"].at(1 - phiAxis).integer(),
                            around = bin["loc_index"].at(phiAxis).integer();
        if (along >= grid.edges.size() - 1 || around >= grid.phiBins)
            throw bin.error("lies outside its grid");
        for (const std::uint64_t surface : bin["content"].integers()) {
            if (surface >= volume->second.size())
                throw bin.error(fmt::format("names surface {}, which its volume lacks", surface),
                                "Use the grids that were written with this geometry");
            if (const std::optional<std::size_t> record = volume->second[surface])
                grid.entries.push_back(
                    {static_cast<std::uint32_t>(along), static_cast<std::uint32_t>(around), modules[*record].key});
        }
    }
    return grid;
}

/// detray writes NAME_surface_grids.json beside NAME_geometry.json.
std::optional<TextFile> gridsBeside(const std::filesystem::path& geometry) {
    const std::string name = geometry.filename().string();
    const std::size_t ending = name.rfind("geometry.json");
    for (const char* other : {"surface_grids.json", "surface_grids.json.gz"}) {
        if (const auto path = geometry.parent_path() / (name.substr(0, ending) + other);
            ending != std::string::npos && inputExists(path))
            return readTextFile(path);
    }
    return std::nullopt;
}

} // namespace

GeometryFile readDetrayGeometry(const TextFile& file) {
    const JsonValue root(file);
    if (!root.has("data") || !root["data"].has("volumes"))
        throw root.error("is no detray geometry, as it has no data.volumes",
                         "Give the file whose name ends in geometry.json");
    std::vector<ModuleRecord> modules;
    std::vector<JsonValue> sensitive;
    SurfacesByVolume volumes;
    std::size_t surfaceCount = 0;
    for (const JsonValue& volume : root["data"]["volumes"].items()) {
        const std::uint64_t index = volume["index"].integer();
        if (index >> 32 != 0 || volumes.contains(index))
            throw volume["index"].error("is repeated or out of range");
        auto& surfaces = volumes[index];
        for (const JsonValue& surface : volume["surfaces"].items()) {
            const ModuleKey key{static_cast<std::uint32_t>(index), 0, static_cast<std::uint32_t>(surfaceCount++)};
            surfaces.emplace_back();
            if (surface["type"].integer() != detraySensitive)
                continue;
            surfaces.back() = modules.size();
            modules.push_back({key, detrayTransform(surface["transform"]), detrayMask(surface)});
            sensitive.push_back(surface);
        }
    }
    const bool fromActs = adoptActsIds(modules, sensitive);

    GeometryFile read{.files = {file.source},
                      .actsLayout = fromActs ? std::optional(ActsIdLayout::WithExtraByte) : std::nullopt};
    std::vector<GridRecord> grids;
    if (const std::optional<TextFile> beside = gridsBeside(file.source.path)) {
        read.files.push_back(beside->source);
        for (const JsonValue& volume : JsonValue(*beside)["data"]["grids"].items())
            for (const JsonValue& json : volume["grid_data"].items())
                if (std::optional<GridRecord> grid = detrayGrid(json, volumes, modules))
                    grids.push_back(std::move(*grid));
    }
    read.geometry =
        buildGeometry(file.source.path, modules, [&](std::size_t i) { return sensitive[i].where(); }, grids);
    read.geometry.idsAreShared = fromActs;
    read.geometry.passiveSurfaces = surfaceCount - modules.size();
    return read;
}

} // namespace seedbed
