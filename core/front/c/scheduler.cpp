// Each actor is a record on the heap, linked into two rings in order of number: the actors that are
// active, and all that have not died. A super-step walks the first ring as far as the actors that
// there were when it began. Children join at the end, so they wait for the next step, and they are
// numbered by parent and then in order of `new`. No actor can see another's state, so it does no
// harm that each one's changes are stored at once, rather than at the barrier.
#include "core/front/c/scheduler.h"

#include <fmt/ranges.h>

#include <set>

#include "core/front/cursor.h"
#include "core/front/structured/flatten.h"

namespace spillway::front::c {
namespace {

using structured::Fate;

constexpr std::string_view kRecords = R"(
    enum {{ NEXT, PREVIOUS }};                                // The words of a link,
    enum {{ ACTIVE, LIVING = 2, KIND = 4, NUMBER, STATE }};   // and of a record.
    long actors.active[2] = {{(long)actors.active, (long)actors.active}};
    long actors.living[2] = {{(long)actors.living, (long)actors.living}};
    long actors.made, actors.count, actors.running;
    char *actors.globals[{bounds} + 1];  // Where each begins and ends.

    int {guard}(char *address) {{
      for (char **next = actors.globals; actors.running && *next; next += 2)
        if (address >= next[0] && address < next[1]) return 1;
      return 0;
    }}

    void actors.append(long *ring, long *link) {{
      link[NEXT] = (long)ring;
      link[PREVIOUS] = ring[PREVIOUS];
      ((long *)ring[PREVIOUS])[NEXT] = (long)link;
      ring[PREVIOUS] = (long)link;
    }}

    long *{create}(long kind, long stateBytes) {{
      if (++actors.count > {actors})
        run.fail("the population has grown past {actors} actors; max_actors sets this limit");
      long *actor = malloc(STATE * sizeof(long) + stateBytes);
      if (!actor) run.fail("there is no memory left for another actor");
      actor[KIND] = kind;
      actor[NUMBER] = ++actors.made;
      actors.append(actors.active, actor + ACTIVE);
      actors.append(actors.living, actor + LIVING);
      return actor + STATE;
    }}
)";

constexpr std::string_view kMain = R"(
    void initially();
    {prototypes}

    void actors.remove(long *link) {{
      ((long *)link[PREVIOUS])[NEXT] = link[NEXT];
      ((long *)link[NEXT])[PREVIOUS] = link[PREVIOUS];
    }}

    void actors.step() {{
      long newest = actors.made;
      long *actor = (long *)actors.active[NEXT];
      while (actor != actors.active && actor[NUMBER] <= newest) {{
        long kind = actor[KIND], *state = actor + STATE, fate = {active};
        {updates}
        long *next = (long *)actor[NEXT];
        if (fate != {active}) actors.remove(actor + ACTIVE);
        if (fate == {dead}) {{
          actors.remove(actor + LIVING);
          actors.count--;
          free(actor);
        }}
        actor = next;
      }}
    }}

    void actors.report() {{
      for (long *link = (long *)actors.living[NEXT]; link != actors.living; link = (long *)link[NEXT]) {{
        long *actor = link - LIVING, kind = actor[KIND], *state = actor + STATE;
        {reports}
      }}
    }}

    int main() {{
      initially();
      actors.running = 1;
      for (long step = 0; actors.active[NEXT] != (long)actors.active; step++) {{
        if (step == {steps})
          run.fail("actors are still active after {stepsInWords}; max_steps sets this limit");
        actors.step();
      }}
      actors.report();
      return 0;
    }}
)";

std::string updateOf(const Actor& actor) {
  std::string code = fmt::format("fate = {}(state);", actor.update->name);
  if (actor.stabilize == nullptr) return code;
  return code + fmt::format("if (fate == {}) {}(state);", static_cast<int>(Fate::Stable),
                            actor.stabilize->name);
}

/// "%g", "(%g, %g)" or "((%g, %g), (%g, %g))".
std::string formatOf(structured::Type type) {
  const auto tuple = [](const std::string& item, int count) {
    return count == 1 ? item : fmt::format("({})", fmt::join(std::vector(count, item), ", "));
  };
  return tuple(tuple("%g", type.columns), type.rows);
}

