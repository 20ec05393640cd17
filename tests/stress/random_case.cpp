#include "tests/stress/random_case.h"

#include "compute/base/settings/value_text.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/stress/random_data.h"

#include <fmt/core.h>

namespace seedbed::test::stress {
namespace {

using Texts = std::initializer_list<const char*>;

/// Draws the settings of one study.
class StudyDraw {
public:
    StudyDraw(Dice& dice, Study study, bool isExample)
        : m_dice(dice), m_study(std::move(study)), m_isExample(isExample) {}

    Study forJob(const Job& job, bool findsSeeds) {
        drawSelection();
        drawGrid(findsSeeds);
        if (m_isExample)
            drawMisalignment();
        if (findsSeeds) {
            m_dice.oneIn(3) ? drawLinks() : drawTriplets();
            drawBlocks();
        }
        if (job == jobs::tracks)
            drawTracks();
        if (job == jobs::fold)
            findsSeeds ? drawFoldOfSeedsOrTracks() : drawFoldOfHits();
        return m_study;
    }

private:
    void always(const char* key, Texts texts) { m_study.setText(key, m_dice.oneOf(texts)); }

    void sometimes(const char* key, Texts texts) {
        if (m_dice.oneIn(4))
            always(key, texts);
    }

    /// Up to `most` different texts.
    void someOf(const char* key, std::uint32_t least, std::uint32_t most, Texts texts) {
        std::vector<std::string> chosen;
        for (std::uint32_t left = least + m_dice.below(most - least + 1); left > 0; --left)
            if (const char* text = m_dice.oneOf(texts); std::ranges::count(chosen, text) == 0)
                chosen.emplace_back(text);
        m_study.setValue(key, chosen);
    }

    void drawSelection() {
        sometimes("input.where", {"r < 120", "abs(eta) < 2 or layer == 1", "hit_id % 3 != 0", "z > 1e30", "phi >= 0"});
        sometimes("input.efficiency", {"0.9", "0.3"});
        sometimes("input.sensors", {"{layer_id = 1, efficiency = 0}", "{module_id = [1, 2], efficiency = 0.5}"});
        sometimes("define.made", {"sqrt(abs(x * y))", "exp(sin(phi)) - log(r)", "hit_id // 7", "z > 0", "x / y"});
        if (!m_isExample)
            sometimes("input.where", {"tag != 'pixel'", "not missing(gappy)", "small in (1, 2, 5)", "wide > 5",
                                      "energy < 0.5 or debt > 0"});
    }

    void drawGrid(bool findsSeeds) {
        always("grid.strategy", {"auto", "local", "mixed", "global"});
        sometimes("grid.axis", {"z", "r"});
        if (!m_dice.oneIn(3))
            return;
        sometimes("grid.z_min", {"-400", "-50.5", "0", "500"});
        sometimes("grid.z_max", {"400", "0.001", "100", "1e20"});
        sometimes("grid.r_min", {"0", "54", "199.999"});
        sometimes("grid.r_max", {"54", "102", "200"});
        if (!findsSeeds)
            always("grid.outside", {"clamp", "drop"});
    }

    void drawMisalignment() {
        if (!m_dice.oneIn(2))
            return;
        always("misalign.shift", {"0.1,0.1,0", "0,0,2", "5,5,5"});
        sometimes("misalign.tilt", {"0.001,0,0.01", "0.1,0.1,0.1"});
        sometimes("misalign.offset", {"1,-2,30"});
        sometimes("misalign.turn", {"0,0,3.14159", "0.01,0.02,0"});
        sometimes("misalign.where", {"cz > 0", "module_id % 2 == 0"});
        m_study.setText("misalign.seed", std::to_string(m_dice.below(1000)));
    }

    void drawTriplets() {
        sometimes("booklet.min_pt", {"0.01", "0.1", "0.4", "2", "100"});
        sometimes("booklet.field", {"0", "-2", "0.5", "4"});
        sometimes("booklet.impact_max", {"0", "0.1", "20", "100"});
        sometimes("booklet.r_max", {"102", "130", "inf"});
        sometimes("booklet.middle_r_min", {"54", "60"});
        sometimes("booklet.middle_r_max", {"78", "120"});
        sometimes("booklet.delta_r_min", {"0.001", "5", "24"});
        sometimes("booklet.delta_r_max", {"48", "60", "inf"});
        sometimes("booklet.bottom_delta_r_max", {"30", "150"});
        sometimes("booklet.top_delta_r_min", {"1", "40"});
        sometimes("booklet.delta_z_max", {"24", "100"});
        sometimes("booklet.vertex_z_min", {"-inf", "-10", "0"});
        sometimes("booklet.vertex_z_max", {"inf", "10", "0"});
        sometimes("booklet.cot_theta_max", {"1", "3", "1e6"});
        sometimes("booklet.sigma_scattering", {"0", "1", "50", "1e4"});
        sometimes("booklet.variance_r", {"0.01", "4"});
        sometimes("booklet.variance_z", {"0.01", "4"});
        sometimes("booklet.kink_weight", {"1", "1e4"});
        sometimes("booklet.seeds_per_middle", {"1", "5", "33", "300"});
        sometimes("booklet.support_limit", {"0", "1", "3", "8"});
        sometimes("booklet.support_weight", {"0", "1"});
        sometimes("booklet.support_curvature", {"0", "1e-3"});
        sometimes("booklet.support_delta_r", {"0", "30"});
        if (m_dice.oneIn(3))
            drawOptionalRules();
    }

