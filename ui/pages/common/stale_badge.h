#pragma once

#include <QLabel>
#include <QTimer>

namespace seedbed::ui {

/// A few words that lie over a page's views, and say why those are not what the settings ask for. The mouse goes
/// through it.
class StaleBadge : public QLabel {
    Q_OBJECT

public:
    enum class Cover {
        None,  ///< the words stand in a corner, since a new picture is on its way
        Faded, ///< the old picture shows through
        Part,  ///< the same, around the views that show a part of the new one
        Blank  ///< there is no picture yet
    };

    explicit StaleBadge(QWidget& views);

    /// No text hides it.
    void showNow(const QString& text, Cover cover);
    /// So that it does not flicker while previews are quick.
    void showAfterAMoment(const QString& text, Cover cover);
    /// A stale picture's successor is on its way. The picture stays faded, or fades unless the wait ends soon.
    void showWait(const QString& work);
    /// It stays so until the wait ends.
    void showPart(const QString& text, const QWidgetList& views);
    void endWait();
    /// Ends the wait with a new picture.
    void uncover(const QString& work);

signals:
    /// Whether it now says that the picture is out of date.
    void faded(bool isFaded);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showOverdue();

    Cover m_cover = Cover::None;
    QString m_work;
    QWidgetList m_partialViews;
    QTimer m_moment;
    QTimer m_patience;
};

} // namespace seedbed::ui
