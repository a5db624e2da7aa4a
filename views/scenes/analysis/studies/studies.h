// The stories and pictures of the studies of code generation.
#pragma once

#include "core/teach/analysis/study_forms.h"
#include "views/scenes/analysis/figures.h"
#include "views/scenes/teach/exercise.h"

namespace spillway::scenes::worked {

void tell(Worksheet& sheet, const ir::Function& function, const pipeline::OrderStudy& study);
void tell(Worksheet& sheet, const ir::Function& function, const pipeline::TileStudy& study);
void tell(Worksheet& sheet, const pipeline::WebStudy& study);
void tell(Worksheet& sheet, const pipeline::ModuloStudy& study);
void tell(Worksheet& sheet, const pipeline::LocalStudy& study);
void tell(Worksheet& sheet, const pipeline::Frame& frame);

/// On the steps of the allocator itself.
Quiz quizOnChordal(const Showing& showing);

/// How a tree is drawn at one step.
struct TreeLook {
  struct Node {
    std::string note;
    int colour = figure::kNoRegister;
    bool joinsParent = false;  // They are in one tile.
    bool isLit = false;
  };
  std::string caption;
  std::function<Node(select::NodeId)> node;
  Strings code;         // Below it.
  int codeWritten = 0;  // So many lines of that,
  int codeLit = 0;      // of which the last so many are new.
  char family = 't';    // Of its keys.
};
Figure drawTree(const ir::Function& function, const select::Forest& forest,
                const select::Tree& tree, const TreeLook& look);
figure::Diagram diagramOf(const ir::Function& function, const select::Forest& forest,
                          const select::Tree& tree);
/// The trees with their numbers, and the tiles that could be of use.
std::vector<Figure> figuresOnTrees(const pipeline::Unit& unit, bool forKey);
/// These tiles of the table. One may be lit.
Figure drawTiles(const select::Table& table, const select::Tiling& tiling,
                 const std::vector<int>& tiles, int lit = -1);
/// Those that have no operator but the forest's.
std::vector<int> tilesFor(const select::Selection& selection);

}  // namespace spillway::scenes::worked
