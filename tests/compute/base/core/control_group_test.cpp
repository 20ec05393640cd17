#include "compute/base/core/machine.h"
#include "tests/support/test.h"

using namespace seedbed;

class ControlGroupTest : public QObject {
    Q_OBJECT

private slots:
    void theTightestLimitAboveAJobHolds() {
        const test::Folder root;
        QCOMPARE(controlGroupMemoryLimit(root.path()), std::nullopt);
        root.write("proc/self/cgroup", "0::/slurm/job_7/step_0\n");
        root.write("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n");
        QCOMPARE(controlGroupMemoryLimit(root.path()), std::nullopt);
        root.write("sys/fs/cgroup/slurm/memory.max", "9000\n");
        root.write("sys/fs/cgroup/slurm/job_7/memory.max", "4000\n");
        root.write("sys/fs/cgroup/slurm/job_8/memory.max", "1000\n");
        QCOMPARE(controlGroupMemoryLimit(root.path()), 4000U);
    }

    void aContainerSeesItsOwnGroupAtTheTop() {
        const test::Folder root;
        root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n0::/\n");
        root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
        root.write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000\n");
        QCOMPARE(controlGroupMemoryLimit(root.path()), 2000U);
    }

    void aQuotaOfTimeIsRoundedUpToCores() {
        const test::Folder root;
        root.write("proc/self/cgroup", "3:cpu,cpuacct:/job\n2:cpuset:/other\n0::/pod\n");
        root.write("sys/fs/cgroup/pod/cpu.max", "max 100000\n");
        root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
        root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n");
        QCOMPARE(controlGroupCoreLimit(root.path()), std::nullopt);
        root.write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
        QCOMPARE(controlGroupCoreLimit(root.path()), 3U);
        root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
        QCOMPARE(controlGroupCoreLimit(root.path()), 2U);
    }
};

SEEDBED_TEST(ControlGroupTest)
#include "control_group_test.moc"
