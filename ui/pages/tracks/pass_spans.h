#pragma once

namespace seedbed::ui {

class Document;
class Form;

/// From now on, says under each field that the passes scale or override which values they really use.
void showPassSpans(Form& form, const Document& document);

} // namespace seedbed::ui
