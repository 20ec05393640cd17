// How the window speaks of settings: by their labels, and in the units that physicists think in.
#pragma once

#include "compute/base/core/problem.h"
#include "compute/base/settings/study.h"

#include <QString>

#include <span>

namespace seedbed::ui {

/// The label, range and slider of the setting's field. It is the setting itself, but for cot θ, which is shown as |η|.
const SettingInfo& asShown(const SettingInfo& setting);
const SettingInfo& asShown(SettingInfo&&) = delete;
/// From a number in the study to the one in its field, and back.
double shownValue(const SettingInfo& setting, double stored);
double storedValue(const SettingInfo& setting, double shown);
/// As its field shows it.
QString shownText(const SettingInfo& setting, double stored);

/// For any key that a sweep can vary, in the study's own unit: "Least pT", "Pass 2: Least pT", "Layer 1: Material".
/// No two keys have the same.
QString labelOfKey(std::string_view key);
/// A problem's message, with the labels of the pages' fields in place of their keys.
QString messageOf(const Problem& problem);

/// The keys in which they differ, without those that only followed another, as cuts follow a design.
std::vector<std::string> editedKeys(const Study& before, const Study& after);
/// "Least pT, φ bins".
QString labelsOfFields(std::span<const std::string> keys);

} // namespace seedbed::ui
