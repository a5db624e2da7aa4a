// Shows a session: its options, stages, step and lesson.

type Send = (command: Command) => unknown;

function showOptions(run: Compiled, send: Send): void {
  const selectFor = ({name, help, values, value}: Compiled["options"][0]): HTMLSelectElement => {
    const list = make("select", {id: `option-${name}`, title: help}, ...values.map((each) => new Option(each)));
    list.value = value;
    list.onchange = () => send({do: "option", name, value: list.value});
    list.setAttribute("aria-label", name);
    return list;
  };
  const isInBar = ({name}: {name: string}): boolean => name === "target" || name === "allocator";
  refill("usual", run.options.filter(isInBar).map(selectFor));
  refill("settings", run.options.filter((option) => !isInBar(option)).sort(
    (a, b) => +b.name.startsWith("convention") - +a.name.startsWith("convention")).map(
    (option) => make("label", {}, make("b", {}, option.name.replace("convention ", "")), selectFor(option), make("small", {}, option.help))));
  if (document.activeElement !== byName("k")) byName("k").value = `${run.k}`;
  if (document.activeElement !== byName("choices")) byName("choices").value = run.choices.join("; ");
  refill("function", run.functions.map((name) => new Option(name, name, false, name === run.function)));
  byName("function").hidden = run.functions.length < 2;
  byName("arguments").placeholder = run.arguments.join(" ");
  byName("run").disabled = !run.hasCode;
}

function showStages({stage}: Shown, run: Compiled, send: Send): void {
  const topics = run.stages.filter(({isTopic}) => isTopic);
  const list = make("select", {id: "topics", disabled: !topics[0].isOpen},
    new Option("Topics", ""), ...topics.map(({title, name}) => new Option(title, name, false, name === stage)));
  list.options[0].disabled = true;
  list.classList.toggle("chosen", list.value !== "");
  list.setAttribute("aria-label", "Topics");
  list.onchange = () => send({do: "stage", name: list.value});
  const buttons = run.stages.filter(({isTopic}) => !isTopic).map(({name, title, purpose, isOff, isOpen}) =>
    Object.assign(button(title, () => send({do: "stage", name}), name === stage),
                  {title: purpose, disabled: !isOpen, className: isOff ? "off" : ""}));
  refill("stages", [buttons[0], list, ...buttons.slice(1)]);
}

function showStep(shown: Shown, send: Send): void {
  say("sentence", shown.sentence);
  say("counter", shown.steps > 0 ? `${shown.step + 1} / ${shown.steps}` : "");
  const slider = Object.assign(byName("slider"), {max: `${Math.max(shown.steps - 1, 0)}`});
  if (!slider.matches(":active")) slider.value = `${shown.step}`;
  slider.setAttribute("aria-valuetext", `Step ${shown.step + 1} of ${shown.steps}`);
  refill("phases", shown.phases.slice(0, 60).map(([name, first], i) => {
    const end = shown.phases[i + 1]?.[1] ?? shown.steps;
    const phase = button(name, () => send({do: "step", step: first}), first <= shown.step && shown.step < end);
    phase.style.flexGrow = `${end - first}`;
    return Object.assign(phase, {title: name, tabIndex: -1});
  }));
  refill("views", shown.views.map(([id, title]) => button(title, () => send({do: "view", id}), id === shown.view)));
  byName("why").disabled = shown.selectedLine === 0 && shown.selectedName === "";
  byName("following").hidden = shown.following === "";
  say("following", `✕ Following ${shown.following}`);
}

function showLesson({lesson}: Shown, sequel: Entry | undefined): void {
  byName("lesson").hidden = lesson === null;
  if (lesson === null) return;
  refill("bookmarks", lesson.titles.map((title, i) => new Option(`${i + 1}. ${title}`, `${i}`)));
  byName<HTMLSelectElement>("bookmarks").selectedIndex = lesson.current;
  say("note", (lesson.divergence && `The run no longer comes here: ${lesson.divergence}.\n\n`) + lesson.words);
  const isLast = !lesson.isAsking && lesson.current + 1 === lesson.titles.length;
  say("onward", lesson.isAsking ? "Show the answer" : isLast && sequel ? `Next lesson: ${sequel.title}` : "Next");
  byName("onward").disabled = isLast && !sequel;
}

function showScreen(shown: Shown, sequel: Entry | undefined, send: Send): void {
  document.title = `${shown.title} – Spillway`;
  byName("desk").classList.toggle("stale", !shown.isUpToDate);
  say("failure", shown.failure?.words ?? "");
  say("notes", shown.failure ? "" : shown.run?.notes.join("\n") ?? "");
  if (shown.run) {
    showOptions(shown.run, send);
    showStages(shown, shown.run, send);
  } else {
    refill("stages", []);
  }
  showStep(shown, send);
  showLesson(shown, sequel);
}
