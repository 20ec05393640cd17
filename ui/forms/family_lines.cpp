#include "ui/forms/family_lines.h"

#include "compute/base/core/error.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {

QStringList linesOfFamily(const Study& study, const SettingInfo& family) {
    QStringList lines;
    for (const auto& [name, member] : study.family(family))
        lines.push_back(toQt(name + " = " + std::get<std::string>(member)));
    return lines;
}

void readFamily(Study& study, const SettingInfo& family, const QStringList& lines) {
    const std::string prefix(family.key.substr(0, family.key.size() - 1));
    for (const auto& [name, member] : study.family(family))
        study.setValue(prefix + name, family.defaultValue);
    for (const QString& line : lines) {
        const std::string name = line.section('=', 0, 0).trimmed().toStdString();
        const std::string text = line.section('=', 1).trimmed().toStdString();
        if (name.empty() || text.empty())
            throw InputError("'" + line.toStdString() + "' is incomplete", "Write name = expression");
        if (study.changes().contains(prefix + name))
            throw InputError("'" + name + "' is given twice", "Remove or rename one");
        study.setValue(prefix + name, text);
    }
}

} // namespace seedbed::ui
