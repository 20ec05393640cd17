#pragma once

#include "compute/base/settings/setting.h"

#include <QLineEdit>
#include <QStandardItemModel>

#include <vector>

namespace seedbed::ui {

/// A search box over the settings of all pages and panels, by their labels, keys and help.
class SettingFinder : public QLineEdit {
    Q_OBJECT

public:
    struct Entry {
        const SettingInfo* setting;
        QString place; ///< the page or panel that has its field
    };

    explicit SettingFinder(std::vector<Entry> entries);

signals:
    void chosen(const QString& key);

private:
    void listMatches();

    std::vector<Entry> m_entries;
    QStandardItemModel m_matches;
    QCompleter* m_list;
};

} // namespace seedbed::ui
