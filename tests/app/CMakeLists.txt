spillway_test(commands)
target_compile_definitions(commands_test PRIVATE SPILLWAY_PROGRAM="$<TARGET_FILE:spillway>")
add_dependencies(commands_test spillway)

spillway_test(window spillway_gui)
