#pragma once

#include "ui/state/document.h"

#include <QWidget>

class QLabel;

namespace seedbed::ui {

/// The control for one setting. Its Form adds the label and the problem.
class Editor : public QWidget {
public:
    Editor(Document& document, const SettingInfo& info) : m_document(document), m_info(info) {}

    const SettingInfo& info() const { return m_info; }
    /// Shows the study's value if it has changed by other hands, so that typing is never disturbed.
    void follow();
    /// Lets an editor mark a problem's span in its text.
    virtual void markProblems(const std::vector<Problem>& /*problems*/) {}
    /// Whether it stands under its label, at the form's full width.
    virtual bool isWide() const { return false; }
    /// Whether a wide one also takes the height that the form has to spare.
    virtual bool isTall() const { return false; }

protected:
    Document& document() const { return m_document; }
    const Study& study() const { return m_document.study(); }

    /// For a setting that is left to the example, the example's own.
    Value value() const { return valueIn(study()); }

    /// Shows what study() holds, without committing anything.
    virtual void showValue() = 0;

    void commit(const Value& value);
    /// Reads the text as `--set` does. Text that is no value becomes the field's problem.
    void commitText(const QString& text);
    /// For a change to several keys, as in a family. An Error from `change` becomes the field's problem.
    void commitChange(const std::function<void(Study&)>& change);

private:
    Value valueIn(const Study& some) const;
    bool differsFrom(const Study& other) const;

    Document& m_document;
    const SettingInfo& m_info;
    std::optional<Study> m_shown;
    bool m_wasUnreadable = false;
    bool m_committing = false;
};

/// Gives a label a line for each problem of a field. One that is about a member of a family names it.
void sayProblems(QLabel& label, const SettingInfo& field, const std::vector<Problem>& problems);

/// Gives null to leave a setting to makeEditor().
using EditorFactory = std::function<Editor*(Document&, const SettingInfo&)>;

/// The usual editor for the setting's type.
Editor* makeEditor(Document& document, const SettingInfo& info);
/// For a list of a few named numbers, in a form that is wide enough to have them side by side.
Editor* makePartsRow(Document& document, const SettingInfo& info);

} // namespace seedbed::ui
