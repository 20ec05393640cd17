#include "compute/base/core/repeatable.h"
#include "tests/compute/stages/misalign/fixtures.h"
#include "tests/support/csv_text.h"

#include <fmt/core.h>

using namespace seedbed;
using namespace seedbed::test;

namespace {

double largestDistance(const Table& one, const Table& other) {
    double largest = 0;
    for (std::size_t row = 0; row < one.rowCount(); ++row) {
        const auto gap = [&](const char* name) { return one[name].number(row) - other[name].number(row); };
        largest = std::max(largest, std::hypot(gap("x"), gap("y"), gap("z")));
    }
    return largest;
}

bool liesAt(const Table& hits, std::size_t row, float x, float y, float z) {
    return largestDistance(hits.slice(row, 1), {{"x", std::vector{x}}, {"y", std::vector{y}}, {"z", std::vector{z}}}) <
           2e-5;
}

double rootMeanSquare(std::size_t count, const std::function<double(std::size_t)>& value) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i)
        sum += value(i) * value(i);
    return std::sqrt(sum / static_cast<double>(count));
}

} // namespace

class MisalignmentTest : public QObject {
    Q_OBJECT
    const Dataset m_example = loadPath("example:silicon", {{"example.events", "2"}, {"example.particles", "500"}});
    const Dataset m_small = hitsOnThreeModules();

private slots:
    void nothingMovesUnlessAsked() {
        const Folder folder;
        const std::string same = folder.write("same.csv", threeModules).string();
        COMPARE_TABLES(movedHits(m_small, {}), m_small.event(0)->hits);
        COMPARE_TABLES(movedHits(m_small, {{"misalign.file", same}}), m_small.event(0)->hits);
        const Table moved =
            movedHits(m_small, {{"misalign.tilt", "[0.1, 0.1, 0.1]"}, {"misalign.where", "shape == 'trapezoid'"}});
        COMPARE_TABLES(moved.slice(0, 3), m_small.event(0)->hits.slice(0, 3));
        QVERIFY(!liesAt(moved, 3, 3, 60, 500));
    }

    void turnsAboutXThenYThenZAndThenOffsets() {
        for (const Dataset& data : {m_small, loadText("x,y,z\n100,0,0\n")}) {
            QVERIFY(liesAt(movedHits(data, {{"misalign.turn", "[0, 0, 0.001]"}}), 0, 99.99995F, 0.1F, 0));
            QVERIFY(liesAt(movedHits(data, {{"misalign.turn", "[1.5707963268, 1.5707963268, 1]"},
                                            {"misalign.offset", "[1, 2, 3]"}}),
                           0, 1, 2, -97));
        }
    }

    void randomMovesAreInTheModulesFrame() {
        const Table tilted = movedHits(m_small, {{"misalign.tilt", "[0.1, 0.1, 0.1]"}});
        QVERIFY(liesAt(tilted, 0, 100, 0, 0) && !liesAt(tilted, 1, 100, 4, -200));
        const Misalignment plan = planMisalignment(
            studyWith({{"misalign.shift", "[0.1, 0, 0.3]"}, {"misalign.tilt", "[0, 0.002, 0]"}}), m_example);
        const std::vector<Transform>& nominal = m_example.geometry->transforms;
        const auto shift = [&](std::size_t i) { return toLocal(nominal[i], plan.transforms[i].centre); };
        const auto tilt = [&](std::size_t i) {
            return toLocal(nominal[i], toGlobal(plan.transforms[i], {100, 0, 0})).z - shift(i).z;
        };
        QVERIFY(std::abs(rootMeanSquare(nominal.size(), [&](std::size_t i) { return shift(i).x; }) - 0.1) < 0.003);
        QVERIFY(rootMeanSquare(nominal.size(), [&](std::size_t i) { return shift(i).y; }) < 1e-4);
        QVERIFY(std::abs(rootMeanSquare(nominal.size(), [&](std::size_t i) { return shift(i).z; }) - 0.3) < 0.009);
        QVERIFY(std::abs(rootMeanSquare(nominal.size(), tilt) - 0.2) < 0.006);
    }

    void aModulesMoveDependsOnTheSeedAndItsIdAlone() {
        const auto moves = [&](const char* where, const char* seed) {
            const Study study =
                studyWith({{"misalign.shift", "[1, 1, 1]"}, {"misalign.where", where}, {"misalign.seed", seed}});
            return modulesTable(m_small, planMisalignment(study, m_small), m_small.moduleHits);
        };
        COMPARE_TABLES(moves("cz > 0", "4").slice(2, 1), moves("", "4").slice(2, 1));
        QCOMPARE(spelled(moves("cz > 0", "4")["shift_x"].slice(0, 2)), "0 0");
        QVERIFY(firstDifference(moves("", "5"), moves("", "4")));
    }

