#include "compute/pipeline/validate.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/modules/modules_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/compute/stages/misalign/fixtures.h"

using namespace seedbed;

/// Each rule, through the one door that the window and the command line use.
class ValidateTest : public QObject {
    Q_OBJECT

    const Dataset m_bare = test::loadText("x,y,z,layer_id\n32,0,0,1\n72,0,0,2\n116,0,0,3\n");
    const Dataset m_placed = test::hitsOnThreeModules();
    const DeviceInfo m_gpu{.name = "a GPU",
                           .kind = DeviceKind::Gpu,
                           .computeUnits = 8,
                           .maxWorkGroup = 256,
                           .localBytes = 48 << 10,
                           .globalBytes = 1ULL << 30,
                           .maxAllocationBytes = 1 << 20};

    /// A line for each, with a caution's in brackets.
    static QString problemsOf(const Job& job, test::Edits edits, const Dataset* data,
                              const std::optional<DeviceInfo>& device = {}) {
        Study study = Study().set(settings::inputPaths, {"hits.csv"});
        for (const auto& [key, text] : edits)
            study.setText(key, text);
        QStringList lines;
        for (const Problem& problem : validate(study, job, data, device)) {
            const QString line = QString::fromStdString(problem.key + ": " + problem.message);
            lines << (problem.severity == Severity::Caution ? "(" + line + ")" : line);
        }
        return lines.join('\n');
    }

    static QString problemsWithoutData(test::Edits edits) { return problemsOf(jobs::grid, edits, nullptr); }

