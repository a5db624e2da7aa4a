add_library(opt_test_support STATIC optimised.cpp random_loops.cpp)
target_link_libraries(opt_test_support PUBLIC test_support spillway_pipeline)

spillway_test(ssa opt_test_support Boost::headers)
spillway_test(passes opt_test_support)
spillway_test(reduce opt_test_support Boost::headers)
spillway_test(optimise opt_test_support)
spillway_test(ssa_scenes opt_test_support spillway_workbench)

spillway_benchmark(optimisation spillway_pipeline)
