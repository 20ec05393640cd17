#pragma once

#include "compute/base/core/problem.h"

#include <QLineEdit>

#include <functional>

class QCompleter;
class QStringListModel;

namespace seedbed::ui {

/// The words that may be typed, asked for anew at each keystroke. A function's ends with its opening bracket.
using Vocabulary = std::function<QStringList()>;

/// One line of an expression. It completes the word being typed, lists all words on Ctrl+Space, and underlines a fault.
class ExpressionBox : public QLineEdit {
public:
    explicit ExpressionBox(Vocabulary vocabulary);

    /// The span counts bytes of UTF-8.
    void markFault(std::optional<TextSpan> span);
    QString markedText() const;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString wordBeforeCursor() const;
    void offerWords(bool asked);
    void completeWith(const QString& word);

    Vocabulary m_vocabulary;
    QStringListModel* m_words;
    QCompleter* m_completer;
    std::optional<TextSpan> m_fault;
};

} // namespace seedbed::ui
