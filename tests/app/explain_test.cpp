#include "tests/app/program.h"

#include <QJsonArray>

#include <fstream>

namespace seedbed::test {

class ExplainCommandTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    /// Particle 7 has cot θ = 1, and particle 8 has 2.
    Program explain(std::vector<std::string> arguments, const std::string& lastColumn = "particle_id") const {
        const std::string hits =
            m_folder.write("hits.csv", "hit_id,x,y,z,volume_id,layer_id," + lastColumn +
                                           "\n1,30,0,30,1,1,7\n2,70,0,70,1,2,7\n3,120,0,120,1,3,7"
                                           "\n4,0,30,60,1,1,8\n5,0,70,140,1,2,8\n6,0,120,240,1,3,8\n");
        arguments.insert(arguments.begin(),
                         {"explain", hits, "--device", "reference", "--set", "booklet.cot_theta_max=1.5"});
        return Program(arguments);
    }

private slots:
    void countsAndWritesTheReasons() {
        const std::filesystem::path out = m_folder.path() / "out";
        const QJsonObject summary = explain({"--json", "--out", out.string()}).json();
        QCOMPARE(summary["command"].toString(), "explain");
        QCOMPARE(summary["reasons"].toObject(), (QJsonObject{{"booklet.cot_theta_max", 1}}));
        std::ifstream particles(out / "particles.csv");
        for (const char* end : {",reason,value,limit", ",,,", ",booklet.cot_theta_max,2,1.5"}) {
            std::string line;
            std::getline(particles, line);
            QVERIFY2(line.ends_with(end), line.c_str());
        }
    }

    void tellsOfOneParticle() {
        const QJsonObject lost = explain({"--json", "--particle", "8"}).json();
        QCOMPARE(lost["found"], false);
        QCOMPARE(lost["reason"].toString(), "booklet.cot_theta_max");
        QCOMPARE(lost["value"].toDouble(), 2);
        QCOMPARE(lost["limit"].toDouble(), 1.5);
        QCOMPARE(lost["attempt"].toArray(), (QJsonArray{4, 5, 6}));
        const QJsonObject found = explain({"--json", "--particle", "7"}).json();
        QVERIFY(found["found"].toBool() && found["reason"].isNull());
        const std::string words = explain({"--particle", "8"}).output();
        VERIFY_CONTAINS(words, "fail “Largest cot θ”, which is 1.5 (|η| 1.19). They would pass at 2 (|η| 1.44).");
        VERIFY_CONTAINS(words, "to set          booklet.cot_theta_max=2\n");
    }

    void refusesWhatItCannotExplain() {
        QCOMPARE(explain({"--particle", "9"}).status(), 2);
        QCOMPARE(explain({"--event", "5"}).status(), 2);
        VERIFY_CONTAINS(explain({}, "colour").errors(), "which particles made its hits");
    }
};

SEEDBED_TEST(ExplainCommandTest)

} // namespace seedbed::test

#include "explain_test.moc"
