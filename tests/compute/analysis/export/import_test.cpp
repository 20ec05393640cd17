#include "compute/analysis/export/acts_import.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace seedbed;

class ImportTest : public QObject {
    Q_OBJECT

    using Fields = std::map<std::string, std::string>;

    /// What ACTS 48.1 holds by default, with these fields changed or added.
    static std::string dumpWith(const Fields& changes) {
        QString text = QString::fromStdString(readTextFile(test::sourcePath("tests/acts/default_seeding.json")).text);
        for (const auto& [name, value] : changes) {
            const QString field = QString::fromStdString('"' + name + "\": ");
            const QRegularExpression old("\n " + field + "[^\n]*,");
            text.remove(old).insert(1, "\n" + field + QString::fromStdString(value) + ",");
        }
        return text.toStdString();
    }

    ImportedCuts importText(const std::string& text) const {
        return importActsCuts(readTextFile(m_folder.write("seeding.json", text)));
    }

    /// Through the study file, as a user gets it.
    Study studyOf(const Fields& changes) const {
        Study study;
        applyStudyFile(study, m_folder.write("study.toml", studyFileText(importText(dumpWith(changes)))));
        return study;
    }

    static void expect(const Study& study, const Fields& settings) {
        for (const auto& [name, text] : settings)
            QVERIFY2(study.value("booklet." + name) == parseValue("booklet." + name, text),
                     (name + " is " + toText(study.value("booklet." + name))).c_str());
    }

    test::Folder m_folder;

private slots:
    void actsDefaultsComeInSeedbedsUnits() {
        QVERIFY(importText(dumpWith({})).warnings.empty());
        expect(studyOf({}), {{"field", "2"},
                             {"min_pt", "0.4"},
                             {"impact_max", "20"},
                             {"r_max", "600"},
                             {"z_min", "-2800"},
                             {"middle_r_min", "60"},
                             {"middle_r_max", "120"},
                             {"delta_r_min", "5"},
                             {"delta_r_max", "270"},
                             {"top_delta_r_max", "auto"},
                             {"delta_z_max", "inf"},
                             {"seeds_per_middle", "5"},
                             {"support_curvature", "3e-5"},
                             {"confirm", "false"}});
    }

    void whatRoundsToTheLargestFloatIsNoLimit() {
        expect(studyOf({{"collisionRegionMax", "3.40282346e38"}}), {{"vertex_z_max", "inf"}});
    }

    void anOddNameInAWarningLeavesTheStudyReadable() {
        expect(studyOf({{"a\x7f", "1"}, {"b\\u0000", "1"}}), {{"min_pt", "0.4"}});
    }

    void fieldsThatOverruleOthersDoSoHere() {
        expect(
            studyOf(
                {{"deltaRMinTop", "9"}, {"deltaRMaxBottom", "80"}, {"maxSeedsPerSpM", "1"}, {"compatSeedLimit", "0"}}),
            {{"delta_r_min", "5"},
             {"top_delta_r_min", "9"},
             {"delta_r_max", "80"},
             {"top_delta_r_max", "270"},
             {"seeds_per_middle", "2"},
             {"support_limit", "1"}});
        Fields byZ{{"zBinEdges", "[-900, -100, 100, 500, 800]"},
                   {"rRangeMiddleSP", "[[1, 2], [40, 90], [40, 90], [50, 70]]"},
                   {"zBinsCustomLooping", "[4, 2, 3]"}};
        expect(studyOf(byZ), {{"z_min", "-900"},
                              {"middle_r_max", "inf"},
                              {"middle_ranges", "{z_min = -100, z_max = 500, r_min = 40, r_max = 90}, {z_min = 500, "
                                                "z_max = 800, r_min = 50, r_max = 70}"}});
        byZ["useVariableMiddleSPRange"] = "true";
        expect(studyOf(byZ), {{"middle_inner_margin", "10"}, {"middle_ranges", "{z_min = -100, z_max = 800}"}});
    }

    void otherVersionsFieldsAreTaken() {
        expect(studyOf({{"maxPtScattering", "10"}, {"deltaPhiMax", "0.085"}}),
               {{"max_pt_scattering", "10"}, {"delta_phi_max", "0.085"}});
    }

    void whatCannotBeHonouredIsSaid() {
        for (const auto& [name, value] : Fields{{"rMin", "33"},
                                                {"phiMax", "1"},
                                                {"useExtraCuts", "true"},
                                                {"useTimeDoubletCut", "true"},
                                                {"inputVertices", "\"found\""},
                                                {"deltaZMin", "-5"},
                                                {"compatSeedLimit", "20"},
                                                {"impactWeightFactor", "-1"},
                                                {"phiBinDeflectionCoverage", "3"},
                                                {"zBinNeighborsTop", "[[0, 0], [0, 0]]"},
                                                {"somethingNew", "1"}}) {
            const ImportedCuts imported = importText(dumpWith({{name, value}}));
            QVERIFY2(imported.warnings.size() == 1, name.c_str());
            VERIFY_CONTAINS(imported.warnings[0], name);
            VERIFY_CONTAINS(studyFileText(imported), "# Warning: " + imported.warnings[0]);
        }
    }

    void aFieldsNameNeverBecomesASetting() {
        expect(studyOf({{R"(x\nbooklet.row_gap = 7\n#)", "1"}}), {{"row_gap", "2"}});
    }

    void badFilesAreRefusedByName() {
        const auto errorOf = [&](const std::string& text) { return test::errorOf([&] { importText(text); }); };
        VERIFY_CONTAINS(errorOf("{}"), "seeding.json: the JSON has no 'bFieldInZ'. Dump every field");
        VERIFY_CONTAINS(errorOf("{\n\"a\": NaN,\nminPt}"), "seeding.json:3");
        VERIFY_CONTAINS(errorOf(dumpWith({{"minPt", "NaN"}})), "minPt is not a number");
        VERIFY_CONTAINS(errorOf(dumpWith({{"seedConfirmation", "\"yes\""}})), "seedConfirmation is not true or false");
        VERIFY_CONTAINS(errorOf(dumpWith({{"zBinEdges", "[5, 1]"}})), "zBinEdges needs two or more edges, which rise");
        VERIFY_CONTAINS(errorOf(dumpWith({{"zBinEdges", "[1, 5, 9]"}, {"rRangeMiddleSP", "[[1, 2]]"}})),
                        "rRangeMiddleSP has 1 value");
    }
};

SEEDBED_TEST(ImportTest)
#include "import_test.moc"
