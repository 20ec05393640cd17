#pragma once

#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/input/tables/csv_writer.h"
#include "tests/support/events.h"
#include "tests/support/test.h"

namespace seedbed::test {

using Edits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

inline Study studyWith(Edits edits) {
    Study study;
    for (const auto& [key, text] : edits)
        study.setText(key, text);
    return study;
}

inline Dataset loadPath(const std::filesystem::path& path, Edits edits = {}) {
    return *loadDataset(studyWith(edits).set(settings::inputPaths, {path.string()}));
}

/// Loads a folder of files, each given by its name and its bytes.
inline Dataset loadFiles(Edits files, Edits edits = {}) {
    const Folder folder;
    for (const auto& [name, bytes] : files) {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        folder.write(name, bytes);
    }
    return loadPath(folder.path(), edits);
}

inline Dataset loadText(std::string_view text, Edits edits = {}) {
    return loadFiles({{"hits.csv", text}}, edits);
}

inline std::string errorLoading(std::string_view text, Edits edits = {}) {
    return errorOf([&] { loadText(text, edits); });
}

inline std::string errorLoadingFiles(Edits files, Edits edits = {}) {
    return errorOf([&] { loadFiles(files, edits); });
}

/// With the first `from` changed.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A column's values with spaces between them.
inline std::string spelled(const Column& column) {
    std::string text;
    for (std::size_t row = 0; row < column.size(); ++row)
        text += (row == 0 ? "" : " ") + (column.isMissing(row) ? "_" : column.toText(row));
    return text;
}

inline std::string warningsOf(const Dataset& data) {
    std::string text;
    for (const std::string& warning : data.warnings)
        text += warning + '\n';
    return text;
}

} // namespace seedbed::test
