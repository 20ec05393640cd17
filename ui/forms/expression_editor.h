#pragma once

#include "ui/forms/editor.h"
#include "ui/forms/expression_box.h"

namespace seedbed::ui {

/// Edits one expression, a list of them, or a family such as `define.*`, in a box for each. Below the last entry of a
/// list stands an empty box for the next.
class ExpressionEditor : public Editor {
public:
    /// Hint i stands in box i while it is empty, and the last hint in all later ones.
    ExpressionEditor(Document& document, const SettingInfo& setting, Vocabulary vocabulary, QStringList hints,
                     std::size_t mostEntries);

    bool isWide() const override { return true; }
    void markProblems(const std::vector<Problem>& problems) override;

protected:
    void showValue() override;

private:
    std::vector<ExpressionBox*> filledBoxes() const;
    void showBoxes(std::size_t count);
    void fitBoxes();
    void commitBoxes();

    Vocabulary m_vocabulary;
    QStringList m_hints;
    std::size_t m_mostEntries;
    std::vector<ExpressionBox*> m_boxes;
};

} // namespace seedbed::ui