/// Prints "Ball 3: position = (1, 2), bounces = 4". Addresses are left out.
std::string reportOf(const Actor& actor, ir::WordSize size) {
  std::string code = fmt::format(R"(printf("{} %ld", actor[NUMBER]);)", actor.name);
  int word = 0;
  const char* separator = ":";
  for (const Symbol* variable : actor.state) {
    const Type& type = variable->type;
    const structured::Type shape = valueTypeOf(type, size);
    const int first = std::exchange(word, word + shape.size());
    if (type.is(Type::Kind::Pointer)) continue;

    std::string format = isUnsignedWord(type, size) ? "%lu" : "%ld";
    std::string arguments = fmt::format(", state[{}]", first * ir::kDoubleBytes / size.bytes());
    if (isWide(type, size)) {
      format = hasSign(type) ? "%lld" : "%llu";
      arguments = fmt::format(", ((long long *)state)[{}]", first);
    } else if (type.is(Type::Kind::Float)) {
      format = "%g";
      arguments = fmt::format(", ((float *)state)[{}]", 2 * first);
    } else if (type.is(Type::Kind::Bool)) {
      format = "%s";
      arguments += R"( ? "true" : "false")";
    } else if (!type.isInteger()) {
      format = formatOf(shape);
      arguments.clear();
      for (int i = first; i < word; ++i) arguments += fmt::format(", ((double *)state)[{}]", i);
    }
    code += fmt::format(R"(printf("{} {} = {}"{});)", std::exchange(separator, ","), variable->name,
                        format, arguments);
  }
  return code + R"(printf("\n");)";
}

}  // namespace

std::string schedulerFor(const std::vector<Actor>& actors, ActorLimits limits, bool hasInitially,
                         std::size_t globals, ir::WordSize word) {
  std::string text = fmt::format(kRecords, fmt::arg("create", structured::kCreateActor),
                                 fmt::arg("actors", limits.actors), fmt::arg("bounds", 2 * globals),
                                 fmt::arg("guard", kIsForbidden));
  if (!hasInitially) return text;

  std::string prototypes;
  std::string updates;
  std::string reports;
  for (std::size_t kind = 0; kind < actors.size(); ++kind) {
    const Actor& actor = actors[kind];
    for (const Function* method : {actor.update, actor.stabilize})
      if (method != nullptr) prototypes += fmt::format("long {}(long *state);", method->name);
    const std::string test = kind + 1 < actors.size() ? fmt::format("if (kind == {})", kind) : "";
    updates += fmt::format("{} {} {{ {} }}", kind > 0 ? "else" : "", test, updateOf(actor));
    reports += fmt::format("{} {} {{ {} }}", kind > 0 ? "else" : "", test, reportOf(actor, word));
  }
  return text + fmt::format(kMain, fmt::arg("prototypes", prototypes), fmt::arg("updates", updates),
                            fmt::arg("reports", reports),
                            fmt::arg("active", static_cast<int>(Fate::Active)),
                            fmt::arg("dead", static_cast<int>(Fate::Dead)),
                            fmt::arg("steps", limits.steps),
                            fmt::arg("stepsInWords", counted(limits.steps, "super-step")));
}

void checkActorsOnlyReadGlobals(const std::vector<Actor>& actors) {
  std::set<const Function*> seen = {nullptr};
  for (const Actor& actor : actors) {
    std::vector<const Function*> pending = {actor.stabilize, actor.update, actor.initializer};
    while (!pending.empty()) {
      const Function* function = pending.back();
      pending.pop_back();
      if (!seen.insert(function).second) continue;
      if (const std::optional<Assigned>& change = function->changedGlobal)
        throw InputError(
            change->span,
            fmt::format("actors only read globals, but the actor {} would change {} here",
                        quote(actor.name), quote(change->symbol->name)));
      pending.insert(pending.end(), function->callees.rbegin(), function->callees.rend());
    }
  }
}

}  // namespace spillway::front::c
