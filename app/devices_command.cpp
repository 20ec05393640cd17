#include "app/commands.h"
#include "app/console.h"
#include "compute/core/text.h"
#include "compute/device/device_info.h"
#include "compute/pipeline/report_format.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

const char* kindName(DeviceKind kind) {
    constexpr std::array names{"GPU", "accelerator", "CPU"};
    return names.at(static_cast<std::size_t>(kind));
}

Json deviceJson(const DeviceInfo& info) {
    return {{"number", info.number},
            {"name", info.name},
            {"kind", lowerCase(kindName(info.kind))},
            {"platform", info.platform},
            {"version", info.version},
            {"driver", info.driver},
            {"compute_units", info.computeUnits},
            {"max_work_group", info.maxWorkGroup},
            {"local_memory_bytes", info.localBytes},
            {"memory_bytes", info.globalBytes},
            {"max_allocation_bytes", info.maxAllocationBytes},
            {"exact", info.roundsExactly},
            {"usable", info.usable()},
            {"why_unusable", info.usable() ? Json() : Json(info.whyUnusable)}};
}

std::string deviceText(const DeviceInfo& info, bool isAuto) {
    std::string text =
        fmt::format("{}: {} ({}){}\n", info.number, info.name, kindName(info.kind), isAuto ? ", chosen by auto" : "");
    text += fmt::format("   {}, {}, driver {}\n", info.platform, info.version, info.driver);
    text += fmt::format("   {}, work-groups of up to {}, {} of local memory\n",
                        counted(info.computeUnits, "compute unit"), info.maxWorkGroup, bytesText(info.localBytes));
    text += fmt::format("   {} of memory, in buffers of up to {}\n", bytesText(info.globalBytes),
                        bytesText(info.maxAllocationBytes));
    if (!info.usable())
        text += fmt::format("   unusable: {}\n", info.whyUnusable);
    else if (!info.roundsExactly)
        text += "   it does not round exactly, so its results may differ from other devices'\n";
    return text;
}

} // namespace

void listDevices(const Options& options) {
    const auto& [devices, advice] = discoverDevices();
    const std::optional<DeviceInfo> best = chooseDevice("auto");
    Json list = Json::array();
    std::string text;
    for (const DeviceInfo& info : devices) {
        list.push_back(deviceJson(info));
        text += deviceText(info, best && best->number == info.number);
    }
    text += fmt::format("reference: plain C++ on one core{}\n", best ? "" : ", chosen by auto");
    for (const std::string& remedy : advice)
        text += fmt::format("\n{}\n", remedy);
    Json json = jsonHead("devices", {});
    json.erase("inputs");
    json.update({{"devices", list}, {"auto", best ? Json(best->number) : Json()}, {"warnings", advice}});
    printResult(options.json ? jsonText(json) : text);
}

} // namespace seedbed::app
