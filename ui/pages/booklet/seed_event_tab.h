#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/pages/booklet/booklet_scene.h"
#include "ui/pages/common/drawn_pt_box.h"

#include <QComboBox>
#include <QLabel>

#include <optional>

namespace seedbed::ui {

/// The seeds of one event in large displays, with the controls that thin them out, and the picked seed in words.
class SeedEventTab : public QWidget {
    Q_OBJECT

public:
    /// The scene is the page's.
    explicit SeedEventTab(const BookletScene& scene);

    BookletRequest request() const;
    void present();

    /// A row of the scene's seeds.
    std::optional<std::uint32_t> pick() const { return m_pick; }
    void setPick(std::optional<std::uint32_t> seed);

signals:
    /// It wants to be drawn again.
    void changed();

private:
    const BookletScene& m_scene;
    EventDisplay* m_display = named("seedDisplay", new EventDisplay);
    DrawnPtBox* m_minPt = new DrawnPtBox("Draw only the seeds with at least this pT. Of too many, a few hundred are "
                                         "drawn at random, and more as you zoom in.");
    QComboBox* m_kind = named("seedChoice", "The seeds to draw", new QComboBox);
    QLabel* m_words = noteLabel("seedWords");
    std::optional<std::uint32_t> m_pick;
};

} // namespace seedbed::ui
