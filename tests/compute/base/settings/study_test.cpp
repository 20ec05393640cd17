#include "compute/base/core/text.h"
#include "compute/base/expression/settings.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/presets.h"
#include "compute/base/settings/run_settings.h"
#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/misalign/settings.h"
#include "tests/support/test.h"

using namespace seedbed;

class StudyTest : public QObject {
    Q_OBJECT

    static std::string errorOfText(const char* key, const char* text) {
        return test::errorOf([&] { Study().setText(key, text); });
    }

    static std::string errorOfFile(std::string_view text) {
        const test::Folder folder;
        Study study;
        return test::errorOf([&] { applyStudyFile(study, folder.write("s.toml", text)); });
    }

private slots:
    void everySettingIsFullyDeclared() {
        for (const SettingInfo* info : allSettings()) {
            const std::string key = withEachReplaced(info->key, '*', "a");
            QVERIFY2(!info->label.empty() && info->help.ends_with('.'), key.c_str());
            QCOMPARE(&findSetting(key), info);
            QVERIFY2(parseValue(key, toText(info->defaultValue)) == info->defaultValue, key.c_str());
        }
    }

    void textIsReadByTheKeysType() {
        Study study;
        study.setText("grid.bins", " 1_000 ").setText("grid.z_min", "-.5").setText("grid.axis", "r");
        study.setText("input.beam", "1, -2.5").setText("input.paths", "a, b.csv").setText("run.memory", "\"2 GiB\"");
        QCOMPARE(study[settings::gridBins], 1000);
        QCOMPARE(study[settings::gridZMin], -0.5);
        QCOMPARE(study[settings::gridAxis], AxisChoice::R);
        QCOMPARE(study[settings::inputBeam], (std::vector{1.0, -2.5}));
        QCOMPARE(study[settings::inputPaths], std::vector<std::string>{"a, b.csv"});
        QCOMPARE(deviceOptions(study).memoryBytes, 2ULL << 30);
        QCOMPARE(study.setText("grid.z_min", "auto")[settings::gridZMin], std::nullopt);
    }

    void aCopyAndItsOriginalChangeApart() {
        const std::array<std::function<void(Study&)>, 4> edits{
            [](Study& study) { study.set(settings::gridBins, 9); }, [](Study& study) { study.reset("grid.bins"); },
            [](Study& study) { study.suggest({}); }, [](Study& study) { study.namePreset({"velo"}); }};
        const auto made = [] {
            return Study().set(settings::gridBins, 7).suggest({{"grid.phi_bins", std::int64_t{5}}});
        };
        const auto isAsMade = [&](const Study& study) {
            return study == made() && study.given() == made().given() && study.suggested() == made().suggested() &&
                   study.namedPreset().name.empty();
        };
        for (const auto& edit : edits) {
            Study original = made();
            Study copy = original;
            edit(copy);
            QVERIFY(isAsMade(original) && !isAsMade(copy));
            copy = original;
            edit(original);
            QVERIFY(isAsMade(copy) && !isAsMade(original));
        }
    }

    void badTextSaysWhatWouldDo() {
        VERIFY_CONTAINS(errorOfText("grid.phibins", "1"), "Did you mean grid.phi_bins?");
        VERIFY_CONTAINS(errorOfText("grid.bins", "2.5"), "a whole number from 1");
        VERIFY_CONTAINS(errorOfText("grid.bins", "true"), "a whole number");
        VERIFY_CONTAINS(errorOfText("grid.bins", "4\nx = 1"), "a whole number");
        VERIFY_CONTAINS(errorOfText("grid.z_min", "1,5"), "a number in mm");
        VERIFY_CONTAINS(errorOfText("grid.axis", "phi"), "one of auto, z, r");
        VERIFY_CONTAINS(errorOfText("input.beam", "[1, 2, 3]"), "[x, y]");
    }

    void valuesOutOfRangeAreProblems() {
        for (const auto& [key, text] : {std::pair{"grid.bins", "0"},
                                        {"grid.z_min", "nan"},
                                        {"grid.z_max", "inf"},
                                        {"grid.z_max", "1e39"},
                                        {"grid.r_max", "0"},
                                        {"run.memory", "lots"}}) {
            const auto problems = findRangeProblems(Study().setText(key, text), upTo(stages::grid));
            QCOMPARE(problems.size(), 1U);
            QCOMPARE(problems[0].key, key);
        }
        QVERIFY(findRangeProblems(Study().setText("grid.bins", "0"), {stages::input}).empty());
    }

    void anEditNamesItsStage() {
        const Study finer = Study().set(settings::gridBins, 64);
        QCOMPARE(changedStages(Study(), finer), (Stages{stages::grid}));
        QCOMPARE(changedStages(finer, Study().set(settings::inputBeam, {1, 0})), (Stages{stages::input, stages::grid}));
        QCOMPARE(changedStages(Study(), Study(finer).set(settings::gridBins, 32)), (Stages{}));
        // A define belongs to Select, unless an earlier stage may use it.
        const Study chosen = Study().setText("misalign.where", "far");
        QCOMPARE(changedStages(finer, Study(finer).setText("define.far", "cz > 0")), (Stages{stages::select}));
        QCOMPARE(changedStages(chosen, Study(chosen).setText("define.far", "cz > 0")),
                 (Stages{stages::misalign, stages::select}));
        QCOMPARE(changedStages(chosen, Study(chosen).setText("input.where", "z > 0")), (Stages{stages::select}));
    }

