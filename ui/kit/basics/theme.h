#pragma once

#include <QColor>

class QWidget;

namespace seedbed::ui {

/// A colour by its purpose. Each has a light and a dark shade, and those for data stay apart for the colour-blind.
enum class Ink { Primary, Secondary, Tertiary, Good, Bad, Caution, Picked, Module, Muted, Text };
constexpr std::size_t inkCount = static_cast<std::size_t>(Ink::Text) + 1;

/// The shade that suits the program's present palette. For the GUI thread only.
QColor colourOf(Ink ink);
/// The shade for a light ground, whatever the palette. Any thread may ask.
QColor lightColourOf(Ink ink);

/// Colours a widget's text, now and after every change of palette.
void setInk(QWidget& widget, Ink ink);

enum class Theme { System, Light, Dark };

void applyTheme(Theme theme);

/// Keeps the system's style, and mends what it gets wrong in a dark palette.
void adoptStyle();

} // namespace seedbed::ui
