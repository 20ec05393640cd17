#include "ui/state/document.h"

#include "compute/core/error.h"

namespace seedbed::ui {

std::vector<Problem> Document::unreadable() const {
    std::vector<Problem> problems;
    problems.reserve(m_unreadable.size());
    for (const auto& [key, message] : m_unreadable)
        problems.push_back({key, message});
    return problems;
}

void Document::setValue(std::string_view key, const Value& value) {
    edit(key, [&](Study& study) { study.setValue(key, value); });
}

void Document::setText(std::string_view key, std::string_view text) {
    edit(key, [&](Study& study) { study.setText(key, text); });
}

void Document::edit(std::string_view key, const std::function<void(Study&)>& change) {
    try {
        Study edited = m_study;
        change(edited);
        m_study = std::move(edited);
        m_unreadable.erase(std::string(key));
    } catch (const Error& error) {
        m_unreadable[std::string(key)] = error.what();
    }
    emit changed();
}

void Document::replace(Study study) {
    m_study = std::move(study);
    m_unreadable.clear();
    emit changed();
}

} // namespace seedbed::ui
