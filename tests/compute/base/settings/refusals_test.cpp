#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/stage.h"
#include "tests/support/test.h"

#include <cmath>

using namespace seedbed;

class RefusalsTest : public QObject {
    Q_OBJECT

    static QString refusalOf(std::string_view key, std::string_view text) {
        return QString::fromStdString(test::errorOf([&] { Study().setText(key, text); }));
    }

    static bool holdsNumbers(const SettingInfo& info) {
        return info.type == ValueType::Integer || info.type == ValueType::Real || info.type == ValueType::Reals;
    }

    /// In a list, the number stands last, after entries that are in range.
    static bool takes(const SettingInfo& info, double number) {
        Value value = number;
        if (info.type == ValueType::Integer)
            value = static_cast<std::int64_t>(number);
        if (info.type == ValueType::Reals) {
            value = info.optional ? std::vector(info.parts.size(), number) : info.defaultValue;
            std::get<std::vector<double>>(value).back() = number;
        }
        return findRangeProblems(Study().setValue(info.key, value), allStages()).empty();
    }

private slots:
    /// The manual's test pins the ends themselves.
    void everyRangeStopsAtItsEnds() {
        for (const SettingInfo* info : allSettings()) {
            if (!holdsNumbers(*info))
                continue;
            const auto [low, high, aboveLow] = info->range;
            const auto beyond = [&](double end, double side) {
                return info->type == ValueType::Integer ? end + side : std::nextafter(end, side * infinity);
            };
            if (low > Range().low)
                QVERIFY2(takes(*info, low) != aboveLow && !takes(*info, beyond(low, -1)), info->key.data());
            if (high < Range().high)
                QVERIFY2(takes(*info, high) && !takes(*info, beyond(high, 1)), info->key.data());
        }
    }

    /// The manual does not show these ends.
    void onlyTheseSettingsTakeInfinity() {
        QStringList found;
        for (const SettingInfo* info : allSettings())
            for (const double end : {-infinity, infinity})
                if (holdsNumbers(*info) && info->type != ValueType::Integer && takes(*info, end))
                    found << QString::fromStdString((end < 0 ? "-" : "") + std::string(info->key));
        found.sort();
        QCOMPARE(found, (QStringList{
                            "-booklet.confirm_central_z_max",
                            "-booklet.confirm_central_z_min",
                            "-booklet.vertex_z_max",
                            "-booklet.vertex_z_min",
                            "-booklet.z_max",
                            "-booklet.z_min",
                            "booklet.bottom_delta_r_max",
                            "booklet.confirm_bottom_r_min",
                            "booklet.confirm_central_z_max",
                            "booklet.confirm_central_z_min",
                            "booklet.confirm_forward_bottom_r_min",
                            "booklet.confirm_forward_impact_max",
                            "booklet.confirm_forward_split_r",
                            "booklet.confirm_forward_z0_max",
                            "booklet.confirm_impact_max",
                            "booklet.confirm_split_r",
                            "booklet.confirm_z0_max",
                            "booklet.delta_phi_max",
                            "booklet.delta_r_max",
                            "booklet.delta_z_max",
                            "booklet.link_reach",
                            "booklet.max_pt_scattering",
                            "booklet.middle_r_max",
                            "booklet.r_max",
                            "booklet.top_delta_r_max",
                            "booklet.vertex_z_max",
                            "booklet.vertex_z_min",
                            "booklet.z_max",
                            "booklet.z_min",
                            "truth.max_eta",
                            "truth.max_pt",
                            "truth.max_vertex_r",
                        }));
    }

    void theCacheMayBeEmptyButTheMemoryMayNot() {
        QVERIFY(findRangeProblems(Study().setText("run.cache", "0 GiB"), {stages::run}).empty());
        QCOMPARE(findRangeProblems(Study().setText("run.memory", "0 GiB"), {stages::run}).at(0).message,
                 "0 GiB is out of range. Give a size such as \"2 GiB\", or auto.");
    }

    void aValueMustHaveItsSettingsType() {
        const auto refusal = [](const Value& value) {
            return test::errorOf([&] { Study().setValue("booklet.vertex_z_min", value); });
        };
        QCOMPARE(refusal(Unset()), "booklet.vertex_z_min cannot be 'auto'. Give a number in mm.");
        QCOMPARE(refusal(true), "booklet.vertex_z_min cannot be 'true'. Give a number in mm.");
        QCOMPARE(refusalOf("booklet.vertex_z_min", ""), "booklet.vertex_z_min cannot be ''. Give a number in mm.");
        QCOMPARE(refusalOf("input.skip_bad", "1"), "input.skip_bad cannot be '1'. Give true or false.");
        QCOMPARE(refusalOf("input.beam", "[1, 'a']"), "input.beam cannot be '[1, 'a']'. Give [x, y] as numbers in mm.");
    }

    void aDefineNeedsAName() {
        VERIFY_CONTAINS(refusalOf("define.", "x").toStdString(), "There is no setting 'define.'");
    }

    void aLayerNeedsItsFiveFields() {
        const QString sound = "{volume_id = 1, layer_id = 2, axis = 'z', min = 3, max = 4}";
        QCOMPARE(refusalOf("input.layout", sound.toStdString()), "");
        for (const auto& [right, wrong] : {std::pair<QString, QString>(sound, "7"),
                                           {", max = 4", ""},
                                           {"max = 4", "max = 4, more = 5"},
                                           {"max", "most"},
                                           {"1", "-1"},
                                           {"1", "true"},
                                           {"2", "'2x'"},
                                           {"2", "'18446744073709551616'"},
                                           {"'z'", "'phi'"},
                                           {"3", "'3'"},
                                           {"4", "true"}}) {
            const QString text = "[" + QString(sound).replace(right, wrong) + "]";
            QCOMPARE(refusalOf("input.layout", text.toStdString()),
                     "input.layout cannot be '" + text +
                         "'. Give a list of { volume_id, layer_id, axis, min, max }, or auto.");
        }
    }

    void aKeyTooDeepForTheParserIsRefusedInAValueToo() {
        const QString text = "{" + QString("a.").repeated(1'000'000) + "a = 1}";
        QVERIFY(refusalOf("input.skip_bad", text.toStdString()).endsWith("Give true or false."));
    }

    void aFileSaysWhatIsWrongOnItsLine() {
        const auto refusal = [](std::string_view text) {
            const test::Folder folder;
            Study study;
            return test::errorOf([&] { applyStudyFile(study, folder.write("s.toml", text)); });
        };
        VERIFY_CONTAINS(refusal("grid.bins = 2.5"), "s.toml:1: grid.bins cannot be '2.5'. Give a whole number");
        VERIFY_CONTAINS(refusal("grid.bins = 2\ngrid.bins = 3"), "cannot redefine existing integer");
    }
};

SEEDBED_TEST(RefusalsTest)
#include "refusals_test.moc"