    void drawOptionalRules() {
        sometimes("booklet.r_min", {"30", "54"});
        sometimes("booklet.z_min", {"-200", "0"});
        sometimes("booklet.z_max", {"24", "500"});
        sometimes("booklet.middle_inner_margin", {"0", "24", "50"});
        sometimes("booklet.middle_outer_margin", {"-2", "48"});
        sometimes("booklet.middle_ranges", {"{z_min = 0}", "{z_max = 0, r_max = 78}, {z_min = 24, r_min = 54}"});
        sometimes("booklet.delta_phi_max", {"0", "0.01", "4"});
        sometimes("booklet.max_pt_scattering", {"1e-6", "2"});
        sometimes("booklet.helix_tolerance", {"0.1", "4"});
        sometimes("booklet.impact_weight", {"0", "100"});
        sometimes("booklet.support_in_rz", {"true"});
        sometimes("booklet.support_bonus", {"1", "1e4"});
        sometimes("booklet.support_bonus_above", {"0", "8"});
        always("booklet.confirm", {"true", "true", "false"});
        sometimes("booklet.confirmed_per_middle", {"1", "40"});
        sometimes("booklet.confirm_z0_weight", {"0", "100"});
        sometimes("booklet.confirm_split_r", {"0", "54", "inf"});
        sometimes("booklet.confirm_inner_tops", {"0", "1", "3"});
        sometimes("booklet.confirm_outer_tops", {"0", "2"});
        sometimes("booklet.confirm_impact_max", {"0", "inf"});
        sometimes("booklet.confirm_bottom_r_min", {"0", "inf"});
        sometimes("booklet.confirm_z0_max", {"0", "10"});
        sometimes("booklet.confirm_central_z_max", {"0", "24"});
        sometimes("booklet.confirm_forward_inner_tops", {"0", "1"});
    }

    void drawLinks() {
        always("booklet.method", {"links"});
        always("booklet.row_gap", {"1", "1", "2", "3"});
        always("booklet.link_reach", {"25", "60", "inf"});
        sometimes("booklet.link_phi", {"0", "0.01", "1", "4"});
        sometimes("booklet.link_kink", {"0", "0.2", "2"});
    }

    void drawBlocks() {
        sometimes("booklet.threads", {"1", "4", "33"});
        sometimes("booklet.memory_threads", {"1", "3"});
        sometimes("booklet.row_step", {"1", "3"});
        sometimes("booklet.blocks", {"1", "7", "300"});
        sometimes("booklet.fixed_blocks", {"0", "1", "5"});
        sometimes("booklet.first_row", {"0", "1"});
        sometimes("booklet.last_row", {"1", "2"});
        sometimes("truth.min_pt", {"0", "0.5"});
        sometimes("truth.max_pt", {"2"});
    }