    void appliesAFileOfMoves() {
        const Folder folder;
        const auto movedBy = [&](const std::string& text) {
            return movedHits(m_small, {{"misalign.file", folder.write("moves.csv", text).string()}});
        };
        const Table moved =
            movedBy("volume_id,layer_id,module_id,shift_u,shift_x,turn_z\n1,1,1,2,0.5,0\n2,1,1,0,0,1.57079633\n");
        QVERIFY(liesAt(moved, 1, 100.5F, 6, -200) && liesAt(moved, 2, 0, 100, 7) && liesAt(moved, 3, -10, 53, 500));
        VERIFY_CONTAINS(errorOf([&] { movedBy("volume_id,layer_id,module_id,shift_x\n1,1,2,1\n"); }),
                        "has no volume 1, layer 1, module 2");
        VERIFY_CONTAINS(errorOf([&] { movedBy("volume_id,layer_id,module_id,shift_x,tilt_x\n1,1,1,1,1\n"); }),
                        "'tilt_x' is no known move");
        VERIFY_CONTAINS(errorOf([&] { movedBy("volume_id,layer_id,module_id,shift_x\n1,1,1,\n"); }),
                        "moves.csv:2: shift_x is missing");
        VERIFY_CONTAINS(errorOf([&] { movedBy("volume_id,layer_id,module_id,shift_x\n1,1,1,1\n1,1,1,2\n"); }),
                        "moves.csv:3: volume 1, layer 1, module 1 is also at");
        VERIFY_CONTAINS(errorOf([&] { movedBy("volume_id,layer_id,module_id\n1,1,1\n"); }),
                        "moves.csv:1: there is no column that moves a module");
        VERIFY_CONTAINS(errorOf([&] { movedBy(geometryHeader + "1,1,1,0,0,0,2,0,0,0,1,0,0,0,1,1,1,1\n"); }),
                        "moves.csv:2: the module's matrix is no rotation");
    }

    void passesOverNoColumnOfMoves() {
        const Folder folder;
        const auto refusal = [&](const std::string& text) {
            return errorOf([&] { movedHits(m_small, {{"misalign.file", folder.write("moves.csv", text).string()}}); });
        };
        for (const auto& [name, meant] :
             {std::pair("rot_z", "turn_z"), std::pair("Rx", "turn_x"), std::pair("rot_u", "tilt_u"),
              std::pair("dgamma", "tilt_w"), std::pair("dy", "shift_y"), std::pair("shfit_v", "shift_v")})
            VERIFY_CONTAINS(refusal(fmt::format("volume_id,layer_id,module_id,shift_u,{}\n1,1,1,0,0.05\n", name)),
                            fmt::format("If it means {},", meant));
        QCOMPARE(refusal(",volume_id,layer_id,module_id,shift_u\n0,1,1,1,2\n"), "");

        const auto placedWith = [&](std::string_view column, std::string_view value) {
            return refusal(
                fmt::format("{},{}{},1,1,1,100,0,0,0,0,1,1,0,0,0,1,0,10,10,300\n", column, geometryHeader, value));
        };
        VERIFY_CONTAINS(placedWith("turn_z", "0.1"), "'turn_z' has no effect beside cx");
        VERIFY_CONTAINS(placedWith("shift_x", "0.1"), "moves.csv:2: shift_x has no effect beside cx");
        QCOMPARE(placedWith("shift_x", "0"), "");
    }

    void refusesAFilterThatLeavesNothingToMove() {
        const auto problemsWith = [&](const char* where) {
            return findDetectorProblems(studyWith({{"misalign.where", where}}), &m_small);
        };
        VERIFY_CONTAINS(errorOf([&] { requireValid(problemsWith("volume_id == 8")); }),
                        "selects none of the 3 modules");
        QVERIFY(problemsWith("volume_id == 2").empty());

        const Folder folder;
        const std::string moves = folder.write("moves.csv", "volume_id,layer_id,module_id,shift_x\n1,1,1,1\n").string();
        const auto refusal = [&](const char* where) {
            return errorOf([&] { movedHits(m_small, {{"misalign.file", moves}, {"misalign.where", where}}); });
        };
        VERIFY_CONTAINS(refusal("volume_id == 2"), "selects none of the modules that this file moves");
        QCOMPARE(refusal("volume_id == 1"), "");
    }

