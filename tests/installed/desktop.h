#pragma once

#include "tests/support/test.h"

#include <QProcess>

namespace seedbed::test {

/// Throws, naming `what`, if the condition has not come true after minutes.
void await(const std::string& what, const std::function<bool()>& condition);

/// An X server of its own and a home folder of its own, with a mouse and a keyboard that xdotool works.
class Desktop {
public:
    Desktop();
    ~Desktop();

    const std::filesystem::path& home() const { return m_home.path(); }

    void launch(const std::filesystem::path& program, const QStringList& arguments);
    /// As a crash would.
    void killProgram();
    /// Waits for the program to end, and gives its exit status; −1 after a crash.
    int exitStatus();

    /// Waits for a window whose title matches, and gives it the keyboard. Only ASCII can be matched.
    void focus(const QString& titlePattern);
    /// At a place in the window that focus() found.
    void click(int x, int y);
    /// As xdotool names them: "ctrl+s".
    void press(const QStringList& keys);
    /// Types the path into the file dialog of that title, accepts it, and waits for it to go.
    void answerFileDialog(const QString& titlePattern, const std::filesystem::path& path);

private:
    QString xdotool(const QStringList& arguments);
    QString findWindow(const QString& titlePattern);

    Folder m_home;
    QProcessEnvironment m_environment;
    QProcess m_server;
    QProcess m_program;
    QString m_window;
};

} // namespace seedbed::test
