#pragma once

#include <QListWidget>

namespace seedbed::ui {

/// Small pictures, each with a name, of which one is chosen.
class Thumbnails : public QListWidget {
public:
    Thumbnails();

    /// The size that each picture should have, in device pixels.
    QSize pictureSize() const;
    /// The strip holds the pictures, stacked from the top. No signal is sent.
    void present(const QImage& strip, const QStringList& names, const QStringList& tips, int chosen);

private:
    class Delegate;

    QImage m_strip;
};

} // namespace seedbed::ui
