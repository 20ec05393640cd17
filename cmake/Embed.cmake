# Writes the text of FILES into the C++ source OUTPUT. Run by seedbed_embed().
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>
#include <string_view>
namespace seedbed {
const std::map<std::string_view, std::string_view>& ${ACCESSOR}() {
static const std::map<std::string_view, std::string_view> files{
${entries}};
return files;
}
}
")
