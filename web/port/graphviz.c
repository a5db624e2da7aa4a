// Graphviz with three of its layouts built in, since a page can load no plugins.
#include "gvc.h"
#include "gvplugin_layout.h"

void dot_layout(graph_t* graph);
void dot_cleanup(graph_t* graph);
void neato_layout(graph_t* graph);
void neato_cleanup(graph_t* graph);
void sfdp_layout(graph_t* graph);
void sfdp_cleanup(graph_t* graph);

static gvlayout_engine_t dot = {dot_layout, dot_cleanup};
static gvlayout_engine_t neato = {neato_layout, neato_cleanup};
static gvlayout_engine_t sfdp = {sfdp_layout, sfdp_cleanup};
static gvlayout_features_t ranked = {LAYOUT_USES_RANKDIR};
static gvlayout_features_t plain = {0};
static gvplugin_installed_t layouts[] = {
    {0, "dot", 0, &dot, &ranked}, {1, "neato", 0, &neato, &plain}, {2, "sfdp", 0, &sfdp, &plain}, {0}};
static gvplugin_api_t kinds[] = {{API_layout, layouts}, {0}};
static gvplugin_library_t library = {"layouts", kinds};

GVC_t* gvContext(void) {
  static const lt_symlist_t builtIn[] = {{"gvplugin_layouts_LTX_library", &library}, {0}};
  return gvContextPlugins(builtIn, 0);
}

// Spillway moves overlapping nodes apart itself.
void remove_overlap(int dimensions, void* graph, double* places, double* sizes, int tries,
                    double scale, int scheme, int count, int* nodes, void* constraints, int shrinks,
                    int* failed) {
  *failed = 0;
}
