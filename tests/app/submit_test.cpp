#include "tests/app/sharding.h"

namespace seedbed::test {

/// Scripts stand in for Slurm's commands, and are all that is on the PATH. So these run anywhere, and queue nothing.
class SubmitTest : public QObject {
    Q_OBJECT

    std::optional<Folder> m_folder;

    void setCommand(const std::string& name, const std::string& script) const {
        permissions(m_folder->write("bin/" + name, "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    }

    Program submit(const Words& more = {}, const char* out = "out") const {
        const std::filesystem::path& folder = m_folder->path();
        return Program(Words{"submit", "grid", folder / "hits.csv", "--shards", "2", "--out", folder / out} + more,
                       {{"PATH", folder / "bin"}});
    }

private slots:
    void init() {
        m_folder.emplace().write("hits.csv", fiveUnequalEvents());
        setCommand("squeue", "");
        setCommand("sbatch", "echo 7");
    }

    void anOptionAndItsValueAreOneWord() {
        VERIFY_CONTAINS(submit({"--sbatch=30"}).errors(), "'30' is no option of sbatch");
    }

    void theFolderMustBeFreeOrThisStudys() {
        VERIFY_CONTAINS(submit({}, "bin").errors(), "bin: the folder is not empty");
        VERIFY_CONTAINS(submit({}, "hits.csv/out").errors(), "hits.csv/out: cannot be written (Not a directory)");
        QCOMPARE(submit().status(), 0);
        VERIFY_CONTAINS(submit({"--set", "grid.bins=4"}).errors(), "out: a different study was submitted here");
        setCommand("squeue", "echo 7 0");
        VERIFY_CONTAINS(submit({"--set", "grid.bins=4", "--force"}).errors(),
                        "out: the jobs of a different study are still queued");
    }

    void slurmsFailuresArePassedOn() {
        VERIFY_CONTAINS(submit({"--wait"}).errors(), "The merge was cancelled or killed. The logs are in");
        setCommand("sbatch", "exit 1");
        VERIFY_CONTAINS(submit().errors(), "Slurm's sbatch failed");
        setCommand("sbatch", "echo Welcome");
        VERIFY_CONTAINS(submit().errors(), "sbatch printed 'Welcome' in place of a job's number");
        setCommand("sbatch", "case $* in *seedbed-merge*) exit 1 ;; *) echo 7 ;; esac");
        VERIFY_CONTAINS(submit().errors(), "The merge is not queued, but the shards go on");
    }
};

SEEDBED_TEST(SubmitTest)

} // namespace seedbed::test

#include "submit_test.moc"
