#include "compute/base/core/files.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "tests/app/program.h"
#include "tests/support/pdf_text.h"

#include <QRegularExpression>

namespace seedbed::test {

class ReportCommandTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Folder m_folder;
    std::filesystem::path m_pdf = m_folder.path() / "report.pdf";
    const std::string m_hits = "event,hit_id,x,y,z,volume_id,layer_id,particle_id\n"
                               "4,1,30,0,30,1,1,7\n4,2,70,0,70,1,2,7\n4,3,120,0,120,1,3,7\n"
                               "9,1,0,30,60,1,1,8\n9,2,0,70,140,1,2,8\n9,3,0,120,240,1,3,8\n";

    Program report(Words words) const {
        words.insert(words.begin(),
                     {"report", m_folder.write("<b>hits.csv", m_hits), "--device", "reference", "--out", m_pdf});
        return Program(words);
    }

    /// The numbers in the pages' feet, as "4|1 2|3".
    std::string printedOrder() const {
        QStringList sides;
        for (const QString& side : pdfText(m_pdf).chopped(1).split('\f')) {
            QStringList numbers;
            for (const QRegularExpressionMatch& foot : QRegularExpression("Page (\\d+) of").globalMatch(side))
                numbers.push_back(foot.captured(1));
            sides.push_back(numbers.join('|'));
        }
        return sides.join(' ').toStdString();
    }

private slots:
    void thePagesOfEachLayoutAreInOrder() {
        SKIP_WITHOUT_PDFTOTEXT();
        const std::vector<std::pair<Words, std::string>> cases{
            {{"pages", "--paper", "Letter", "--pages", "3,1-2"}, "3 1 2"},
            {{"grid", "--pages", "1-6"}, "1|2|3|4 5|6"},
            {{"grid", "--pages", "1-8", "--two-sided"}, "1|3|5|7 4|2|8|6"},
            {{"booklet", "--pages", "1-8", "--paper", "A5"}, "8|1 2|7 6|3 4|5"},
            {{"fold", "--pages", "1-6"}, "5|6|1 2|3|4"}};
        for (auto [words, order] : cases) {
            words.insert(words.begin(), "--layout");
            Program program = report(words);
            QVERIFY2(program.status() == 0, program.errors().c_str());
            QCOMPARE(printedOrder(), order);
        }
    }

    void theFirstPageSaysThatTheHitsWereAltered() {
        SKIP_WITHOUT_PDFTOTEXT();
        QCOMPARE(report({"--set", "misalign.offset=0,0,1", "--set", "input.where=r<100", "--pages", "1"}).status(), 0);
        VERIFY_CONTAINS(pdfText(m_pdf).normalized(QString::NormalizationForm_KC).toStdString(),
                        "misaligned · filtered");
    }

    void itTellsAllThatIsNeededToMakeItAgain() {
        SKIP_WITHOUT_PDFTOTEXT();
        QCOMPARE(report({"--set", "booklet.cot_theta_max=1.5", "--set", "fold.by=layer", "--event", "9"}).status(), 0);
        QString text = pdfText(m_pdf);
        for (const std::string& part :
             Words{"<b>hits.csv", checksum(m_hits), "50.0%", "1 of 2", "Grid event 9", "device reference",
                   "hits against layer", "φ [rad]", "seedbed report study.toml --event 9"})
            VERIFY_CONTAINS(text.simplified().toStdString(), part);

        text = text.mid(text.indexOf("format = 1")).remove(QRegularExpression(".*Page \\d+ of \\d+|\f"));
        const std::string study = m_folder.write("study.toml", text.toStdString());
        Program again({"booklet", study, "--device", "reference", "--json"});
        QVERIFY2(again.status() == 0, again.errors().c_str());
        QCOMPARE(again.json()["efficiency"].toDouble(), 0.5);
    }

    void aReportOfTracksPrintsPassesThatCanBeReadAgain() {
        SKIP_WITHOUT_PDFTOTEXT();
        QCOMPARE(report({"--of", "tracks", "--set", "tracks.passes=[{min_pt = 0.7, max_holes = 3}, {}]"}).status(), 0);
        QString text = pdfText(m_pdf);
        text = text.mid(text.indexOf("format = 1")).remove(QRegularExpression(".*Page \\d+ of \\d+|\f"));
        Study study;
        applyStudyFile(study, m_folder.write("study.toml", text.toStdString()));
        QVERIFY(study.value("tracks.passes") == parseValue("tracks.passes", "[{min_pt = 0.7, max_holes = 3}, {}]"));
    }

    void itTakesATitleANoteAndTheStudysScenarios() {
        SKIP_WITHOUT_PDFTOTEXT();
        const std::string study =
            m_folder.write("three.toml", "[scenario.nominal]\n[scenario.\"<i>narrow\"]\nbooklet.cot_theta_max = 1.5\n"
                                         "[scenario.gone]\ninput.paths = ['gone.csv']\n");
        Program program = report({study, "--title", "<b>Review", "--note", "For Tuesday & after"});
        QVERIFY2(program.status() == 0, program.errors().c_str());
        VERIFY_CONTAINS(program.errors(), "“gone” is left out");
        const std::string text = pdfText(m_pdf).simplified().toStdString();
        for (const char* part : {"<b>Review", "For Tuesday & after", "against “nominal”", "<i>narrow", "50.0%",
                                 "100.0%", "ratio", "[scenario.nominal]"})
            VERIFY_CONTAINS(text, part);
    }

    void aRefusalLeavesNoFile() {
        std::filesystem::remove(m_pdf);
        const std::vector<std::pair<Words, std::string>> cases{{{"--layout", "poster"}, "pages, grid, booklet or fold"},
                                                               {{"--page-size", "A3"}, "do not fit"},
                                                               {{"--pages", "99"}, "There is no page 99"},
                                                               {{"--panels", "2"}, "--layout fold"},
                                                               {{"--event", "5"}, "from 4 to 9"},
                                                               {{"--set", "fold.by=nothing"}, "fold.by"}};
        for (const auto& [words, message] : cases) {
            Program program = report(words);
            QCOMPARE(program.status(), 2);
            VERIFY_CONTAINS(program.errors(), message);
            QVERIFY(!exists(m_pdf));
        }
    }
};

SEEDBED_TEST(ReportCommandTest)

} // namespace seedbed::test

#include "report_command_test.moc"
