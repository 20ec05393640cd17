#include "ui/pages/losses/story_banner.h"

#include "compute/stages/outside/settings.h"
#include "ui/state/setting_words.h"
#include "ui/studies/study_words.h"

#include <QGridLayout>

namespace seedbed::ui {

StoryBanner::StoryBanner(Document& document) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_words->setAlignment(Qt::AlignTop);
    m_words->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 4, 8, 4);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_title, 0, 0);
    grid->addWidget(m_words, 1, 0);
    grid->addWidget(m_offer, 0, 1, 2, 1);
    m_offer->hide();
    connect(m_offer, &QPushButton::clicked, this, [this, &document] {
        if (const auto accept = m_accept) // a copy, since the edit may end the offer
            accept(document);
    });
}

void StoryBanner::present(const ParticleStory& story) {
    const std::optional<Loss>& loss = story.loss;
    presentWords(
        QString("Particle %1: %2").arg(story.particle.id).arg(loss ? toQt(labelOfReason(loss->reason)) : "found"),
        loss ? toQt(toText(*loss)) : "With these settings it has a true seed.");
    if (!loss || !loss->value)
        return;
    const SettingInfo& cut = *loss->setting;
    const double value = roundedLooser(cut, *loss->value);
    offer(QString("Set “%1” to %2 %3").arg(toQt(asShown(cut).label), shownText(cut, value), toQt(cut.unit)).trimmed(),
          "This gets it past this cut. If another then stops it, that one is shown.",
          [&cut, value](Document& document) { document.setValue(cut.key, valueFor(cut, value)); });
}

void StoryBanner::presentWords(const QString& title, const QString& words) {
    m_title->setText(title);
    m_words->setText(words);
    m_accept = nullptr;
    m_offer->hide();
}

void StoryBanner::presentHint(const PreviewInput& input, bool ofTracks, std::optional<std::size_t> lost) {
    if (!whyLossesAreUnknown(input.study, ofTracks).empty())
        presentWords({}, "Only the program that wrote " + toQt(outsideName(input.study, !ofTracks)) +
                             " knows why it lost a particle.");
    else if (input.data && !input.data->events[input.event].hasTruth)
        presentWords({}, "The input has no truth, so no loss can be explained.");
    else if (lost > 0U)
        presentWords("Pick a particle", "Click a reason to list its particles, then one of them to draw it.");
    else
        presentWords(lost ? "Every target is found" : "", {});
}

void StoryBanner::offer(const QString& text, const QString& help, std::function<void(Document&)> accept) {
    m_accept = std::move(accept);
    m_offer->setText(text);
    m_offer->setToolTip(plainTip(help));
    m_offer->show();
}

} // namespace seedbed::ui
