#pragma once

#include "compute/study/study.h"

#include <QObject>

namespace seedbed::ui {

/// The study being edited. Every change to it goes through here.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Study study) : m_study(std::move(study)) {}

    const Study& study() const { return m_study; }
    /// One for each field whose text is no value. The study keeps the last value that the field had.
    std::vector<Problem> unreadable() const;
    bool isUnreadable(std::string_view key) const { return m_unreadable.contains(key); }

    void setValue(std::string_view key, const Value& value);
    /// Reads the text as `--set` does.
    void setText(std::string_view key, std::string_view text);
    /// One change made in the field of `key`, which may touch several settings. If `change` throws an Error, the field
    /// becomes unreadable.
    void edit(std::string_view key, const std::function<void(Study&)>& change);
    /// Also forgets all unreadable text.
    void replace(Study study);

signals:
    void changed();

private:
    Study m_study;
    std::map<std::string, std::string, std::less<>> m_unreadable;
};

} // namespace seedbed::ui
