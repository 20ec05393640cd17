#include "compute/base/core/text.h"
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

    void aFailedSqueueIsAskedAgain() {
        // It fails once for the submission, and four times in a row during the wait.
        const std::string count = shellQuoted(m_folder->write("count", "0\n").string());
        setCommand("squeue", "read n <" + count + "; echo $((n + 1)) >" + count + "; case $n in [03456]) exit 1; esac");
        VERIFY_CONTAINS(submit({"--wait"}).errors(), "The merge was cancelled or killed");
        QCOMPARE(readFile(m_folder->path() / "count"), "8\n");
        setCommand("squeue", "exit 1");
        setCommand("sbatch", "echo Submitted >&2");
        Program blind = submit();
        VERIFY_CONTAINS(blind.errors(), "Slurm's squeue failed");
        QVERIFY(blind.errors().find("Submitted") == std::string::npos);
    }

    void arraysKeepToTheClustersLimits() {
        setCommand("scontrol", "echo 'MaxArraySize   = 1001'; echo 'SchedulerParameters = defer,max_array_tasks=1'");
        VERIFY_CONTAINS(submit({"--dry-run", "--max-running", "4"}).output(),
                        "--dependency=afterany:ARRAY_ID --job-name=seedbed-shard");
        setCommand("sbatch", "case $* in *shards-from-1.sh) exit 1 ;; *) echo 7 ;; esac");
        VERIFY_CONTAINS(submit().errors(), "The shards before 1 go on");
        setCommand("scontrol", "echo 'MaxArraySize   = 0'");
        VERIFY_CONTAINS(submit().errors(), "allows no job arrays");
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
