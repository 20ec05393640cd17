#pragma once

#include "compute/stages/fold/questions.h"
#include "ui/forms/editor.h"
#include "ui/state/workbench.h"

namespace seedbed::ui {

/// The table chooser, and boxes that complete the chosen table's columns.
EditorFactory foldEditors(Workbench& bench);

/// A field for `define.*`, which belongs to an earlier stage and so is not among a Fold form's own.
QWidget* makeDefinesField(Workbench& bench);

/// A menu of the ready questions that the open data can answer.
QWidget* makeQuestionMenu(Workbench& bench, std::function<void(const Question&)> chosen);

} // namespace seedbed::ui
