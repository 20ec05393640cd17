#pragma once

#include "compute/engine/run/report_format.h"
#include "tests/support/test.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace seedbed::test {

/// One run of the built program, as a user's script would make it. It starts at once, and has no display.
class Program {
public:
    static QString builtFile() { return QCoreApplication::applicationDirPath() + "/seedbed"; }

    explicit Program(const std::vector<std::string>& arguments, const std::map<QString, std::string>& variables = {},
                     const QString& file = builtFile()) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        for (const auto& [name, value] : variables)
            environment.insert(name, QString::fromStdString(value));
        QStringList words;
        for (const std::string& argument : arguments)
            words << QString::fromStdString(argument);
        m_process.setProcessEnvironment(environment);
        m_process.start(file, words);
    }

    // Each of these waits for the end.

    /// −1 after a crash.
    int status() {
        m_process.waitForFinished(-1);
        m_output += m_process.readAllStandardOutput().toStdString();
        m_errors += m_process.readAllStandardError().toStdString();
        if ((m_output + m_errors).find(selfVerificationWarning) != std::string::npos)
            refuseSelfVerification();
        return m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
    }
    const std::string& output() { return status(), m_output; }
    const std::string& errors() { return status(), m_errors; }
    QJsonObject json() { return QJsonDocument::fromJson(QByteArray::fromStdString(output())).object(); }

private:
    /// A `--verify` that ran on the reference checked nothing, so its test must not pass.
    static void refuseSelfVerification() {
        wantDevice();
        QVERIFY2(!hasDevice(), "--verify compared the reference with itself, though there is a device");
    }

    QProcess m_process;
    std::string m_output;
    std::string m_errors;
};

} // namespace seedbed::test
