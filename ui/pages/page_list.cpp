#include "ui/pages/page_list.h"

#include "ui/pages/booklet/booklet_page.h"
#include "ui/pages/design/design_page.h"
#include "ui/pages/fold/fold_page.h"
#include "ui/pages/grid/grid_page.h"
#include "ui/pages/tracks/tracks_page.h"

namespace seedbed::ui {

std::vector<Page*> makePages(Workbench& bench) {
    return {
        new GridPage(bench), new BookletPage(bench), new TracksPage(bench), new FoldPage(bench), new DesignPage(bench),
    };
}

} // namespace seedbed::ui
