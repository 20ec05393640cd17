#include "ui/run_window.h"
