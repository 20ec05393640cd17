#include "compute/stages/grid/picture.h"

namespace seedbed {

const std::array<Colour, 256>& colourRamp() {
    static const std::array<Colour, 256> ramp = [] {
        // Even samples of viridis, by van der Walt and Smith (CC0), less its darkest, which a dark window would hide.
        constexpr std::array<Colour, 8> stops{0x3e4989, 0x31688e, 0x26828e, 0x1f9e89,
                                              0x35b779, 0x6ece58, 0xb5de2b, 0xfde725};
        std::array<Colour, 256> colours{};
        for (std::size_t i = 0; i < colours.size(); ++i) {
            const std::size_t position = i * (stops.size() - 1);
            const std::size_t stop = std::min(position / 255, stops.size() - 2);
            const std::size_t along = position - 255 * stop;
            colours[i] = 0xff000000;
            for (const int shift : {0, 8, 16})
                colours[i] |=
                    ((stops[stop] >> shift & 0xff) * (255 - along) + (stops[stop + 1] >> shift & 0xff) * along) / 255
                    << shift;
        }
        return colours;
    }();
    return ramp;
}

} // namespace seedbed
