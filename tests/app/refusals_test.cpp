#include "tests/app/sharding.h"

namespace seedbed::test {

class CommandRefusalsTest : public QObject {
    Q_OBJECT

    using Cases = std::vector<std::pair<Words, std::string>>;

    Folder m_folder;
    std::string m_hits = m_folder.write("hits.csv", fiveUnequalEvents());
    std::string m_taken = m_folder.write("taken/cells.csv", "mine").parent_path();

    std::string at(const char* name) const { return m_folder.path() / name; }

    static void verifyRefused(const Cases& cases, int status = 2) {
        for (const auto& [arguments, message] : cases) {
            Program program(arguments);
            VERIFY_CONTAINS(program.errors(), message);
            QCOMPARE(program.status(), status);
        }
    }

private slots:
    void badOptionsAreNamed() {
        const std::string shard = at("shard");
        QCOMPARE(Program({"grid", m_hits, "--device", "reference", "--shard", "0/1", "--out", shard}).status(), 0);
        verifyRefused(
            {{{"info"}, "There is no input. Name a file or folder of hits"},
             {{"grid", m_hits, "--events", "3"}, "--events cannot be '3'"},
             {{"explain", m_hits, "--event", "-1"}, "--event cannot be negative"},
             {{"export", at("typo.toml"), "--to", "acts"}, "typo.toml: there is no such file or folder"},
             {{"merge", shard, "--uhi", at("fold.json"), "--out", at("merged")}, "these are not the shards of one"}});
    }

    void nothingOutsideACommandIsIgnored() {
        verifyRefused({{{"--set", "grid.bins=8", "grid", m_hits, "--set", "grid.phi_bins=3"},
                        "'--set' is not among the arguments of `seedbed grid`"},
                       {{"more.csv", "info", m_hits}, "'more.csv' is not among"},
                       {{"compare", at("a"), at("b"), "--", "c"}, "'c' is not among"}});
    }

    void simulateNeedsAnExampleAndRoom() {
        const Words simulate{"simulate", "--out", at("simulated")};
        verifyRefused(
            {{simulate, "There is no input"},
             {simulate + Words{m_hits}, "The input is no built-in example"},
             {simulate + Words{"example:gas"}, "There is no example:gas"},
             {simulate + Words{"example:tpc", "--set", "example.events=0"}, "example.events: 0 is out of range"},
             {{"simulate", "example:tpc", "--set", "example.particles=1", "--out", m_taken},
              "taken: the folder is not empty"}});
    }

    void aReportNeedsHitsAndAPdf() {
        const std::string geometry = m_folder.write(
            "alone/detectors.csv", "volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,"
                                   "rot_zu,rot_zv,rot_zw,module_minhu,module_maxhu,module_hv\n"
                                   "1,1,1,0,0,50,1,0,0,0,1,0,0,0,1,10,10,20\n");
        const Words report{"report", "--device", "reference", "--out"};
        verifyRefused(
            {{report + Words{at("a.csv"), m_hits}, "a.csv: this is no name for a PDF file"},
             {report + Words{at("absent/a.pdf"), m_hits}, "a.pdf: its folder does not exist"},
             {report + Words{at("a.pdf"), m_hits, "--two-sided"}, "--two-sided is for a grid"},
             {report + Words{at("a.pdf"), m_hits, "--set", "input.where=nope"}, "input.where: Unknown column"},
             {report + Words{at("a.pdf"), geometry}, "The input is a geometry without hits"}});
    }

    /// The input is absent, so a refusal that waited for it would have other words.
    void whatNeedsNoDataIsRefusedBeforeItIsRead() {
        const std::string absent = at("absent.csv"), full = "taken: the folder is not empty";
        const Words noBins{absent, "--set", "grid.bins=0"};
        verifyRefused({{{"grid", absent, "--out", m_taken}, full},
                       {{"sweep", absent, "--vary", "grid.bins=1,2", "--out", m_taken}, full},
                       {{"merge", absent, "--out", m_taken}, full},
                       {Words{"grid"} + noBins, "grid.bins: 0 is out of range"},
                       {Words{"report", "--out", at("a.pdf")} + noBins, "grid.bins: 0 is out of range"},
                       {Words{"submit", "grid", "--dry-run", "--shards", "2", "--out", at("sent")} + noBins,
                        "grid.bins: 0 is out of range"},
                       {{"report", absent, "--pages", "one", "--out", at("a.pdf")}, "'one' in the page list"}});
    }

    void aFileInTheWayIsFoundBeforeTheRun() {
        const Words failing{"grid", m_hits, "--device", "reference", "--set", "input.where=nope"};
        verifyRefused({{failing + Words{"--out", m_taken, "--force"}, "cells.csv: no result wrote this file"}});
    }

    void aFailedRunLeavesItsTrace() {
        verifyRefused(
            {{{"grid", m_hits, "--device", "reference", "--set", "input.where=nope", "--trace", at("trace.json")},
              "input.where: Unknown column"}});
        VERIFY_CONTAINS(readFile(at("trace.json")), "traceEvents");
    }

    void theWindowNeedsADisplay() { verifyRefused({{{m_hits}, "There is no display for the window"}}, 1); }

    void outputThatIsLostIsAFailure() {
        QProcess program;
        program.setStandardOutputFile("/dev/full");
        program.start(QCoreApplication::applicationDirPath() + "/seedbed", {"info", m_hits.c_str()});
        program.waitForFinished(-1);
        VERIFY_CONTAINS(program.readAllStandardError().toStdString(), "The standard output cannot be written");
        QCOMPARE(program.exitCode(), 1);
    }
};

SEEDBED_TEST(CommandRefusalsTest)

} // namespace seedbed::test

#include "refusals_test.moc"
