spillway_layer(figure USES base)
spillway_layer(graphviz USES front figure PRIVATE PkgConfig::Graphviz)
