#include "ui/forms/editor.h"

#include <QScopedValueRollback>

namespace seedbed::ui {

Study::Values Editor::heldValues() const {
    return m_info.isFamily() ? study().family(m_info) : Study::Values{{"", study().value(m_info.key)}};
}

void Editor::follow() {
    const bool unreadable = m_document.isUnreadable(m_info.key);
    const bool mended = std::exchange(m_wasUnreadable, unreadable) && !unreadable;
    const Study::Values held = heldValues();
    const bool differs = std::exchange(m_shown, held) != held;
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

} // namespace seedbed::ui