    void aFileGivesBackItsStudyAndMovesWithItsData() {
        const test::Folder folder;
        Study study;
        study.set(settings::inputPaths, {folder.path() / "a/d \"é\"\\"})
            .set(settings::gridZMax, 0.1 + 0.2)
            .set(settings::gridZMin, -1e15);
        study.setText("input.layout",
                      "[{volume_id = \"18446744073709551615\", layer_id = 2, axis = \"r\", min = 0.1, max = 7}]");
        Study read;
        const std::string text = studyFileText(study, folder.path() / "a/out");
        applyStudyFile(read, folder.write("a/out/study.toml", text));
        QCOMPARE(differingKeys(read, study), std::vector<std::string>());
        applyStudyFile(read, folder.write("b/out/study.toml", text));
        QCOMPARE(read[settings::inputPaths].at(0), folder.path() / "b/d \"é\"\\");
    }

    void aSavedAutoStillOverrulesThePreset() {
        const test::Folder folder;
        const Study::Values preset{{"grid.z_max", 7.0}, {"input.where", std::string("r < 9")}};
        const Study study = Study().suggest(preset).setText("grid.z_max", "auto").setText("input.where", "");
        Study read;
        applyStudyFile(read, folder.write("study.toml", studyFileText(study, folder.path())));
        QCOMPARE(differingKeys(read.suggest(preset), study), std::vector<std::string>());
    }

    void aSavedStudyStillKeepsAwayWhatItsNamedPresetDid() {
        const test::Folder folder;
        Study study, read;
        applyPreset(study, "trackml");
        applyStudyFile(read, folder.write("study.toml", studyFileText(study, folder.path())));
        QCOMPARE(differingKeys(read.suggest(findPreset("velo")->values), study), std::vector<std::string>());
    }

    void scenariosComeBackInTheirOrder() {
        const test::Folder folder;
        const Study plain = Study().set(settings::inputPaths, {folder.path() / "a"});
        const Study study =
            Study(plain).setText("input.where", "far").setText("define.far", "r > 50").setText("grid.z_max", "7");
        const std::vector<Scenario> scenarios{
            {"z \"plain\" # µ.]", plain},
            {"same", study},
            {"other", Study(study).set(settings::inputPaths, {folder.path() / "b"}).setText("define.near", "r < 9")}};
        const auto file = folder.write("s.toml", studyFileText(study, scenarios, folder.path()));
        Study read;
        applyStudyFile(read, file);
        QVERIFY(read == study);
        QVERIFY(readScenarios(file, read) == scenarios);
        QVERIFY(studyFileText(study, scenarios, folder.path()).starts_with("format = 2\n"));
        QVERIFY(studyFileText(study, folder.path()).starts_with("format = 1\n"));

        const auto refusal = [&](std::string_view text) {
            return test::errorOf([&] { readScenarios(folder.write("s.toml", text), study); });
        };
        VERIFY_CONTAINS(refusal("[scenario.a]\ngrid.bin = 3\n"), "s.toml:2: There is no setting 'grid.bin'");
        VERIFY_CONTAINS(refusal("[scenario.a]\nunset = ['bin']\n"), "s.toml:2: There is no setting 'bin'");
        VERIFY_CONTAINS(refusal("[scenario.a]\nunset = 3\n"), "no list of keys");
        VERIFY_CONTAINS(refusal("[[scenario]]\n"), "no table with a name");
    }

    void aBadFileNamesItsLine() {
        VERIFY_CONTAINS(errorOfFile("format = 1\n[grid]\nbin = 3\n"), "s.toml:3: There is no setting 'grid.bin'");
        VERIFY_CONTAINS(errorOfFile("[grid]\naxis = \"x\"\n"), "s.toml:2: grid.axis cannot be");
        VERIFY_CONTAINS(errorOfFile("\n[grid\n"), "s.toml:2:");
        VERIFY_CONTAINS(errorOfFile("format = 3\n"), "has format 3");
        VERIFY_CONTAINS(errorOfFile("format = '1'\n"), "Write format = 1");
        VERIFY_CONTAINS(errorOfFile("grid.bins = '16'\n"), "numbers, true and false take no quotes");
        std::string deepKey = "# a.b\n";
        for (int part = 0; part < 100'000; ++part)
            deepKey += "'a,'.";
        VERIFY_CONTAINS(errorOfFile(deepKey + "a = 1"), "s.toml:2: a key has more parts than the limit");
        VERIFY_CONTAINS(errorOfFile(std::string(9 << 20, '#')), "more than the limit of 8 MiB");
    }

    void presetsAreValid() {
        QVERIFY(!builtInPresets().empty());
        for (const Preset& preset : builtInPresets()) {
            Study study;
            applyPreset(study, preset.name);
            QVERIFY(!preset.title.empty() && !preset.values.empty());
            QVERIFY(findRangeProblems(study, allStages()).empty());
        }
        VERIFY_CONTAINS(test::errorOf([] {
                            Study study;
                            applyPreset(study, "nothing");
                        }),
                        "trackml");
    }
};

SEEDBED_TEST(StudyTest)
#include "study_test.moc"
