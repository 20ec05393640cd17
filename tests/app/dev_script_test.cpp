#include "tests/app/sharding.h"

namespace seedbed::test {

/// Scripts stand in for the system's commands, and are all that is on the PATH. So these install and build nothing.
class DevScriptTest : public QObject {
    Q_OBJECT

    std::optional<Folder> m_folder;

    void setCommand(const std::string& name, const std::string& script) const {
        permissions(m_folder->write("bin/" + name, "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    }

    void setMissing(const std::string& pattern) const {
        setCommand("dpkg-query", "case $4 in " + pattern + ") exit 1 ;; *) echo installed ;; esac");
    }

    Program dev(const char* command) const {
        return Program({sourcePath("dev"), command}, {{"PATH", m_folder->path() / "bin"}}, "/bin/bash");
    }

private slots:
    void init() {
        m_folder.emplace();
        for (const std::string name : {"dirname", "realpath", "env", "nproc"})
            setCommand(name, "exec /usr/bin/" + name + " \"$@\"");
        setCommand("id", "echo 1000");
        setCommand("apt-get", "echo apt-get \"$@\"");
        setCommand("apt-cache", "[ $2 = oclgrind ] || echo '  Candidate: 1.0'");
        setCommand("cmake", "");
        setCommand("ctest", "echo tested");
    }

    void withoutSudoItSaysWhatToInstall() {
        setMissing("cmake|libfmt-dev");
        setCommand("cmake", "echo cmake failed; exit 1");
        Program run = dev("run");
        QCOMPARE(run.status(), 1);
        QVERIFY2(run.errors().ends_with("apt-get install cmake libfmt-dev\n"), run.errors().c_str());
    }

    void withoutSudoItGoesOnAsFarAsItCan() {
        setMissing("xdotool");
        Program test = dev("test");
        QCOMPARE(test.output(), "tested\n");
        VERIFY_CONTAINS(test.errors(), "apt-get install xdotool");
    }

    void aPackageThatTheReleaseLacksIsLeftOut() {
        setMissing("oclgrind|xdotool");
        setCommand("sudo", "[ $1 = true ] || \"$@\"");
        Program test = dev("test");
        QCOMPARE(test.output(), "tested\n");
        VERIFY_CONTAINS(test.errors(), "has no oclgrind");
        VERIFY_CONTAINS(test.errors(), "--no-install-recommends xdotool\n");
    }
};

SEEDBED_TEST(DevScriptTest)

} // namespace seedbed::test

#include "dev_script_test.moc"
