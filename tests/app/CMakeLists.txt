spillway_test(commands)
spillway_test(lessons spillway_workbench)
foreach(test commands_test lessons_test)
  target_compile_definitions(${test} PRIVATE SPILLWAY_PROGRAM="$<TARGET_FILE:spillway>")
  add_dependencies(${test} spillway)
endforeach()

spillway_test(window spillway_gui)
spillway_test(lesson_window spillway_gui)
