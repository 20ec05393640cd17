#pragma once

#include "compute/analysis/explain/explain.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/document.h"

#include <QLabel>
#include <QPushButton>
#include <QWidget>

namespace seedbed::ui {

/// A particle's fate in words, with a button that loosens the cut that stopped it.
class StoryBanner : public QWidget {
public:
    explicit StoryBanner(Document& document);

    void present(const ParticleStory& story);
    /// In place of a story.
    void presentWords(const QString& title, const QString& words);

private:
    QLabel* m_title = named("storyTitle", headingLabel());
    QLabel* m_words = noteLabel("story");
    QPushButton* m_offer = named("loosen", new QPushButton("Loosen the cut"));
    const SettingInfo* m_cut = nullptr; ///< that the button sets
    double m_offered = 0;
};

} // namespace seedbed::ui
