// Opening, saving, checking, running and choosing a problem.

function openDialog(id: string): void {
  byName<HTMLDialogElement>(id).showModal();
}

function onClick(actions: Record<string, () => unknown>): void {
  for (const [id, action] of Object.entries(actions))
    byName(id).onclick = () => {
      byName(id).closest("dialog")?.close();
      action();
    };
}

async function openFile(desk: Desk, file: File): Promise<void> {
  await desk.open({name: file.name, text: await textOfFile(file, desk.catalogue.mostBytes)});
}

function showStart(desk: Desk): void {
  const earlier = keptWork().filter(({id, isEdited}) => isEdited && id !== desk.work.id);
  byName("kept").hidden = earlier.length === 0;
  refill("earlier-work", earlier.map((work) => {
    const name = `${work.title}, ${new Date(work.time).toLocaleString()}`;
    const forget = button("Delete", () => { if (confirm(`Delete ${name}?`)) forgetWork(work); showStart(desk); });
    forget.setAttribute("aria-label", `Delete ${name}`);
    return make("li", {}, button(name, () => {
      byName<HTMLDialogElement>("start").close();
      if (!desk.work.isEdited) forgetWork(desk.work);
      void desk.resume(work);
    }), forget);
  }));
  if (!byName<HTMLDialogElement>("start").open) openDialog("start");
}

function setUpOpening(desk: Desk): void {
  refill("samples", optionsFor(desk.catalogue.samples));
  refill("course", optionsFor(desk.catalogue.course));
  onClick({
    open: () => showStart(desk),
    paste: async () => { await desk.open({name: "untitled", text: ""}); showSide("writing"); desk.editor.field.focus(); },
    browse: () => byName("file").click(),
    "open-sample": () => desk.open({sample: byName("samples").value}),
    "open-lesson": () => desk.open({course: byName("course").value}),
  });
  byName("file").onchange = async () => {
    for (const file of byName("file").files ?? []) await openFile(desk, file);
    byName("file").value = "";
  };
  ondragover = (event) => { if (event.dataTransfer?.types.includes("Files")) event.preventDefault(); };
  ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(desk, file);
  };
  document.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || (event.target as HTMLElement).matches("input, textarea")) return;
    byName<HTMLDialogElement>("start").close();
    void desk.open({name: "untitled", text});
  };
}

function setUpSaving(desk: Desk): void {
  const save = (as: string, ending: string, type?: string) => async (): Promise<void> => {
    const text = await desk.fetch<string>({do: "save", as, isDark: document.documentElement.classList.contains("dark")});
    if (text !== undefined) download(desk.work.name.replace(/\.[^.]*$/, "") + ending, text, type);
  };
  onClick({
    save: async () => {
      openDialog("saving");
      byName("address").value = `${location.href.split("#")[0]}#${await desk.fetch<string>({do: "address"}) ?? ""}`;
    },
    "save-source": () => download(desk.work.name, desk.editor.text),
    "save-picture": save("picture", ".svg", "image/svg+xml"),
    "save-lesson": save("lesson", ".spillway", "application/octet-stream"),
    "save-assembly": save("assembly", ".s"),
    "save-steps": save("steps", ".txt"),
  });
  byName("copy").onclick = () => {
    byName("address").select();
    void navigator.clipboard?.writeText(byName("address").value);
  };
}

function setUpChecking(desk: Desk): void {
  const attempt = byName("attempt");
  let pause = 0;
  const check = async (): Promise<void> => {
    const marks = await desk.fetch<{verdict: string; findings: string[]}>(
      {do: "check", text: attempt.value, topic: byName("check-topic").value});
    say("verdict", attempt.value.trim() ? marks?.verdict ?? "" : "");
    refill("findings", (attempt.value.trim() ? marks?.findings ?? [] : []).map((finding) => make("li", {}, finding)));
  };
  const type = (): void => {
    Object.assign(desk.work, {answer: attempt.value, isEdited: true});
    desk.keep();
    clearTimeout(pause);
    pause = setTimeout(() => void check(), 300);
  };
  refill("check-topic", [new Option("As the problem or the answer says", ""), ...optionsFor(desk.catalogue.topics)]);
  attempt.oninput = type;
  byName("check-topic").onchange = check;
  byName("answer-file").onchange = async () => {
    for (const file of byName("answer-file").files ?? []) attempt.value = await textOfFile(file, desk.catalogue.mostBytes);
    type();
  };
  onClick({check: () => {
    say("problem", desk.editor.text);
    attempt.value = desk.work.answer;
    openDialog("checking");
    void check();
  }});
}

function setUpPractice(desk: Desk): void {
  refill("topic", optionsFor(desk.catalogue.topics));
  onClick({
    practise: () => {
      byName("number").value = `${1 + Math.floor(Math.random() * 999_999)}`;
      openDialog("practising");
    },
    "practise-here": () => desk.send({do: "practise"}),
    "practise-fresh": () => desk.send({do: "practise", topic: byName("topic").value, number: Math.floor(+byName("number").value)}),
  });
}

async function runProgram(desk: Desk): Promise<void> {
  showSide("running");
  say("output", "");
  say("report", "Running…");
  const words = (byName("arguments").value || byName("arguments").placeholder).match(/"[^"]*"|\S+/g) ?? [];
  const ran = await desk.fetch<{output: string; report: string}>(
    {do: "run", arguments: words.map((word) => word.replace(/^"(.*)"$/, "$1")), input: byName("input").value});
  say("output", ran?.output ?? "");
  say("report", ran?.report ?? "");
}

async function showTerms(desk: Desk): Promise<void> {
  const text = ["sentence", "note", "question", "remark"].filter((id) => byName(id).offsetParent).map((id) => byName(id).textContent).join(" ");
  const terms = await desk.fetch<[string, string][]>({do: "terms", text}) ?? [];
  refill("terms", terms.flatMap(([term, meaning]) => [make("dt", {}, term), make("dd", {}, meaning)]));
  openDialog("help");
}

/** Brings one of the tabs beside the picture to the front. */
function showSide(id: string): void {
  const group = byName(id).parentElement;
  for (const tab of group?.querySelectorAll<HTMLElement>("[data-shows]") ?? []) {
    tab.setAttribute("aria-pressed", `${tab.dataset.shows === id}`);
    byName(tab.dataset.shows ?? "").hidden = tab.dataset.shows !== id;
  }
}
