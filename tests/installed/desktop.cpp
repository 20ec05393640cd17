#include "tests/installed/desktop.h"

namespace seedbed::test {

void await(const std::string& what, const std::function<bool()>& condition) {
    // Some conditions start a process, so they are asked at a gentle pace.
    for (const QDeadlineTimer patience(std::chrono::minutes(3)); !condition(); QTest::qWait(100))
        if (patience.hasExpired())
            throw std::runtime_error("waited in vain for " + what);
}

Desktop::Desktop() {
    // The server picks a free display, and prints its number once it is ready.
    m_server.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"});
    await("Xvfb", [this] { return m_server.canReadLine() || m_server.state() == QProcess::NotRunning; });
    if (!m_server.canReadLine())
        throw std::runtime_error("Xvfb did not start: " + m_server.readAllStandardError().toStdString());
    m_environment.insert("DISPLAY", ":" + m_server.readLine().trimmed());
    m_environment.insert("PATH", qEnvironmentVariable("PATH"));
    m_environment.insert("LANG", "C.UTF-8");
    for (const char* name : {"HOME", "XDG_RUNTIME_DIR"})
        m_environment.insert(name, home().c_str());
}

Desktop::~Desktop() {
    killProgram();
    m_server.terminate();
    m_server.waitForFinished();
}

void Desktop::launch(const std::filesystem::path& program, const QStringList& arguments) {
    m_program.setProcessEnvironment(m_environment);
    m_program.setProcessChannelMode(QProcess::ForwardedChannels);
    m_program.setWorkingDirectory(home().c_str());
    m_program.start(program.c_str(), arguments);
}

void Desktop::killProgram() {
    m_program.kill();
    m_program.waitForFinished();
}

int Desktop::exitStatus() {
    await("the program to end", [this] { return m_program.state() == QProcess::NotRunning; });
    return m_program.exitStatus() == QProcess::NormalExit ? m_program.exitCode() : -1;
}

QString Desktop::xdotool(const QStringList& arguments) {
    QProcess tool;
    tool.setProcessEnvironment(m_environment);
    tool.start("xdotool", arguments);
    tool.waitForFinished(180'000);
    return QString::fromUtf8(tool.readAllStandardOutput()).trimmed();
}

QString Desktop::findWindow(const QString& titlePattern) {
    if (m_program.state() == QProcess::NotRunning)
        throw std::runtime_error("the program is not running");
    return xdotool({"search", "--onlyvisible", "--limit", "1", "--name", titlePattern});
}

void Desktop::focus(const QString& titlePattern) {
    await("the window " + titlePattern.toStdString(), [&] {
        m_window = findWindow(titlePattern);
        return !m_window.isEmpty() && xdotool({"windowfocus", m_window, "getwindowfocus"}) == m_window;
    });
}

void Desktop::click(int x, int y) {
    xdotool({"mousemove", "--window", m_window, QString::number(x), QString::number(y), "click", "1"});
}

void Desktop::press(const QStringList& keys) {
    xdotool(QStringList("key") + keys);
}

void Desktop::answerFileDialog(const QString& titlePattern, const std::filesystem::path& path) {
    focus(titlePattern);
    press({"ctrl+a"});
    xdotool({"type", path.c_str()});
    press({"Return"});
    await("the dialog to go", [&] { return findWindow(titlePattern).isEmpty(); });
}

} // namespace seedbed::test
