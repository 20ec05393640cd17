#include "ui/pages/page_list.h"

#include "ui/pages/grid_page.h"

namespace seedbed::ui {

std::vector<Page*> makePages(Workbench& bench) {
    return {
        new GridPage(bench),
    };
}

} // namespace seedbed::ui
