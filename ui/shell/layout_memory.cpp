#include "ui/shell/layout_memory.h"

namespace seedbed::ui {

LayoutMemory::LayoutMemory(const UserFolder& userFolder, QMainWindow& window, QTabWidget& pages)
    : m_userFolder(userFolder), m_window(window), m_pages(pages) {
    for (int tab = 0; tab < pages.count(); ++tab) {
        QWidget* page = pages.widget(tab);
        QList<QSplitter*> splitters = page->findChildren<QSplitter*>();
        if (auto* own = qobject_cast<QSplitter*>(page))
            splitters.push_front(own);
        // The key tells the page's shape too, so that a version with other views starts afresh.
        for (int i = 0; QSplitter * splitter : splitters) {
            const QChar direction = splitter->orientation() == Qt::Horizontal ? u'h' : u'v';
            const QString key = QString("borders/%1-%2of%3%4").arg(page->objectName()).arg(++i).arg(splitters.size());
            m_borders.push_back({key.arg(direction), splitter, splitter->saveState()});
        }
    }
}

void LayoutMemory::restore() const {
    const QSettings stored = m_userFolder.settings();
    m_window.restoreGeometry(stored.value("geometry").toByteArray());
    m_window.restoreState(stored.value("panels").toByteArray());
    for (const Border& border : m_borders)
        border.splitter->restoreState(stored.value(border.key).toByteArray());
    for (int tab = 0; tab < m_pages.count(); ++tab)
        if (m_pages.isTabVisible(tab) && m_pages.widget(tab)->objectName() == stored.value("page").toString())
            m_pages.setCurrentIndex(tab);
}

void LayoutMemory::store() const {
    QSettings stored = m_userFolder.settings();
    stored.setValue("geometry", m_window.saveGeometry());
    stored.setValue("panels", m_window.saveState());
    stored.setValue("page", m_pages.currentWidget()->objectName());
    stored.remove("borders");
    for (const Border& border : m_borders)
        stored.setValue(border.key, border.splitter->saveState());
}

void LayoutMemory::reset() const {
    for (const Border& border : m_borders)
        border.splitter->restoreState(border.original);
}

} // namespace seedbed::ui
