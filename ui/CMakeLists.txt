find_library(QCUSTOMPLOT_LIBRARY QCustomPlotQt6 REQUIRED)

add_library(seedbed_ui STATIC)
seedbed_sources(seedbed_ui ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(seedbed_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(seedbed_ui PUBLIC QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(seedbed_ui PUBLIC seedbed_compute Qt6::Widgets Qt6::Svg Qt6::PrintSupport ${QCUSTOMPLOT_LIBRARY})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(seedbed_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
qt_add_resources(seedbed_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/icons/seedbed.svg)
