#pragma once

#include "ui/forms/editor.h"

#include <QScrollArea>

class QGridLayout;
class QLabel;
class QToolButton;
class QVBoxLayout;

namespace seedbed::ui {

/// A heading that comes before the others in a form, with any settings that it takes from other groups or stages.
struct LeadingGroup {
    std::string_view heading;
    std::vector<const SettingInfo*> borrowed;
};

/// Fields made from the settings' declarations: in their groups, the targets first, with the rare ones folded away, and
/// each problem under its field. An editor's object name is its key; its problem's and its reset button's are
/// "problem:" and "reset:" before the key.
class Form : public QScrollArea {
public:
    /// Has a field for every setting of those stages but `input.paths`, which the File menu sets.
    Form(Document& document, const Stages& stages, const EditorFactory& factory = {},
         std::vector<LeadingGroup> leading = {});
    Form(Document& document, const std::vector<const SettingInfo*>& fields, const EditorFactory& factory,
         std::vector<LeadingGroup> leading);

    /// Put a widget of the page's own above or below the fields.
    void addHeader(QWidget* widget);
    void addFooter(QWidget* widget);
    /// Hides the fields that do not apply at present, unless they have a problem. It is asked after every edit.
    void setRelevance(std::function<bool(const SettingInfo&, const Study&)> isRelevant);

    /// Ignores those of other forms. A field that has a problem is never folded away.
    void showProblems(std::span<const Problem> problems);
    /// A quiet line under each field, unless it is empty.
    void setRemarks(const std::function<QString(const SettingInfo&)>& remarkOn);
    bool hasField(std::string_view key) const;
    /// Whether the field has an effect with the present settings.
    bool applies(const SettingInfo& field) const;
    /// Shows the field even if it is folded away or does not apply, scrolls to it and gives it the focus.
    void reveal(std::string_view key);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Field {
        const SettingInfo* info;
        QLabel* heading; ///< of its group; null without one
        QLabel* label;
        Editor* editor;
        QToolButton* reset; ///< on show only while the value is not the default, and so its mark too
        QLabel* remark;
        QLabel* problem;
    };

    std::string_view groupOf(const SettingInfo* info) const;
    std::vector<std::string_view> groupsInOrder(const std::vector<const SettingInfo*>& settings) const;
    void addGroups(const std::vector<const SettingInfo*>& settings, const EditorFactory& factory);
    void addField(const SettingInfo& info, QLabel* heading, const EditorFactory& factory);
    QToolButton* makeResetButton(const SettingInfo& info);
    void follow();
    void describeFields();
    void updateVisibility();

    Document& m_document;
    std::vector<LeadingGroup> m_leading;
    QVBoxLayout* m_column;
    QGridLayout* m_grid;
    QToolButton* m_more = nullptr;
    std::vector<Field> m_fields;
    const SettingInfo* m_revealed = nullptr; ///< on show though it does not apply
    QWidget* m_keptInView = nullptr; ///< from reveal() until the user scrolls, since gauges may yet appear above it
    std::optional<Study::Values> m_describedDefaults; ///< the data's suggestions that the tooltips tell of
    std::function<bool(const SettingInfo&, const Study&)> m_isRelevant;
};

} // namespace seedbed::ui
