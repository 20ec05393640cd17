#include "compute/base/core/files.h"
#include "tests/app/program.h"

#include <QJsonArray>

using namespace seedbed;
using test::Program;

class ManualTest : public QObject {
    Q_OBJECT

    static constexpr const char* library = "/usr/share/bash-completion/bash_completion";
    test::Folder m_folder;

    /// What the Tab key offers at the end of these words, which are split as bash splits them.
    QStringList completions(const QString& line, const QString& words) const {
        QProcess bash;
        bash.setWorkingDirectory(QString::fromStdString(m_folder.path()));
        bash.start("bash", {"-c", QStringLiteral("source %1; source completion; COMP_LINE='%2'; COMP_WORDS=(%3); "
                                                 "COMP_POINT=${#COMP_LINE} COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                                 "_seedbed; echo \"${COMPREPLY[@]}\"")
                                      .arg(library, line, words)});
        bash.waitForFinished(-1);
        return QString(bash.readAllStandardOutput()).simplified().split(' ');
    }

private slots:
    void theReferencePagesAreCurrent() {
        QVERIFY2(readFile(test::sourcePath("docs/settings.md")) == Program({"generate", "settings"}).output(),
                 "run ./dev docs");
        const std::string commands = readFile(test::sourcePath("docs/commands.md"));
        QVERIFY2(commands.substr(commands.find("## Reference\n")) == Program({"generate", "commands"}).output(),
                 "run ./dev docs");
    }

    void theManualPageHasCommandsOptionsAndSettings() {
        Program page({"generate", "man"});
        for (const char* part :
             {".TH SEEDBED 1", "seedbed merge DIR... \\-\\-out DIR", "\\-\\-shard I/N", "grid.phi_bins"})
            VERIFY_CONTAINS(page.output(), part);
    }

    void settingsAreFoundByAPartOfTheirKey() {
        const QJsonArray found = Program({"settings", "PHI_BINS", "--json"}).json()["settings"].toArray();
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0]["key"], "grid.phi_bins");
        QCOMPARE(found[0]["default"], "128");
        VERIFY_CONTAINS(Program({"settings", "grid.bnis"}).errors(), "Did you mean grid.bins?");
    }

    void bashCompletesCommandsOptionsKeysAndValues() {
        if (!std::filesystem::exists(library))
            QSKIP("bash-completion is not installed");
        m_folder.write("completion", Program({"generate", "bash"}).output());
        QCOMPARE(completions("seedbed boo", "seedbed boo"), QStringList{"booklet"});
        QCOMPARE(completions("seedbed submit f", "seedbed submit f"), QStringList{"fold"});
        QCOMPARE(completions("seedbed sweep --ho", "seedbed sweep --ho"), QStringList{"--holdout"});
        QCOMPARE(completions("seedbed grid --set grid.ph", "seedbed grid --set grid.ph"),
                 QStringList{"grid.phi_bins="});
        QCOMPARE(completions("seedbed --set grid.outside=d", "seedbed --set grid.outside = d"), QStringList{"drop"});
        QCOMPARE(completions("seedbed export --to t", "seedbed export --to t"), QStringList{"traccc"});
        QCOMPARE(completions("seedbed grid example:s", "seedbed grid example : s"), QStringList{"silicon"});
        QCOMPARE(completions("seedbed grid comp", "seedbed grid comp"), QStringList{"completion"});
    }
};

SEEDBED_TEST(ManualTest)
#include "manual_test.moc"
