// The page: a shell that shows the engine's pictures and sentences, and sends it commands.

const desk = new Desk();

function setTheme(isDark: boolean): void {
  document.documentElement.classList.toggle("dark", isDark);
  document.documentElement.style.cssText = isDark ? desk.catalogue.dark : desk.catalogue.light;
}

function askWhy(): void {
  if (document.activeElement === desk.editor.field) {
    const [line, name] = desk.editor.caret();
    void desk.send({do: "select", line, name});
    byName("main").focus();
  }
  void desk.send({do: "why"});
}

function setUpControls(): void {
  const send = (name: string, more = {}) => (): unknown => desk.send({do: name, ...more});
  const first = send("step", {step: 0}), last = send("step", {step: 2 ** 31 - 1});
  const theme = (): void => setTheme(!document.documentElement.classList.contains("dark"));
  const present = (on?: boolean) => (): void => void document.body.classList.toggle("presenting", on);
  const click = (id: string) => (): void => byName(id).click();
  onClick({
    first, last, back: send("back"), forward: send("next"), play: () => desk.player.toggle(),
    why: askWhy, following: send("everyStep"), "what-if": send("whatIf"), theme,
    onward: send("nextBookmark"), "bookmark-before": send("bookmarkBefore"),
    run: () => runProgram(desk), "run-again": () => runProgram(desk), options: () => openDialog("setting"),
    explain: () => showTerms(desk), cancel: () => desk.engine.cancel("Cancelled."),
  });
  desk.player.bind({
    ArrowRight: send("next"), ArrowLeft: send("back"), Home: first, End: last,
    "Shift+ArrowRight": send("stageBy", {by: 1}), "Shift+ArrowLeft": send("stageBy", {by: -1}),
    y: askWhy, "Ctrl+Enter": askWhy, "Shift+y": send("everyStep"), v: send("nextView"), a: send("ask"),
    w: send("whatIf"), p: send("practise"), g: click("explain"), "/": () => byName("find").select(),
    b: send("addBookmark"), "]": send("nextBookmark"), "[": send("bookmarkBefore"),
    "Ctrl+r": click("run"), "Ctrl+e": click("save"), "Ctrl+s": click("save"), "Ctrl+o": click("open"), "Ctrl+d": theme,
    F1: () => click(desk.drillBar.isOpen ? "hint" : "explain")(), F5: present(),
    F2: () => { if (desk.drillBar.isOpen) return click("giveUp")(); showSide("writing"); desk.editor.field.focus(); },
    Escape: () => { if (desk.drillBar.isOpen) return click("leave")(); present(false)(); byName("main").focus(); },
  });

  const onChange = (id: string, command: (value: string) => Command): void => {
    byName(id).onchange = () => desk.send(command(byName(id).value));
  };
  onChange("k", (value) => ({do: "option", name: "k", value: value || "default"}));
  onChange("function", (name) => ({do: "function", name}));
  onChange("choices", (text) => ({do: "choices", choices: text.split(";").map((each) => each.trim()).filter(Boolean)}));
  onChange("bookmarks", (index) => ({do: "bookmark", index: +index}));
  onChange("slider", (step) => ({do: "step", step: +step}));
  byName("slider").oninput = () => desk.engine.isBusy || desk.send({do: "step", step: +byName("slider").value});
  byName("find").onkeydown = async ({key}) => {
    if (key === "Enter" && (await desk.send({do: "find", text: byName("find").value}))?.result === false)
      say("refusal", "No step of this stage has those words.");
  };
  for (const tab of document.querySelectorAll<HTMLElement>("[data-shows]"))
    tab.onclick = () => { showSide(tab.dataset.shows ?? ""); void desk.obey({do: "show"}); };

  watchPanes(async (spot, asksWhy) => {
    const words = (await desk.send<string>({do: "click", ...spot, asksWhy}))?.result ?? "";
    if (desk.drillBar.isOpen) desk.drillBar.add(words);
    else say("picked", words);
  }, async (spot) => desk.engine.isBusy ? "" : (await desk.engine.ask<string>({do: "explain", ...spot}))?.result ?? "");
  let pause = 0;
  new ResizeObserver(() => {
    clearTimeout(pause);
    pause = setTimeout(() => desk.shown && desk.obey({do: "show", isAgain: true}), 100);
  }).observe(byName("desk"));
  onbeforeunload = (event) => { if (desk.isAtRisk) event.preventDefault(); };
}

// The address is then taken off, so that a reload comes back to the work and not to the link.
async function followAddress(): Promise<void> {
  const address = location.hash.slice(1);
  if (!address) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  byName<HTMLDialogElement>("start").close();
  await desk.open({address});
}

async function begin(): Promise<void> {
  const catalogue = await desk.fetch<Catalogue>({do: "catalogue"});
  if (!catalogue) return begin();
  desk.catalogue = catalogue;
  setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
  for (const setUp of [setUpControls, setUpOpening, setUpSaving, setUpChecking, setUpPractice]) setUp(desk);
  document.body.classList.remove("starting");
  const work = workToResume();
  if (work) await desk.resume(work);
  else await desk.open({sample: catalogue.samples[0].name});
  if (!work && !location.hash) showStart(desk);
  onhashchange = followAddress;
  await followAddress();
  document.body.classList.add("ready");
}

void begin();
