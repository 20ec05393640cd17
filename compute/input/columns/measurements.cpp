#include "compute/input/columns/measurements.h"

#include "compute/input/columns/hit_roles.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>

namespace seedbed {
namespace {

/// ACTS writes NaN, or in some versions 0, where it kept no cluster.
bool isGlobalPosition(double x, double y, double z) {
    return std::isfinite(x + y + z) && (x != 0 || y != 0 || z != 0);
}

std::vector<ModuleKey> moduleKeysOf(const Table& hits) {
    std::vector<ModuleKey> keys(hits.rowCount());
    for (const auto& [name, member] :
         {std::pair("volume_id", &ModuleKey::volumeId), std::pair("layer_id", &ModuleKey::layerId),
          std::pair("module_id", &ModuleKey::moduleId)})
        if (const Column* ids = hits.find(name))
            for (std::size_t row = 0; row < keys.size(); ++row)
                keys[row].*member = ids->integer(row);
    return keys;
}

/// A point of a module, and how far it moves for a unit of each local coordinate.
struct LocalFrame {
    Vector3 point;
    std::array<Vector3, 2> steps;
};

std::optional<LocalFrame> frameAt(const Mask& mask, const Transform& transform, float first, float second) {
    LocalFrame local{{first, second, 0}, {{{1, 0, 0}, {0, 1, 0}}}};
    if (mask.shape == shared::MaskOther)
        return std::nullopt;
    if (mask.shape == shared::MaskRing) { // r and φ
        const float cos = std::cos(double{second}), sin = std::sin(double{second});
        local = {{first * cos, first * sin, 0}, {{{cos, sin, 0}, {-first * sin, first * cos, 0}}}};
    } else if (mask.shape == shared::MaskCylinder) { // rφ and z
        const float cos = std::cos(double{first} / mask.middle), sin = std::sin(double{first} / mask.middle);
        local = {{mask.middle * cos, mask.middle * sin, second}, {{{-sin, cos, 0}, {0, 0, 1}}}};
    }
    Transform turn = transform;
    turn.centre = {};
    return LocalFrame{toGlobal(transform, local.point),
                      {toGlobal(turn, local.steps[0]), toGlobal(turn, local.steps[1])}};
}

/// The measurements of one event, column by column.
class Measurements {
public:
    explicit Measurements(const RawEvent& event)
        : m_event(event),
          m_keys(moduleKeysOf(event.hits)),
          m_x(realsOf(event.hits, "x")),
          m_y(realsOf(event.hits, "y")),
          m_z(realsOf(event.hits, "z")),
          m_local{realsOf(event.hits, "local0"), realsOf(event.hits, "local1")},
          m_variances{realsOf(event.hits, "var_local0"), realsOf(event.hits, "var_local1")},
          m_varianceR(m_keys.size()),
          m_varianceZ(m_keys.size()) {}

