#include "ui/forms/editor.h"

#include "compute/input/simulate/description.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/state/setting_words.h"

#include <QLabel>
#include <QScopedValueRollback>

namespace seedbed::ui {

Value Editor::valueIn(const Study& some) const {
    return m_info.onlyFor == InputKind::Example ? describedValue(some, m_info.key) : some.value(m_info.key);
}

bool Editor::differsFrom(const Study& other) const {
    return m_info.isFamily() ? study().family(m_info) != other.family(m_info) : value() != valueIn(other);
}

void Editor::follow() {
    const bool unreadable = m_document.isUnreadable(m_info.key);
    const bool mended = std::exchange(m_wasUnreadable, unreadable) && !unreadable;
    const bool differs = !m_shown || differsFrom(*m_shown);
    m_shown = study();
    if (!m_committing && (differs || mended))
        showValue();
}

void Editor::commit(const Value& value) {
    commitChange([&](Study& edited) { edited.setValue(m_info.key, value); });
}

void Editor::commitText(const QString& text) {
    commitChange([&](Study& edited) { edited.setText(m_info.key, text.toStdString()); });
}

void Editor::commitChange(const std::function<void(Study&)>& change) {
    const QScopedValueRollback committing(m_committing, true);
    m_document.edit(m_info.key, change);
}

void sayProblems(QLabel& label, const SettingInfo& field, const std::vector<Problem>& problems) {
    QStringList lines;
    for (const Problem& problem : problems)
        lines.push_back("⚠ " + toQt(problem.key == field.key ? "" : problem.key + ": ") + messageOf(problem));
    if (const QString text = lines.join('\n'); text != label.text())
        say(label, text, anyBlocking(problems) ? Ink::Bad : Ink::Caution);
    label.setVisible(!lines.isEmpty());
}

} // namespace seedbed::ui
