// Which hits a sensor that is off, or inefficient, fails to record.
#pragma once

#include "kernels/base/core/random.h"

SHARED_BEGIN

/// A list of these rises by layer, and then by module.
typedef struct ModuleEfficiency {
    ulong module;
    uint layer;
    float efficiency;
} ModuleEfficiency;
SHARED_SIZE(ModuleEfficiency, 16);

/// 1 for a module that is not listed.
SHARED float efficiencyOfModule(GLOBAL const ModuleEfficiency* listed, uint count, uint layer, ulong module) {
    uint first = 0;
    for (uint end = count; first < end;) {
        const uint middle = first + (end - first) / 2;
        if (listed[middle].layer < layer || (listed[middle].layer == layer && listed[middle].module < module))
            first = middle + 1;
        else
            end = middle;
    }
    const bool isListed = first < count && listed[first].layer == layer && listed[first].module == module;
    return isListed ? listed[first].efficiency : 1.0f;
}

/// A hit's draw does not depend on the efficiency, so a lower one loses the same hits and more.
SHARED bool isRecorded(float efficiency, ulong seed, ulong eventNumber, ulong hitId) {
    const ulong bits = mixKey(mixKey(mixKey(1, seed), eventNumber), hitId);
    return ((float)(uint)(bits >> 41) + 0.5f) * 0x1p-23f < efficiency;
}

SHARED_END
