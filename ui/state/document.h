#pragma once

#include "compute/engine/run/suited_study.h"

#include <QObject>
#include <QUndoStack>

namespace seedbed::ui {

/// Whether their values are equal, and also come from the same sources.
bool isSameInFull(const Study& one, const Study& other);

/// The study being edited, and its history. Every change to it goes through here.
///
/// Successive edits of one field are a single step of the history until endStep(), and no step if they end where they
/// began.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Study study);

    const Study& study() const { return m_study; }
    /// One for each field whose text is no value. The study keeps the last value that the field had.
    std::vector<Problem> unreadable() const;
    bool isUnreadable(std::string_view key) const { return m_unreadable.contains(key); }
    /// Whether the field shows its default for this data; for a family such as `define.*`, whether it is empty.
    bool isDefault(const SettingInfo& field) const;

    void setValue(std::string_view key, const Value& value);
    /// Reads the text as `--set` does.
    void setText(std::string_view key, std::string_view text);
    /// One change made in the field of `key`, which may touch several settings. If `change` throws an Error, the field
    /// becomes unreadable.
    void edit(std::string_view key, const std::function<void(Study&)>& change);
    /// A step of its own.
    void reset(const SettingInfo& field);
    /// A step of its own, which also forgets all unreadable text.
    void replace(Study study);
    /// The same for another study altogether, which begins a new history.
    void start(Study study);

    struct Change {
        std::function<void()> make;
        std::function<void()> takeBack;
    };
    /// A step of its own, for what is saved with the study and is no setting.
    void perform(const QString& name, Change change);

    /// The settings that were not given follow this data from now on. It is no step of the history.
    void suitTo(DataTraits data);
    Study suited(Study study) const { return suitedTo(std::move(study), m_data); }

    void endStep() { m_stepKey.clear(); }
    /// These two also forget all unreadable text.
    void undo();
    void redo();
    /// What they would change, such as "φ bins" or "5 settings"; empty if nothing.
    QString undoText() const;
    QString redoText() const { return m_history.redoText(); }

signals:
    void changed();

private:
    void record(Study edited);
    bool endsInUnreadableText() const;

    Study m_study;
    DataTraits m_data;
    std::map<std::string, std::string, std::less<>> m_unreadable;
    QUndoStack m_history;
    std::string m_stepKey; ///< the field whose edits still join the present step
    int m_step = 0;
    int m_unreadableStep = 0; ///< the last in which text was no value
};

} // namespace seedbed::ui
