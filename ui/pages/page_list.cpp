#include "ui/pages/page_list.h"

#include "ui/pages/booklet/booklet_page.h"
#include "ui/pages/design/design_page.h"
#include "ui/pages/fold/fold_page.h"
#include "ui/pages/grid/grid_page.h"
#include "ui/pages/tracks/tracks_page.h"

namespace seedbed::ui {

std::vector<Page*> makePages(Workbench& bench) {
    const auto described = [](Page* page, Page::Words words) {
        page->setWords(std::move(words));
        return page;
    };
    return {described(new GridPage(bench), {"bin hits", "Binning the hits"}),
            described(new BookletPage(bench), {"find seeds", "Finding seeds"}),
            described(new TracksPage(bench), {"follow and fit", "Finding tracks"}),
            described(new FoldPage(bench), {"analyse", "Analysing the table"}),
            described(new DesignPage(bench), {"lay out a detector", "Finding tracks"})};
}

} // namespace seedbed::ui
