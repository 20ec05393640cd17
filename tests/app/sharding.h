#pragma once

#include "compute/base/core/files.h"
#include "tests/app/program.h"

namespace seedbed::test {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// A result folder's tables, by their files' names.
inline std::map<std::string, std::string> tablesIn(const std::filesystem::path& folder) {
    std::map<std::string, std::string> tables;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        if (entry.path().extension() == ".csv")
            tables[entry.path().filename()] = readFile(entry);
    return tables;
}

/// Five events whose extents differ, so that a shard which indexed only its own would bin them otherwise.
inline std::string fiveUnequalEvents() {
    std::string text = "event,x,y,z,layer,charge\n";
    for (int event = 1; event <= 5; ++event)
        for (int hit = 1; hit <= 12; ++hit)
            text += QStringLiteral("%1,%2,%3,%4,%5,%6\n")
                        .arg(event)
                        .arg(30 + 30 * (hit % 2) + event)
                        .arg(hit - 6)
                        .arg(event * event * (hit - 7) * 10)
                        .arg(hit % 2)
                        .arg(event % 2 == 0 ? -1e30 : 0.1 * hit)
                        .toStdString();
    return text;
}

} // namespace seedbed::test
