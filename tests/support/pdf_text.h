#pragma once

#include <QProcess>
#include <QStandardPaths>

#include <filesystem>

namespace seedbed::test {

/// What pdftotext reads in a file, with a form feed after each side.
inline QString pdfText(const std::filesystem::path& path, const QStringList& options = {"-layout"}) {
    QProcess reader;
    reader.start("pdftotext", options + QStringList{QString::fromStdString(path), "-"});
    reader.waitForFinished(-1);
    return QString::fromUtf8(reader.readAllStandardOutput());
}

} // namespace seedbed::test

#define SKIP_WITHOUT_PDFTOTEXT()                                                                                       \
    if (QStandardPaths::findExecutable("pdftotext").isEmpty())                                                         \
    QSKIP("pdftotext is not installed")
