// The tree and the graph, as far as they have grown.
#pragma once

#include "views/scenes/scene.h"
#include "views/scenes/structured/growth_layout.h"

namespace spillway::scenes::growing {

figure::Figure draw(const Growth& growth, const Layout& layout, const Selection& selection);

/// The graph, and beside it the tree.
figure::Diagram diagramOf(const Growth& growth);

}  // namespace spillway::scenes::growing
