#pragma once

#include <QListWidget>
#include <QTextBrowser>
#include <QWidget>

class QUrl;

namespace seedbed::ui {

/// The manual, whose text is built into the program.
class HelpWindow : public QWidget {
    Q_OBJECT

public:
    /// Shows the owner's one help window at a place in docs/, such as "window.md#the-grid-page".
    static HelpWindow& open(QWidget& owner, const QString& place);

private:
    explicit HelpWindow(QWidget& owner);

    void listPages();
    void showPage(const QString& file);
    void turnTo(const QUrl& place);
    void findNext(const QString& words);

    QListWidget* m_contents = new QListWidget;
    QTextBrowser* m_text = new QTextBrowser;
};

} // namespace seedbed::ui
