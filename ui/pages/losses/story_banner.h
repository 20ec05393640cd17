#pragma once

#include "compute/analysis/explain/explain.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace seedbed::ui {

class Document;

/// A particle's fate in words, with a button that loosens the cut that stopped it.
class StoryBanner : public QWidget {
public:
    explicit StoryBanner(Document& document);

    void present(const ParticleStory& story);
    /// In place of a story.
    void presentWords(const QString& title, const QString& words);

private:
    QLabel* m_title;
    QLabel* m_words;
    QPushButton* m_offer;
    const SettingInfo* m_cut = nullptr; ///< that the button sets
    double m_offered = 0;
};

} // namespace seedbed::ui
