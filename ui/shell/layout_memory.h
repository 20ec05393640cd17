#pragma once

#include "ui/studies/user_folder.h"

#include <QByteArray>
#include <QMainWindow>
#include <QSplitter>
#include <QString>
#include <QTabWidget>

#include <vector>

namespace seedbed::ui {

/// Remembers the window's size, its open panel, its page and the borders between its views.
class LayoutMemory {
public:
    /// Takes the window as it stands for the original layout.
    LayoutMemory(const UserFolder& userFolder, QMainWindow& window, QTabWidget& pages);

    void restore() const;
    void store() const;
    /// Puts the borders back where they first were.
    void reset() const;

private:
    struct Border {
        QString key;
        QSplitter* splitter;
        QByteArray original;
    };

    const UserFolder& m_userFolder;
    QMainWindow& m_window;
    QTabWidget& m_pages;
    std::vector<Border> m_borders;
};

} // namespace seedbed::ui
