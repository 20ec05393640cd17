#pragma once

#include <QProcess>

#include <filesystem>
#include <optional>

namespace seedbed::test {

/// What a script prints, with any traceback. Nothing if this Python is absent or lacks the module.
inline std::optional<QString> runPython(const std::filesystem::path& python, const std::string& module,
                                        const std::string& script, const std::filesystem::path& folder) {
    constexpr int lacksModule = 77;
    const std::string guard = "try:\n    import " + module + "\nexcept ImportError:\n    raise SystemExit(" +
                              std::to_string(lacksModule) + ")\n";
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setWorkingDirectory(QString::fromStdString(folder));
    process.start(QString::fromStdString(python), {"-X", "utf8", "-c", QString::fromStdString(guard + script)});
    if (!process.waitForFinished(-1) || process.exitCode() == lacksModule)
        return std::nullopt;
    return QString::fromUtf8(process.readAll());
}

} // namespace seedbed::test