    void aMoveAndItsInverseReturnTheHits() {
        const Study study = studyWith({{"misalign.shift", "[0.5, 0.5, 0.5]"},
                                       {"misalign.tilt", "[0.01, 0.01, 0.01]"},
                                       {"misalign.turn", "[0, 0.002, 0.01]"}});
        Host host;
        Dataset moved = m_example;
        holdEvents(moved, {*m_example.event(0)});
        editEvents(moved, [&](Event& event) { event.hits = movedOn(host, moved, study); });
        Geometry geometry = *m_example.geometry;
        geometry.transforms = planMisalignment(study, m_example).transforms;
        moved.geometry = std::make_shared<const Geometry>(geometry);
        const Folder folder;
        const auto nominal =
            folder.write("nominal.csv", toCsv(placementsTable(geometry, m_example.geometry->transforms)));
        QVERIFY(largestDistance(moved.event(0)->hits, m_example.event(0)->hits) > 10);
        QVERIFY(largestDistance(movedHits(moved, {{"misalign.file", nominal.string()}}), m_example.event(0)->hits) <
                0.001);
    }

    void smearsAroundTheBeamAndAlongTheAxis() {
        Host host;
        const Study study = studyWith({{"input.smear", "[0.1, 0.4]"}});
        const Event& event = *m_example.event(1);
        const Table smeared = movedOn(host, m_example, study, EventRange{1, 2});
        COMPARE_TABLES(movedOn(host, m_example, study).slice(m_example.events[0].hitCount, smeared.rowCount()),
                       smeared);
        const auto change = [&](std::size_t row) {
            const double x = event.hits["x"].number(row), y = event.hits["y"].number(row), r = std::hypot(x, y);
            const double dx = smeared["x"].number(row) - x, dy = smeared["y"].number(row) - y,
                         dz = smeared["z"].number(row) - event.hits["z"].number(row);
            const bool disc =
                m_example.layout[std::ranges::upper_bound(event.layerStarts, row) - event.layerStarts.begin() - 1]
                    .axis == Axis::R;
            const double outwards = (dx * x + dy * y) / r;
            return std::array{(dy * x - dx * y) / r, disc ? outwards : dz, disc ? dz : outwards};
        };
        const std::array widths{0.1, 0.4, 0.0};
        for (std::size_t i = 0; i < widths.size(); ++i)
            QVERIFY(std::abs(rootMeanSquare(smeared.rowCount(), [&](std::size_t row) { return change(row)[i]; }) -
                             widths[i]) < 0.04 * widths[i] + 1e-4);
    }

    void smearsFromTheBeamAndAnewInEachEvent() {
        const auto smearedY = [](std::string_view hit, std::string_view beam) {
            const Dataset data = loadFiles({{"1-hits.csv", hit}, {"2-hits.csv", hit}}, {{"input.beam", beam}});
            return movedHits(data, {{"input.smear", "[1, 0]"}})["y"];
        };
        const Column centred = smearedY("x,y,z\n100,0,0\n", "0, 0");
        QVERIFY(centred.number(0) != centred.number(1));
        QCOMPARE(spelled(smearedY("x,y,z\n130,0,0\n", "30, 0")), spelled(centred));
    }

    void validatesItsSettings() {
        const Dataset bare = loadText("x,y,z\n1,2,3\n");
        const Study shifted = studyWith({{"misalign.shift", "[1, 0, 0]"}});
        QCOMPARE(findDetectorProblems(shifted, &bare).at(0).key, "misalign.shift");
        QVERIFY(findDetectorProblems(shifted, &m_small).empty() && findDetectorProblems(shifted, nullptr).empty());
        QCOMPARE(findDetectorProblems(studyWith({{"misalign.where", "volume == 1"}}), nullptr).at(0).key,
                 "misalign.where");
    }

    void repeatableFunctionsAreAccurate() {
        for (int step = -700; step <= 700; ++step) {
            const double x = step / 100.0;
            QVERIFY(std::abs(repeatable::sinCos(x).sin - std::sin(x)) < 1e-14 &&
                    std::abs(repeatable::sinCos(x).cos - std::cos(x)) < 1e-14);
            QVERIFY(std::abs(repeatable::log(std::exp(5 * x)) - 5 * x) < 1e-12 &&
                    std::abs(repeatable::sinh(x) - std::sinh(x)) < 1e-11);
        }
    }
};

SEEDBED_TEST(MisalignmentTest)
#include "misalignment_test.moc"
