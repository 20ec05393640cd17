#include "compute/analysis/explain/run_explain.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/compute/analysis/explain/explaining.h"

#include <set>

using namespace seedbed;

class LooseningTest : public QObject {
    Q_OBJECT

    static Study studyFor(const std::string& input, std::initializer_list<std::string_view> edits) {
        return test::studyWith(edits).set(settings::inputPaths, {input});
    }

    /// Searches again with each reported value, among the hits near the particle's in φ if `narrow`, since a search of
    /// a whole event for each would take minutes. Losses that depend on other hits get the whole event.
    static void checkLoosening(const Study& study, const std::set<std::string_view>& expected, bool narrow = false) {
        const std::shared_ptr<const Dataset> data = loadDataset(study);
        test::Searched searched(data, study, test::device());
        const std::vector<Loss> losses = explainLosses(searched.batch());
        const Metrics figures = searched.pipeline().metrics(jobs::booklet);
        std::uint64_t total = 0;
        std::set<std::string_view> missing = expected;
        for (const auto& [reason, count] : countReasons(losses)) {
            total += count;
            missing.erase(reason);
        }
        QCOMPARE(total, figures["targets"].count() - figures["found"].count());
        QVERIFY2(missing.empty(), missing.empty() ? "" : std::string(*missing.begin()).c_str());
        for (const Loss& loss : losses) {
            QVERIFY(!loss.reason.empty() && (loss.reason != reasons::sharedHits || !study[settings::confirm]));
            if (!loss.value)
                continue;
            QVERIFY2(isLowerLimit(*loss.setting) ? loss.value < loss.limit : loss.value >= loss.limit,
                     toText(loss).c_str());
            const Study near = narrow ? Study(study).setText("input.where", sectorOf(loss)) : study;
            const auto reasonAt = [&](double value) {
                const Study trial = Study(near).setValue(loss.reason, valueFor(*loss.setting, value));
                return explainParticle(searched.with(trial), loss.particle).loss.value_or(Loss()).reason;
            };
            QVERIFY2(reasonAt(*loss.value) != loss.reason, toText(loss).c_str());
            if (loss.weight) // the value is a place in the ranking, so one less must not do
                QVERIFY2(reasonAt(*loss.value - 1) == loss.reason, toText(loss).c_str());
        }
    }

    /// Within 0.3 in φ of the middle hit, which is wider than any of its windows.
    static std::string sectorOf(const Loss& loss) {
        return "cos(phi - (" + std::to_string(std::atan2(loss.attempt[1].y, loss.attempt[1].x)) + ")) > 0.955";
    }

    const Study m_silicon = studyFor("example:silicon", {"example.events=3", "example.particles=150"});

private slots:
    void trackMl() {
        SKIP_WITHOUT_DATA("trackml-truth");
        checkLoosening(studyFor(test::publicData("trackml-truth"), {}), {"booklet.seeds_per_middle"}, true);
    }

    void velo() {
        SKIP_WITHOUT_DATA("velo");
        checkLoosening(studyFor(test::publicData("velo") / "velo_event_1.json",
                                {"booklet.method=links", "truth.min_pt=0", "truth.max_eta=5", "booklet.link_kink=0.003",
                                 "booklet.link_phi=0.05", "booklet.link_reach=6"}),
                       {"too_few_hits", "booklet.link_kink", "booklet.link_phi", "booklet.link_reach"});
    }

    void siliconExample() {
        checkLoosening(test::studyWith({"truth.min_pt=0.3", "booklet.sigma_scattering=0.5", "booklet.impact_max=0.15",
                                        "booklet.vertex_z_max=20", "booklet.cot_theta_max=5", "booklet.delta_r_min=38",
                                        "misalign.shift=0.05,0.05,0", "booklet.variance_r=0",
                                        "booklet.variance_z=0.0001", "example.events=2", "example.particles=100"},
                                       m_silicon),
                       {"booklet.min_pt", "booklet.sigma_scattering", "booklet.impact_max"});
    }

    void withOptionalRules() {
        checkLoosening(test::studyWith({"example.events=1", "example.particles=80", "truth.min_pt=0.3",
                                        "booklet.confirm=true", "booklet.z_max=350", "booklet.delta_phi_max=0.025",
                                        "booklet.helix_tolerance=0.7", "booklet.middle_outer_margin=40",
                                        "booklet.confirm_impact_max=0.01", "booklet.confirm_bottom_r_min=inf",
                                        "booklet.confirm_central_z_max=0", "booklet.confirm_forward_inner_tops=1"},
                                       m_silicon),
                       {"booklet.confirm_inner_tops", "booklet.confirm_impact_max", "booklet.z_max"});
    }

    void withoutAField() {
        checkLoosening(test::studyWith({"booklet.field=0", "booklet.sigma_scattering=1", "booklet.impact_max=1",
                                        "example.events=1"},
                                       m_silicon),
                       {"booklet.sigma_scattering", "booklet.impact_max"});
    }

    void withoutALayer() {
        checkLoosening(test::studyWith({"input.where=not (volume_id == 2 and layer_id == 2)", "booklet.delta_r_max=70"},
                                       m_silicon),
                       {"input.where", "booklet.delta_r_max"});
    }

    void tpcExample() {
        checkLoosening(studyFor("example:tpc", {"example.events=1", "example.particles=40", "truth.min_pt=0.2",
                                                "booklet.method=links", "booklet.link_kink=0.003"}),
                       {"booklet.link_kink"});
    }

    void aRunInBatchesGivesEveryLossItsRow() {
        const Study study = test::studyWith({"booklet.min_pt=1.5"}, m_silicon);
        const RunRequest request{jobs::booklet, study, loadDataset(study), {0, 3}, {tables::particles}};
        const Result whole = runExplain(request, {}, test::device());
        const Table& particles = whole.tables.at("particles");
        std::uint64_t lost = 0;
        for (std::size_t row = 0; row < particles.rowCount(); ++row) {
            const bool isLost = particles["target"].integer(row) > particles["found"].integer(row);
            QCOMPARE(!particles["reason"].toText(row).empty(), isLost);
            lost += isLost ? 1 : 0;
        }
        QVERIFY(lost > 10);
        RunRequest batched = request;
        batched.study.setText("grid.bins", "512").setText("grid.phi_bins", "1024");
        std::size_t reports = 0;
        const Progress progress{.listener = [&](std::size_t, std::size_t) { ++reports; }};
        COMPARE_TABLES(runExplain(batched, {}, nullptr, progress).tables.at("particles"), particles);
        QVERIFY(reports > 2);
    }

    void aFocusMustExist() {
        const RunRequest request{jobs::booklet, m_silicon, loadDataset(m_silicon), {0, 3}};
        const auto errorWith = [&](ExplainFocus focus) {
            return test::errorOf([&] { runExplain(request, focus, nullptr); });
        };
        VERIFY_CONTAINS(errorWith({.particle = 1}), "--event");
        VERIFY_CONTAINS(errorWith({.event = 99}), "no event 99");
        VERIFY_CONTAINS(errorWith({1, 123456789}), "Event 1 has no particle 123456789");
    }
};

SEEDBED_TEST(LooseningTest)
#include "loosening_test.moc"
