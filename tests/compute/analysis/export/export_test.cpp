#include "compute/analysis/export/export.h"
#include "compute/stages/seeding/settings.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace seedbed;

namespace {

using Fields = QMap<QString, QString>;

Study studyWith(const std::map<std::string, std::string>& assignments) {
    Study study;
    for (const auto& [key, text] : assignments)
        study.setText(key, text);
    return study;
}

/// No two values are alike, so that fields cannot trade places unseen.
Study distinctTune() {
    return studyWith({{"booklet.field", "-3.8"},
                      {"booklet.min_pt", "0.9"},
                      {"booklet.impact_max", "1.5"},
                      {"booklet.cot_theta_max", "7"},
                      {"booklet.vertex_z_min", "-160"},
                      {"booklet.vertex_z_max", "140"},
                      {"booklet.r_max", "320"},
                      {"booklet.middle_r_min", "50"},
                      {"booklet.middle_r_max", "180"},
                      {"booklet.delta_r_min", "12"},
                      {"booklet.delta_r_max", "90"},
                      {"booklet.bottom_delta_r_min", "8"},
                      {"booklet.top_delta_r_max", "130"},
                      {"booklet.delta_z_max", "600"},
                      {"booklet.sigma_scattering", "2.5"},
                      {"booklet.radiation_length", "0.1"},
                      {"booklet.seeds_per_middle", "10"},
                      {"booklet.support_weight", "150"},
                      {"booklet.support_curvature", "0.0002"},
                      {"booklet.support_delta_r", "6"},
                      {"booklet.support_limit", "4"}});
}

Fields matchesIn(const std::string& text, const QString& pattern) {
    Fields fields;
    const QRegularExpression field(pattern, QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : field.globalMatch(QString::fromStdString(text)))
        fields[match.captured(1)] += match.captured(2); // a repeated field shows as a wrong value
    return fields;
}

Fields actsFields(const Study& study) {
    return matchesIn(exportedCuts(study, ExportTarget::Acts).text, R"(^    (\w+)=(.+),  #.*$)");
}

Fields tracccFields(const Study& study) {
    return matchesIn(exportedCuts(study, ExportTarget::Traccc).text, R"((?:^| )--seedfinder-([\w-]+)=(\S+))");
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT
private slots:
    void actsGetsEachFieldWithItsUnit() {
        // z reaches 160 + 7 × 320 = 2400.
        const Fields expected{{"interactionPointCut", "True"},
                              {"helixCutTolerance", "1"},
                              {"impactWeightFactor", "1"},
                              {"useDeltaRinsteadOfTopRadius", "False"},
                              {"seedWeightIncrement", "0"},
                              {"numSeedIncrement", "1"},
                              {"seedConfirmation", "False"},
                              {"bFieldInZ", "3.8 * u.T"},
                              {"minPt", "0.9 * u.GeV"},
                              {"impactMax", "1.5 * u.mm"},
                              {"cotThetaMax", "7"},
                              {"collisionRegionMin", "-160 * u.mm"},
                              {"collisionRegionMax", "140 * u.mm"},
                              {"rMax", "320 * u.mm"},
                              {"zMin", "-2401 * u.mm"},
                              {"zMax", "2401 * u.mm"},
                              {"rMinMiddle", "50 * u.mm"},
                              {"rMaxMiddle", "180 * u.mm"},
                              {"deltaRMinBottom", "8 * u.mm"},
                              {"deltaRMaxBottom", "90 * u.mm"},
                              {"deltaRMinTop", "12 * u.mm"},
                              {"deltaRMaxTop", "130 * u.mm"},
                              {"deltaRMax", "130 * u.mm"},
                              {"deltaRMin", "6 * u.mm"},
                              {"deltaZMin", "-600 * u.mm"},
                              {"deltaZMax", "600 * u.mm"},
                              {"sigmaScattering", "2.5"},
                              {"radLengthPerSeed", "0.1"},
                              {"deltaInvHelixDiameter", "0.0002 / u.mm"},
                              {"compatSeedWeight", "150"},
                              {"compatSeedLimit", "4"},
                              {"maxSeedsPerSpM", "9"},
                              {"maxSeedsPerSpMConf", "10"}};
        QCOMPARE(actsFields(distinctTune()), expected);
    }

    void actsGetsTheOptionalRules() {
        const Fields fields =
            actsFields(studyWith({{"booklet.confirm", "true"},
                                  {"booklet.confirmed_per_middle", "7"},
                                  {"booklet.confirm_forward_inner_tops", "3"},
                                  {"booklet.z_max", "900"},
                                  {"booklet.middle_r_min", "40"},
                                  {"booklet.middle_ranges", "{z_min = 300, r_max = 90}, {z_max = 0, r_min = 50}"}}));
        QCOMPARE(fields["maxSeedsPerSpM"] + fields["maxSeedsPerSpMConf"] + fields["maxQualitySeedsPerSpMConf"], "627");
        QCOMPARE(fields["nTopForSmallR"], "23"); // central, then forward
        QCOMPARE(fields["zBinEdges"], "[-2254, 0, 300, 900]");
        QCOMPARE(fields["rRangeMiddleSP"], "[[50, 200], [40, 0], [40, 90]]");
        QCOMPARE(fields["zBinsCustomLooping"], "[1, 3]");
        QCOMPARE(fields["zBinNeighborsTop"], "[(0, 2), (-1, 1), (-2, 0)]");
        QCOMPARE(actsFields(studyWith({{"booklet.support_limit", "0"}}))["compatSeedWeight"], "0");
        const Study both = studyWith({{"booklet.middle_inner_margin", "5"}, {"booklet.middle_r_min", "40"}});
        QCOMPARE(actsFields(both)["deltaRMiddleMaxSPRange"], "-2 * u.mm");
        VERIFY_CONTAINS(exportedCuts(both, ExportTarget::Acts).warnings.at(0), "ACTS ignores the other limits");
    }

    void tracccGetsEachFlagInItsUnit() {
        const Fields expected{{"bFieldInZ", "3.8"},           {"minPt", "0.9"},
                              {"impactMax", "1.5"},           {"cotThetaMax", "7"},
                              {"vertex-range", "-160:140"},   {"r-range", "0:320"},
                              {"z-range", "-2401:2401"},      {"deltaR-range", "8:130"},
                              {"deltaZMax", "600"},           {"sigmaScattering", "2.5"},
                              {"maxPtScattering", "1000000"}, {"deltaInvHelixDiameter", "0.0002"},
                              {"compatSeedWeight", "150"},    {"compatSeedLimit", "4"},
                              {"maxSeedsPerSpM", "10"}};
        QCOMPARE(tracccFields(distinctTune()), expected);
    }

    void openCutsOverrideTheTargetsOwnLimits() {
        const Fields acts = actsFields({});
        QCOMPARE(acts["rMinMiddle"], "0 * u.mm");
        QCOMPARE(acts["rMaxMiddle"], "200 * u.mm");
        QCOMPARE(acts["deltaZMin"], "float(\"-inf\")");
        QCOMPARE(tracccFields({})["deltaZMax"], "4508"); // twice 250 + 10.01788 × 200, rounded up
        const Fields open = tracccFields(studyWith({{"booklet.delta_r_max", "inf"}, {"booklet.vertex_z_min", "-inf"}}));
        QCOMPARE(open["deltaR-range"], "20:200");
        QCOMPARE(open["vertex-range"], "-1e+30:250");
        QCOMPARE(open["z-range"], "-10000:10000");
    }

    void everyTripletSettingIsWrittenOrWarnedOf() {
        for (const ExportTarget target : {ExportTarget::Acts, ExportTarget::Traccc}) {
            QVERIFY(exportedCuts({}, target).warnings.empty());
            for (const SettingInfo* info : allSettings()) {
                if (info->stage != stages::seeding || info->group == "Links" || info->group == "Method")
                    continue;
                const char* value = info->type == ValueType::Flag   ? "true"
                                    : info->type == ValueType::Rows ? "{z_min = 0}"
                                    : info->key.ends_with("_max")   ? "60"
                                                                    : "7";
                const bool needsConfirm = info->group == "Confirmation" && info->type != ValueType::Flag;
                const Study usual = Study().setText("booklet.confirm", needsConfirm ? "true" : "false");
                QVERIFY2(exportedCuts(Study(usual).setText(info->key, value), target).text !=
                             exportedCuts(usual, target).text,
                         info->key.data());
            }
        }
    }

    void settingsWithoutACounterpartAreNamed() {
        const Study study = studyWith({{"booklet.middle_r_min", "60"}, {"misalign.shift", "[0.1, 0, 0]"}});
        const ExportedCuts traccc = exportedCuts(study, ExportTarget::Traccc);
        const std::vector<std::string> expected{
            "This study sets booklet.middle_r_min, which has no counterpart in traccc.",
            "This study sets misalign.*, which has no counterpart in traccc."};
        QCOMPARE(traccc.warnings, expected);
        VERIFY_CONTAINS(traccc.text, "# Warning: " + expected[0]);
        VERIFY_CONTAINS(traccc.text, "#   booklet.radiation_length\n");
        QCOMPARE(exportedCuts(study, ExportTarget::Acts).warnings.size(), 1U);
        QCOMPARE(exportedCuts(studyWith({{"booklet.variance_z", "1"}}), ExportTarget::Acts).warnings.size(), 1U);
        QCOMPARE(exportedCuts(studyWith({{"booklet.variance_z", "0"}}), ExportTarget::Acts).warnings.size(), 0U);
    }

    void usersTextNeverBecomesCode() {
        const Study study = studyWith({{"input.where", "r < 100\nimport os"}});
        QVERIFY(exportedCuts(study, ExportTarget::Acts).text.find("import os") == std::string::npos);
    }

    void cutsThatTheGridRefusesAreWarnedOf() {
        const auto warningOf = [](const char* key, const char* value) {
            return exportedCuts(studyWith({{key, value}}), ExportTarget::Acts).warnings.at(0);
        };
        VERIFY_CONTAINS(warningOf("booklet.min_pt", "0.03"), "turns back at r = 100.1 mm");
        VERIFY_CONTAINS(warningOf("booklet.delta_r_max", "198"), "at r = 2 mm");
    }

    void studiesWithoutAMeaningThereAreRefused() {
        const auto errorFor = [](const char* key, const char* value) {
            return test::errorOf([&] { exportedCuts(studyWith({{key, value}}), ExportTarget::Acts); });
        };
        VERIFY_CONTAINS(errorFor("booklet.method", "links"), "no seeder like links");
        VERIFY_CONTAINS(errorFor("booklet.field", "0"), "Give the field that they are to assume");
        VERIFY_CONTAINS(errorFor("booklet.r_max", "inf"), "booklet.r_max");
        VERIFY_CONTAINS(errorFor("booklet.min_pt", "-1"), "out of range");
        VERIFY_CONTAINS(errorFor("booklet.delta_r_min", "150"), "nothing can pass");
        VERIFY_CONTAINS(test::errorOf([] { exportTargetNamed("root"); }), "exported to 'root'. Choose acts or traccc");
    }
};

SEEDBED_TEST(ExportTest)
#include "export_test.moc"
