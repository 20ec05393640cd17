#pragma once

#include <vector>

namespace seedbed::ui {

class Page;
class Workbench;

/// One of each page, in the order of their tabs. The caller takes them over.
std::vector<Page*> makePages(Workbench& bench);

} // namespace seedbed::ui
