#pragma once

namespace seedbed {
class Study;
}

namespace seedbed::ui {

class Form;

/// Says under each field that the passes scale or override which values they really use.
void showPassSpans(Form& form, const Study& study);

} // namespace seedbed::ui