    Table placed(const Geometry* geometry) && {
        std::map<LayerKey, std::vector<std::uint32_t>> withoutModule;
        for (std::uint32_t row = 0; row < m_keys.size(); ++row) {
            if (geometry && geometry->idsAreShared && placeOnModule(row, *geometry))
                continue;
            if (!isGlobalPosition(m_x[row], m_y[row], m_z[row]))
                throw unplaceable(row, geometry);
            withoutModule[{m_keys[row].volumeId, m_keys[row].layerId}].push_back(row);
        }
        for (const auto& [layer, rows] : withoutModule)
            alignWithLayer(rows);
        Table hits = m_event.hits;
        hits.set("x", std::move(m_x));
        hits.set("y", std::move(m_y));
        hits.set("z", std::move(m_z));
        for (std::size_t row = 0; row < m_keys.size(); ++row)
            if (m_varianceR[row] == 0 && m_varianceZ[row] == 0) // no measurement is exact, so they were not given
                m_varianceR[row] = m_varianceZ[row] = std::numeric_limits<float>::quiet_NaN();
        const auto isGiven = [](float variance) { return variance >= 0; };
        const bool hasVariances =
            m_keys.empty() ? hits.find("var_local0") != nullptr : std::ranges::any_of(m_varianceR, isGiven);
        if (hasVariances && !hits.find("var_r") && !hits.find("var_z")) {
            hits.set("var_r", std::move(m_varianceR));
            hits.set("var_z", std::move(m_varianceZ));
        }
        return hits;
    }

private:
    bool placeOnModule(std::uint32_t row, const Geometry& geometry) {
        const std::optional<std::uint32_t> module = geometry.findModule(m_keys[row]);
        if (!module || !std::isfinite(m_local[0][row]))
            return false;
        const Mask& mask = geometry.masks[*module];
        std::array variances{m_variances[0][row], m_variances[1][row]};
        float second = m_local[1][row];
        // A strip measures one coordinate, and its hit may be anywhere along it.
        if (mask.shape != shared::MaskRing && (std::isnan(second) || (variances[0] > 0 && !(variances[1] > 0)))) {
            second = (mask.from + mask.to) / 2;
            variances[1] = (mask.to - mask.from) * (mask.to - mask.from) / 12;
        }
        const std::optional<LocalFrame> frame = frameAt(mask, geometry.transforms[*module], m_local[0][row], second);
        if (!frame)
            return false;
        if (!isGlobalPosition(m_x[row], m_y[row], m_z[row]))
            std::tie(m_x[row], m_y[row], m_z[row]) = std::tie(frame->point.x, frame->point.y, frame->point.z);
        const float r = shared::radiusOf(m_x[row], m_y[row]);
        for (std::size_t i = 0; i < variances.size(); ++i) {
            const Vector3& step = frame->steps[i];
            const float outward = (step.x * m_x[row] + step.y * m_y[row]) / r;
            m_varianceR[row] += outward * outward * variances[i];
            m_varianceZ[row] += step.z * step.z * variances[i];
        }
        return true;
    }

    /// The second coordinate runs along z in a barrel and along r in a disc. A few hits cannot tell which this is.
    void alignWithLayer(std::span<const std::uint32_t> rows) {
        constexpr std::size_t hitsThatShowAShape = 10;
        const auto spreadOf = [&](const auto& valueOf) {
            const auto [least, most] = std::ranges::minmax(rows, {}, valueOf);
            return valueOf(most) - valueOf(least);
        };
        const bool isDisc = spreadOf([&](std::uint32_t row) { return shared::radiusOf(m_x[row], m_y[row]); }) >
                            spreadOf([&](std::uint32_t row) { return m_z[row]; });
        const bool isUnsure = rows.size() < hitsThatShowAShape;
        for (const std::uint32_t row : rows) {
            m_varianceR[row] = isDisc || isUnsure ? m_variances[1][row] : 0;
            m_varianceZ[row] = !isDisc || isUnsure ? m_variances[1][row] : 0;
        }
    }

    InputError unplaceable(std::uint32_t row, const Geometry* geometry) const {
        return {m_event.placeOf(row),
                "this measurement has no global position, and " +
                    (geometry ? fmt::format("{} does not model {}", geometry->source, toText(m_keys[row]))
                              : "there is no geometry"),
                "Give the detectors.csv of this run in input.detector, or name the files of simulated hits"};
    }

    const RawEvent& m_event;
    std::vector<ModuleKey> m_keys;
    std::vector<float> m_x, m_y, m_z;
    std::array<std::vector<float>, 2> m_local, m_variances;
    std::vector<float> m_varianceR, m_varianceZ;
};

} // namespace

bool holdsActsMeasurements(const TableFile& file) {
    return file.has("rec_gx") || (file.has("geometry_id") && file.has("local0")) ||
           (file.has("surface_id") && file.has("rec_loc0"));
}

std::optional<bool> hasGlobalPositions(const TableFile& measurements) {
    std::array<std::string, 3> names;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (names[i] = hitRole(std::string(1, "xyz"[i])).recognisedIn(measurements).value_or(""); names[i].empty())
            return false;
    constexpr std::size_t rowsToSee = 1000;
    const Table table =
        measurements
            .readFirst(rowsToSee,
                       [&](const std::string& name) {
                           return std::ranges::find(names, name) == names.end() ? ReadAs::Skip : ReadAs::Real;
                       })
            .table;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        if (!isGlobalPosition(table[names[0]].number(row), table[names[1]].number(row), table[names[2]].number(row)))
            return false;
    return table.rowCount() > 0 ? std::optional(true) : std::nullopt;
}

void placeMeasurements(RawEvent& event, const Geometry* geometry) {
    event.hits = Measurements(event).placed(geometry);
}

} // namespace seedbed