    /// Takes the ids and the extent of each layer.
    static QString problemsOfLayout(const std::vector<std::array<const char*, 3>>& layers) {
        QStringList entries;
        for (const auto& [id, min, max] : layers)
            entries << QString("{volume_id = 1, layer_id = %1, axis = 'z', min = %2, max = %3}").arg(id, min, max);
        return problemsWithoutData({{"input.layout", "[" + entries.join(',').toStdString() + "]"}});
    }

private slots:
    void findsNothingInTheDefaults() {
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::fold})
            QCOMPARE(problemsOf(job, {}, &m_bare, m_gpu), "");
        QCOMPARE(problemsOf(jobs::detector, {}, &m_placed, m_gpu), "");
    }

    void aValueOutOfRangeComesAloneAndOnlyFromANeededStage() {
        QCOMPARE(problemsWithoutData({{"grid.r_min", "9"}, {"grid.r_max", "0"}}),
                 "grid.r_max: 0 is out of range. Give a number above 0 mm, or auto.");
        QCOMPARE(problemsOf(jobs::booklet, {{"truth.min_pt", "-1"}}, &m_bare),
                 "truth.min_pt: -1 is out of range. Give a number of at least 0 GeV.");
        QCOMPARE(problemsOf(jobs::grid, {{"truth.min_pt", "-1"}}, &m_bare), "");
    }

    void anEmptyRangeOfTargetsIsRefused() {
        QCOMPARE(problemsOf(jobs::booklet, {{"truth.max_pt", "0.5"}}, &m_bare),
                 "truth.max_pt: No particle is a target, since their pT starts at 1 GeV. Raise this, or lower "
                 "truth.min_pt.");
    }

    void checksTheOptionsAgainstTheDevice() {
        QCOMPARE(problemsOf(jobs::grid, {{"run.work_group", "256"}}, nullptr, m_gpu), "");
        QCOMPARE(problemsOf(jobs::grid, {{"run.work_group", "512"}}, nullptr, m_gpu),
                 "run.work_group: 512 does not suit a GPU. Use a power of two up to 256, or auto.");
        QCOMPARE(problemsOf(jobs::grid, {{"run.max_groups", "2147483648"}}, nullptr, m_gpu),
                 "run.max_groups: 2147483648 does not suit a GPU. Use 1 to 2147483647, or auto.");
    }

    void checksThePaths() {
        QCOMPARE(problemsWithoutData({{"input.paths", "[]"}}),
                 "input.paths: There is no input. Give files or folders of hits, or example:silicon.");
        QCOMPARE(problemsWithoutData({{"input.paths", "['hits.csv', 'example:tpc']"}}),
                 "input.paths: example:tpc cannot be joined with other input. Give it alone.");
    }

    void checksAStoredLayout() {
        QCOMPARE(problemsOfLayout({{"2", "0", "1"}, {"3", "0", "1"}}), "");
        for (const auto& [min, max] : {std::pair("1", "1"), {"2", "1"}, {"-inf", "1"}, {"0", "inf"}, {"nan", "1"}})
            QCOMPARE(problemsOfLayout({{"2", min, max}}),
                     "input.layout: Volume 1, layer 2 has no extent. Give finite ends, with min below max.");
        for (const char* earlier : {"2", "3"})
            QCOMPARE(problemsOfLayout({{earlier, "0", "1"}, {"2", "0", "1"}}),
                     "input.layout: Volume 1, layer 2 is repeated or out of order. List each layer once, in rising "
                     "order of the ids.");
    }

    void warnsOfSettingsThatTheInputIgnores() {
        for (const auto& [key, text] : {std::pair("input.columns.x", "u"), {"input.unit", "cm"}}) {
            QCOMPARE(problemsWithoutData({{"input.paths", "example:silicon"}, {key, text}}),
                     QString("(%1: This applies to files, and has no effect on a built-in example.)").arg(key));
            QCOMPARE(problemsWithoutData({{key, text}}), "");
        }
        QCOMPARE(problemsWithoutData({{"example.seed", "2"}}),
                 "(example.seed: This applies to built-in examples, and has no effect on files.)");
    }

    void movingModulesNeedsAGeometryThatFits() {
        QCOMPARE(
            problemsOf(jobs::detector, {}, &m_bare),
            "input.detector: The input has no geometry. Put its detectors.csv beside the events, or name it here.");
        Dataset misfit = m_placed;
        misfit.hitsOffModule = 4;
        for (const auto& [key, text] : {std::pair("misalign.shift", "1, 0, 0"),
                                        {"misalign.tilt", "0, 0, 0.1"},
                                        {"misalign.where", "cz > 0"},
                                        {"misalign.file", "moves.csv"}}) {
            QCOMPARE(problemsOf(jobs::grid, {{key, text}}, &m_placed), "");
            QCOMPARE(problemsOf(jobs::grid, {{key, text}}, &m_bare),
                     QString("%1: This needs the modules, and the input has no geometry. Give one in input.detector.")
                         .arg(key));
            QCOMPARE(problemsOf(jobs::grid, {{key, text}}, &misfit),
                     QString("(%1: The geometry does not fit the hits, so they would move with the wrong modules. "
                             "Check input.detector.)")
                         .arg(key));
        }
    }

    void checksTheFilterAndTheFold() {
        QCOMPARE(problemsOf(jobs::grid, {{"input.where", "zz > 0"}}, &m_bare),
                 "input.where: Unknown column \"zz\" at character 1. Did you mean z?");
        QCOMPARE(problemsOf(jobs::fold, {{"fold.values", "[]"}}, &m_bare),
                 "fold.values: There is no value. Add one, such as count().");
        VERIFY_CONTAINS(problemsOf(jobs::fold, {{"fold.table", "modules"}}, &m_bare).toStdString(),
                        "fold.table: This input gives no table 'modules'. Choose one of hits, ");
    }

    void aGridsRangeMustBeWideEnoughForFloats() {
        QCOMPARE(problemsWithoutData({{"grid.r_min", "5"}, {"grid.r_max", "4"}}),
                 "grid.r_max: 4 mm is not above grid.r_min = 5 mm. Raise this, or lower that.");
        QCOMPARE(problemsWithoutData({{"grid.z_min", "1"}, {"grid.z_max", "1.00000001"}}),
                 "grid.z_max: 1.00000001 mm is not above grid.z_min = 1 mm. Raise this, or lower that.");
    }

    void aGridMustFitTheMemoryAndItsBuffers() {
        const std::string tooSmall = problemsOf(jobs::grid, {{"run.memory", "100 B"}}, &m_bare).toStdString();
        VERIFY_CONTAINS(tooSmall, "run.memory: An event of 3 hits needs ");
        VERIFY_CONTAINS(tooSmall, "is allowed. Raise this limit, or use another device.");
        QCOMPARE(problemsOf(jobs::grid, {{"grid.bins", "512"}, {"grid.phi_bins", "1024"}}, &m_bare, m_gpu),
                 "grid.phi_bins: The grid is too large: an event of 3 layers × 512 × 1,024 cells needs a buffer of 6 "
                 "MiB, and a GPU allows 1 MiB. Use fewer bins.");
        DeviceInfo huge = m_gpu;
        huge.globalBytes = huge.maxAllocationBytes = 1ULL << 40;
        QCOMPARE(problemsOf(jobs::grid, {{"grid.bins", "32768"}, {"grid.phi_bins", "32768"}}, &m_bare, huge),
                 "grid.bins: The grid is too large: an event of 3 layers × 32,768 × 32,768 cells is past the limit of "
                 "2,147,483,647 cells. Use fewer bins.");
    }

    void warnsIfNoParticleCanBeATarget() {
        const Dataset data = test::loadText("x,y,z,layer_id,particle_id\n32,0,0,1,7\n72,0,0,2,7\n116,0,0,3,7\n");
        QCOMPARE(problemsOf(jobs::booklet, {{"truth.min_layers", "3"}}, &data), "");
        QCOMPARE(problemsOf(jobs::booklet, {{"truth.min_layers", "4"}}, &data),
                 "(truth.min_layers: The input has 3 layers, so no particle is a target. Lower this, or set "
                 "input.columns.layer.)");
        QCOMPARE(problemsOf(jobs::booklet, {{"truth.min_layers", "4"}}, &m_bare), "");
    }
};

SEEDBED_TEST(ValidateTest)
#include "validate_test.moc"
