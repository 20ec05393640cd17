#include "compute/base/core/files.h"
#include "compute/base/settings/study_comments.h"
#include "compute/base/settings/study_file.h"
#include "tests/support/test.h"

namespace seedbed::test {

class StudyCommentsTest : public QObject {
    Q_OBJECT

private slots:
    void commentsFollowTheirKeys_data() {
        QTest::addColumn<QString>("earlier");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* earlier, const char* expected) {
            QTest::newRow(name) << earlier << expected;
        };
        row("none", "a.x = 5\n", "format = 1\n\n[a]\nx = 1\ny = [2, 3]\n");
        row("alone", "# only this", "# only this\nformat = 1\n\n[a]\nx = 1\ny = [2, 3]\n");
        row("everywhere", "# top\n\n# of a\n[a] # heading\n# of y\ny = 0\n'x' = 5 # beside\n# end\n",
            "# top\n\nformat = 1\n\n# of a\n[a]  # heading\nx = 1  # beside\n# of y\ny = [2, 3]\n# end\n");
        row("dotted, from Windows", "\xef\xbb\xbf# of x\r\na . x = 5 # beside\r\n",
            "format = 1\n\n[a]\n# of x\nx = 1  # beside\ny = [2, 3]\n");
        row("a key that has gone", "[a]\n# of z\nz = 4 # why\n",
            "format = 1\n\n[a]\n# of z\n# z = 4  # why\nx = 1\ny = [2, 3]\n");
        row("a list that stays", "a.y = [\n 2, # two\n 3,\n]\n",
            "format = 1\n\n[a]\nx = 1\ny = [\n 2, # two\n 3,\n]\n");
        row("a list that changes", "a.y = [\n 7, # seven\n]\n",
            "format = 1\n\n[a]\nx = 1\n# 7,  # seven\ny = [2, 3]\n");
        row("hashes in text", "a.x = \"\\\"#\" # one\na.y = '''\n# text\n'''' \n",
            "format = 1\n\n[a]\nx = 1  # one\ny = [2, 3]\n");
        row("an inline table", "a = { x = 5 } # all\n", "format = 1\n\n[a]  # all\nx = 1\ny = [2, 3]\n");
    }

    void commentsFollowTheirKeys() {
        QFETCH(QString, earlier);
        QFETCH(QString, expected);
        const std::string text = "format = 1\n\n[a]\nx = 1\ny = [2, 3]\n";
        const std::string saved = withCommentsOf(earlier.toStdString(), text);
        QCOMPARE(QString::fromStdString(saved), expected);
        const std::string again = withCommentsOf(saved, text);
        QCOMPARE(std::ranges::count(again, '#'), std::ranges::count(saved, '#'));
        QCOMPARE(withCommentsOf(again, text), again);
    }

    void theSettingsAreThoseThatWereSaved() {
        const Folder folder;
        const auto file = folder.write("s.toml", "[input]\nwhere = 'r < 9' # inner\n[grid]\nbins = 3 # coarse\n");
        Study study;
        study.setText("grid.bins", "8").setText("fold.values", "count(), sum(x)");
        const std::string text = studyFileText(study, folder.path());
        Study plain, commented;
        applyStudyFile(plain, folder.write("plain.toml", text));
        applyStudyFile(commented, folder.write("s.toml", withCommentsOfFile(file, text)));
        QVERIFY(commented == plain);
        VERIFY_CONTAINS(readFile(file), "bins = 8  # coarse\n");
        VERIFY_CONTAINS(readFile(file), "# where = 'r < 9'  # inner\n");
    }
};

SEEDBED_TEST(StudyCommentsTest)

} // namespace seedbed::test

#include "comments_test.moc"
