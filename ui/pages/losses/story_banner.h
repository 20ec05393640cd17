#pragma once

#include "compute/analysis/explain/explain.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/document.h"
#include "ui/state/preview_input.h"

#include <QLabel>
#include <QPushButton>
#include <QWidget>

#include <functional>
#include <optional>

namespace seedbed::ui {

/// A particle's fate in words, with a button that loosens the cut that stopped it.
class StoryBanner : public QWidget {
public:
    explicit StoryBanner(Document& document);

    void present(const ParticleStory& story);
    /// In place of a story.
    void presentWords(const QString& title, const QString& words);
    /// While no particle is picked. `lost` is nothing until the losses are known.
    void presentHint(const PreviewInput& input, bool ofTracks, std::optional<std::size_t> lost);
    void addLine(const QString& line) { m_words->setText(m_words->text() + "\n" + line); }
    /// Adds a button to those words.
    void offer(const QString& text, const QString& help, std::function<void(Document&)> accept);

private:
    QLabel* m_title = named("storyTitle", headingLabel());
    QLabel* m_words = noteLabel("story");
    QPushButton* m_offer = named("loosen", new QPushButton("Loosen the cut"));
    std::function<void(Document&)> m_accept;
};

} // namespace seedbed::ui
