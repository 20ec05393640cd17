#pragma once

#include <QWidget>

namespace seedbed::ui {

/// The row above a view: a title, a quieter note, and tools. Long text is cut short and never widens the view.
class Caption : public QWidget {
public:
    explicit Caption(const QString& title = {});

    const QString& title() const { return m_title; }
    const QString& note() const { return m_note; }
    void setTitle(const QString& title);
    void setNote(const QString& note);
    void addTool(QWidget* tool);

    /// Lays out `owner` as this caption above `view`, with a button that lets it fill the page.
    void placeAbove(QWidget* view, QWidget* owner);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
    QString m_note;
    int m_toolCount = 0;
};

} // namespace seedbed::ui