    void drawTracks() {
        always("tracks.min_quality", {"-1e6", "-20"});
        always("tracks.passes", {"{}", "{min_layers = 4, seeds_per_middle = 1}, {min_pt = 'x0.5'}, {branches = 0}",
                                 "{method = 'links', row_gap = 1, link_kink = 1}, {method = 'triplets'}"});
        sometimes("field.shape", {"solenoid"});
        sometimes("field.radius", {"100", "5000"});
        sometimes("field.steps", {"1", "50"});
        sometimes("field.uncertainty", {"0", "10"});
        sometimes("tracks.layers", {"{layer_id = 1, material = 0.5}", "{phi = [-1, 2], active = [50, 150]}"});
        sometimes("tracks.mass", {"0", "100"});
        sometimes("tracks.assumed_pt", {"0.001", "100"});
        sometimes("tracks.beam_spot", {"1e-6, 1e-6", "10, 1000"});
        sometimes("tracks.displaced_share", {"0", "1"});
        sometimes("tracks.tails", {"1", "1000"});
        sometimes("tracks.max_free_hits", {"40", "200"});
        always("tracks.drop_twins", {"false", "true"});
        sometimes("tracks.resolution", {"1e-6, 1e-6", "1, 10"});
        sometimes("tracks.hit_variances", {"false"});
        sometimes("tracks.material", {"0", "1"});
        sometimes("tracks.passive", {"{r = 20, material = 0.01}, {z = 100, material = 0.1}"});
        sometimes("tracks.energy_loss", {"0", "10"});
        sometimes("tracks.max_chi2", {"1", "1e6"});
        sometimes("tracks.max_holes", {"0", "100"});
        sometimes("tracks.hits_per_layer", {"1", "50"});
        sometimes("tracks.overlap_depth", {"0"});
        sometimes("tracks.overlap_cost", {"0"});
        sometimes("tracks.branches", {"0", "4"});
        sometimes("tracks.branch_margin", {"100"});
        sometimes("tracks.max_window", {"1", "1e6"});
        always("truth.match", {"double", "trackml", "lhcb"});
    }

    void drawFoldOfHits() {
        sometimes("fold.running", {"true"});
        if (m_dice.oneIn(6)) {
            always("fold.table", {"cells"});
            someOf("fold.by", 0, 2, {"layer", "count", "bin", "phi_bin % 4", "event"});
            someOf("fold.values", 1, 3, {"count()", "max(count)", "quantile(count, 0.9)", "std(count)", "sum(start)"});
        } else if (m_isExample) {
            someOf("fold.by", 0, 3, {"layer", "module_id", "bin(eta, 20, -3, 3)", "event", "particle_id"});
            someOf("fold.values", 1, 3, {"count()", "mean(r)", "std(z)", "max(phi)", "median(true_pt)", "mean(phi)"});
        } else if (m_dice.oneIn(5)) {
            always("fold.weight", {"energy", "gappy", "debt", "z > 0", "1 / r"});
            someOf("fold.by", 0, 2, {"layer", "small", "wide", "log_bin(r, 9, 1, 300)", "bin(double(debt) / 3)"});
            someOf("fold.values", 1, 3,
                   {"count()", "sum(energy)", "mean(z)", "std(gappy)", "mean(small > 2)", "max(r)"});
        } else {
            sometimes("fold.where",
                      {"small < 3", "energy > 0", "tag == ''", "r < 0", "gappy != 0 and 100 % gappy == 0"});
            someOf("fold.by", 0, 3,
                   {"layer", "event", "cell", "small", "wide", "gappy", "tag", "z > 0", "debt % 5000", "hit_id",
                    "bin(z, 16, -400, 400)", "bin(phi, 64, -pi, pi)", "bin(energy, 3000, -1, 1)", "bin(energy)",
                    "log_bin(wide)", "bin(z, [-9, 0, 99])"});
            someOf("fold.values", 1, 4,
                   {"count()",
                    "sum(energy)",
                    "std(energy)",
                    "min(energy)",
                    "mean(z)",
                    "mean(phi)",
                    "std(phi)",
                    "std(double(debt) * energy)",
                    "median(double(wide) / 7)",
                    "sum(debt)",
                    "std(debt)",
                    "max(debt)",
                    "min(wide)",
                    "mean(wide)",
                    "sum(wide)",
                    "sum(gappy)",
                    "max(gappy)",
                    "mean(small > 2)",
                    "quantile(gappy, 0.5)",
                    "quantile(wide, 0.1)",
                    "sum(small // gappy)",
                    "max(atan2(y, energy))",
                    "quantile(energy, 0.7)",
                    "core_width(z) / median(energy)",
                    "sum(abs(z) ** energy + sinh(energy))"});
        }
    }

    void drawFoldOfSeedsOrTracks() {
        if (m_dice.oneIn(2))
            return drawFoldOfSeeds();
        drawTracks();
        if (m_dice.oneIn(2)) {
            always("fold.table", {"tracks"});
            someOf("fold.by", 0, 2, {"hits", "found_in_pass", "bin(eta)", "log_bin(pt, 12)"});
            someOf("fold.values", 1, 3, {"count()", "mean(phi)", "median(chi2 / ndf)", "core_width(d0 / sigma_d0)"});
        } else {
            always("fold.table", {"track_hits"});
            someOf("fold.by", 0, 2, {"layer", "track", "bin(track_eta, 8)"});
            someOf("fold.values", 1, 3, {"count()", "mean(track_chi2)", "core_width(residual_u)", "std(residual_v)"});
        }
        if (m_isExample)
            sometimes("fold.where", {"true_pt > 0.5", "missing(true_pt)"});
    }

