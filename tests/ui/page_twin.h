#pragma once

#include "tests/ui/window_driver.h"

namespace seedbed::test {

/// A new page on a workbench of its own, which runs the reference. It is given the study, the event and the picks of a
/// page that has a past, so the two must come to show the same.
class PageTwin {
public:
    PageTwin(const ui::Page& original, const ui::PreviewInput& input, std::vector<ui::Pin> scenarios);

    /// Takes over the original's tabs, check boxes, picks, zooms and sizes. One of them can bring up another, so it may
    /// take a few calls.
    void imitate();
    /// The first thing that the two pages show differently; empty if there is none.
    QString difference() const;
    /// Writes the two pages to STEM-shown.png and STEM-new.png.
    void savePictures(const QString& stem) const;

private:
    void imitateControls();
    void imitateRows();
    void imitatePlots();
    template <class Widget>
    std::vector<std::pair<Widget*, Widget*>> pairsOnShow() const;

    const ui::Page& m_original;
    ui::Workbench m_bench;
    std::unique_ptr<ui::Page> m_page;
};

/// A twin cannot cancel its Go at the same event.
bool showsPartOfAGo(const ui::Page& page);

} // namespace seedbed::test
