#include "ui/state/document.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/setting_words.h"

#include <utility>

namespace seedbed::ui {
namespace {

/// A study is small, so a step keeps the whole of it.
class StudyChange : public QUndoCommand {
public:
    StudyChange(Study& study, Study after, int step)
        : m_study(study), m_before(study), m_after(std::move(after)), m_step(step) {
        describe();
    }

    /// The stack merges neighbours that have the same id.
    int id() const override { return m_step; }
    void undo() override { m_study = m_before; }
    void redo() override { m_study = m_after; }

    bool mergeWith(const QUndoCommand* later) override {
        m_after = static_cast<const StudyChange*>(later)->m_after;
        setObsolete(m_after == m_before);
        describe();
        return true;
    }

private:
    void describe() {
        const std::vector<std::string> keys = editedKeys(m_before, m_after);
        setText(keys.size() == 1 ? labelsOfFields(keys) : toQt(counted(keys.size(), "setting")));
    }

    Study& m_study;
    Study m_before;
    Study m_after;
    int m_step;
};

class OtherChange : public QUndoCommand {
public:
    OtherChange(const QString& name, Document::Change change, int step)
        : QUndoCommand(name), m_change(std::move(change)), m_step(step) {}

    int id() const override { return m_step; }
    void undo() override { m_change.takeBack(); }
    void redo() override { m_change.make(); }

private:
    Document::Change m_change;
    int m_step;
};

std::vector<std::string> givenKeysOf(const SettingInfo& field, const Study& study) {
    std::vector<std::string> keys;
    for (const auto& [key, value] : study.given())
        if (&findSetting(key) == &field)
            keys.push_back(key);
    return keys;
}

} // namespace

bool isSameInFull(const Study& one, const Study& other) {
    return one == other && one.given() == other.given() && one.namedPreset().name == other.namedPreset().name;
}

Document::Document(Study study) : m_study(std::move(study)) {}

std::vector<Problem> Document::unreadable() const {
    std::vector<Problem> problems;
    problems.reserve(m_unreadable.size());
    for (const auto& [key, message] : m_unreadable)
        problems.push_back({key, message});
    return problems;
}

bool Document::isDefault(const SettingInfo& field) const {
    if (isUnreadable(field.key))
        return false;
    if (field.isFamily())
        return m_study.family(field).empty();
    return !m_study.isGiven(field.key) || m_study.value(field.key) == m_study.usualValue(field.key);
}

void Document::setValue(std::string_view key, const Value& value) {
    edit(key, [&](Study& study) { study.setValue(key, value); });
}

void Document::setText(std::string_view key, std::string_view text) {
    edit(key, [&](Study& study) { study.setText(key, text); });
}

void Document::edit(std::string_view key, const std::function<void(Study&)>& change) {
    if (std::exchange(m_stepKey, key) != key)
        ++m_step;
    try {
        Study edited = m_study;
        change(edited);
        record(std::move(edited));
        m_unreadable.erase(std::string(key));
    } catch (const Error& error) {
        m_unreadable[std::string(key)] = error.what();
        m_unreadableStep = m_step;
    }
    emit changed();
}

void Document::reset(const SettingInfo& field) {
    endStep();
    edit(field.key, [&](Study& study) {
        for (const std::string& key : givenKeysOf(field, study))
            study.reset(key);
    });
    endStep();
}

void Document::replace(Study study) {
    endStep();
    ++m_step;
    record(std::move(study));
    m_unreadable.clear();
    emit changed();
}

void Document::perform(const QString& name, Change change) {
    endStep();
    m_history.push(new OtherChange(name, std::move(change), ++m_step));
    emit changed();
}

void Document::start(Study study) {
    m_history.clear();
    m_study = suited(study);
    replace(std::move(study));
}

void Document::suitTo(DataTraits data) {
    m_data = std::move(data);
    const Study before = std::exchange(m_study, suited(m_study));
    if (m_study != before)
        emit changed();
}

void Document::record(Study edited) {
    edited = suited(std::move(edited));
    if (edited != m_study)
        m_history.push(new StudyChange(m_study, std::move(edited), m_step));
    else
        m_study = std::move(edited); // the same values, but perhaps not from the same sources
}

/// Such text never reached the study, so the history has no step for it.
bool Document::endsInUnreadableText() const {
    const QUndoCommand* last = m_history.command(m_history.index() - 1);
    return !m_unreadable.empty() && (!last || last->id() < m_unreadableStep);
}

void Document::undo() {
    if (!endsInUnreadableText())
        m_history.undo();
    m_study = suited(m_study);
    endStep();
    m_unreadable.clear();
    emit changed();
}

void Document::redo() {
    m_history.redo();
    m_study = suited(m_study);
    endStep();
    m_unreadable.clear();
    emit changed();
}

QString Document::undoText() const {
    return endsInUnreadableText() ? "typing" : m_history.undoText();
}

} // namespace seedbed::ui