    void drawFoldOfSeeds() {
        always("fold.table", {"seeds"});
        someOf("fold.by", 0, 2, {"row", "middle", "is_true", "length", "bin(pt, 10, 0, 5)"});
        someOf("fold.values", 1, 3, {"count()", "mean(d0)", "max(weight)", "sum(pt)", "std(eta)"});
        if (m_isExample)
            sometimes("fold.weight", {"true_pt", "true_layers", "delta_phi(phi, true_perigee_phi)"});
    }

    Dice& m_dice;
    Study m_study;
    bool m_isExample;
};

std::uint32_t binCount(Dice& dice) {
    return dice.oneOf({1U, 1 + dice.below(8), 1 + dice.below(64), 4U << dice.below(6)});
}

/// With modules and truth.
void loadExample(Dice& dice, Case& drawn) {
    const bool isTpc = dice.oneIn(3);
    drawn.study.setText("input.paths", isTpc ? "example:tpc" : "example:silicon")
        .setText("example.events", std::to_string(1 + dice.below(2)))
        .setText("example.particles", std::to_string(dice.below(isTpc ? 4 : 60)))
        .setText("example.seed", std::to_string(dice.below(1'000'000)));
    if (dice.oneIn(2))
        drawn.study.setText("example.field", dice.oneOf({"0", "-2", "0.1", "8"}))
            .setText("example.pt", dice.oneOf({"0.01, 0.3", "1, 1", "0.2, 1e4"}))
            .setText("example.spectrum", dice.oneOf({"auto", "soft", "log", "flat"}))
            .setText("example.mass", dice.oneOf({"0", "0.13957", "10"}))
            .setText("example.beam_spot", dice.oneOf({"0, 0", "0.015, 50", "5, 1000"}))
            .setText("example.noise", dice.oneOf({"0", "0.5", "2"}))
            .setText("example.layers.1.r", dice.oneOf({"1", "25", "60"}))
            .setText("example.layers.2-5.material", dice.oneOf({"0", "0.1", "10"}))
            .setText("example.layers.3.efficiency", dice.oneOf({"0", "0.5"}))
            .setText("example.layers.1-9.overlap", dice.oneOf({"0", "0.3"}));
    drawn.data = loadDataset(drawn.study);
}

} // namespace

Case randomCase(std::uint64_t seed, const DeviceInfo& device) {
    Dice dice(seed);
    Case drawn{.job = dice.oneOf({jobs::grid, jobs::booklet, jobs::fold})};
    const bool findsSeeds = drawn.job == jobs::booklet || (drawn.job == jobs::fold && dice.oneIn(6));
    const CellCounts cells{binCount(dice), binCount(dice)};
    drawn.study.setText("grid.bins", std::to_string(cells.bins))
        .setText("grid.phi_bins", std::to_string(cells.phiBins));
    drawn.study.setText("input.paths", "in-memory.csv");
    const bool isExample = dice.oneIn(findsSeeds ? 3 : 10); // only these have truth to match
    if (isExample)
        loadExample(dice, drawn);
    else
        drawn.data = std::make_shared<const Dataset>(
            randomDataset(dice, findsSeeds ? DataKind::Tracks : DataKind::ManyHits, cells));
    drawn.events = {dice.oneIn(4) ? dice.below(drawn.data->events.size()) : 0, drawn.data->events.size()};

    const auto layersWithHits = std::ranges::count_if(drawn.data->layerHits, [](auto hits) { return hits > 0; });
    if (drawn.job == jobs::booklet && layersWithHits >= 3 && dice.oneIn(2))
        drawn.job = jobs::tracks;

    const Study base = drawn.study;
    std::vector<Problem> problems;
    for (int tries = 0; tries == 0 || (tries < 100 && anyBlocking(problems)); ++tries) {
        drawn.study = StudyDraw(dice, base, isExample).forJob(drawn.job, findsSeeds);
        problems = validate(drawn.study, drawn.job, drawn.data.get(), device);
    }
    requireValid(problems);
    return drawn;
}

std::string describe(const Case& drawn) {
    std::string text = fmt::format("{} of {} layers, on events of", drawn.job.name, drawn.data->layout.size());
    for (std::size_t event = drawn.events.first; event < drawn.events.end; ++event)
        text += fmt::format(" {}", drawn.data->events[event].hitCount);
    text += " hits, with";
    for (const auto& [key, value] : drawn.study.changes())
        text += fmt::format(" --set '{}={}'", key, toText(value));
    return text;
}

} // namespace seedbed::test::stress
