#include "tests/app/program.h"

#include <QJsonArray>

namespace seedbed::test {

class FitCommandsTest : public QObject {
    Q_OBJECT

    static Program onSmallExample(const std::string& command, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {command, "example:silicon", "--device", "reference", "--set",
                                             "example.events=1", "--set", "example.particles=100"});
        return Program(arguments);
    }

private slots:
    void measurePrintsAStudyThatTracksTakes() {
        const Folder folder;
        const std::string study =
            folder.write("measured.toml", onSmallExample("measure", {"--set", "booklet.field=1"}).output());
        QVERIFY(onSmallExample("tracks", {study, "--json"}).json()["tracks"].toInt() > 90);

        const QJsonObject found = onSmallExample("measure", {"--from", "tracks", "--json"}).json();
        QCOMPARE(found["from"].toString(), "tracks");
        QCOMPARE(found["settings"]["tracks.beam_spot"].toArray().size(), 2);
        QVERIFY(found["layers"][0]["material"].toDouble() > 0);
        QCOMPARE(onSmallExample("measure", {"--from", "nowhere"}).status(), 2);
    }

    void tracksAreAsGoodAsThoseOfActs() {
        const QString python = sourcePath("build-acts/bin/python").c_str();
        if (!QFile::exists(python))
            QSKIP("ACTS is not installed; run tests/acts/install");
        const Folder folder;
        const std::string events = folder.path() / "events", result = folder.path() / "result";
        const auto script = [&](const char* name, std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(), sourcePath("tests/acts") / name);
            return Program(arguments, {}, python);
        };
        QCOMPARE(script("simulate.py", {"--out", events, "--events", "1", "--vertices", "150"}).status(), 0);
        QCOMPARE(Program({"tracks", events + "/csv", "--out", result}).status(), 0);
        const QJsonObject figures = script("compare_tracks.py", {events + "/csv", result}).json();
        const auto ours = [&](const char* key) { return figures["seedbed"][key].toDouble(); };
        const auto theirs = [&](const char* key) { return figures["acts"][key].toDouble(); };
        QVERIFY(theirs("efficiency") > 0.9 && ours("efficiency") > theirs("efficiency") - 0.005);
        QVERIFY(ours("fake_rate") < theirs("fake_rate") + 0.005);
        QVERIFY(ours("resolution_qop") < 1.1 * theirs("resolution_qop"));
        QVERIFY(ours("resolution_d0") < 1.1 * theirs("resolution_d0"));
    }
};

SEEDBED_TEST(FitCommandsTest)

} // namespace seedbed::test

#include "fit_commands_test.moc"
