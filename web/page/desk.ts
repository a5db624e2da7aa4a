// The student's work, between the engine that compiles it and the browser that keeps it.

class Desk {
  readonly engine = new Engine((why) => void this.resume(this.work, why), (isBusy) => this.showBusy(isBusy));
  readonly editor = new Editor(() => this.type(), (line, name) => this.send({do: "select", line, name}));
  readonly drillBar = new DrillBar((command) => this.send(command));
  readonly player = new Player({
    next: () => { if (!this.engine.isBusy) void this.obey({do: "next"}); },
    rewind: () => void this.obey({do: "step", step: 0}),
    isAtEnd: () => this.shown?.isAtEnd ?? true,
    told: () => say("play", this.player.timer ? "Pause" : "Play"),
  });
  catalogue!: Catalogue;
  work = newWork("untitled", "");
  shown?: Shown;
  /** Whether an edit would be lost with the tab. */
  isAtRisk = false;
  private typing = 0;
  private keeping = 0;
  private patience = 0;

  /** A command of the user's, after any typing that is still to be compiled. */
  async send<Result>(command: Command): Promise<Reply<Result> | undefined> {
    this.player.play(false);
    say("refusal", "");
    this.flush();
    return this.obey(command);
  }

  /** For a command that changes nothing. */
  async fetch<Result>(command: Command): Promise<Result | undefined> {
    this.flush();
    const reply = await this.engine.ask<Result>(command);
    if (reply?.refusal) say("refusal", reply.refusal);
    return reply?.result;
  }

  /** What was open stays as it is unless this succeeds. */
  async open(what: Record<string, string>): Promise<boolean> {
    await this.keepSession();
    const opened = (await this.send<{name: string; text: string}>({do: "open", ...what}))?.result;
    if (!opened) return false;
    if (!this.work.isEdited) forgetWork(this.work);
    this.work = {...newWork(opened.name, opened.text), course: what.course, isEdited: what.name === "untitled"};
    this.editor.text = opened.text;
    await this.obey({do: "show"});
    await this.keepSession();
    return true;
  }

  /** With `why`, the engine has been stopped, and what it was doing is not tried again. */
  async resume(work: Work, why?: string): Promise<void> {
    this.work = work;
    if (this.editor.text !== work.text) this.editor.text = work.text;
    byName("attempt").value = work.answer;
    const start = work.lesson ? {name: "work.spillway", text: work.lesson} : {name: work.name, text: ""};
    const opened = await this.engine.ask<{text: string}>({do: "open", ...start});
    if (!opened) return;
    if (opened.result?.text !== work.text) void this.engine.ask({do: "edit", text: work.text, compiles: !why});
    for (const move of work.moves) void this.engine.ask(move);
    await this.obey({do: "show"});
    say("refusal", why ?? "");
  }

  keep(): void {
    this.isAtRisk = !keepWork(this.work) && this.work.isEdited;
    byName("at-risk").hidden = !this.isAtRisk;
  }

  async obey<Result>(command: Command): Promise<Reply<Result> | undefined> {
    const room = rooms();
    const reply = await this.engine.ask<Result>({...command, rooms: room});
    if (reply?.refusal) say("refusal", reply.refusal);
    if (!reply?.panes) return reply;
    this.show(reply);
    this.noteMove(command, reply);
    if (reply.endsLesson && this.sequel()) void this.open({course: this.sequel()?.name ?? ""});
    // What is shown may have changed the panes' sizes.
    else if (command.isAgain !== true && !this.engine.isBusy && JSON.stringify(rooms()) !== JSON.stringify(room))
      await this.obey({do: "show", isAgain: true});
    clearTimeout(this.keeping);
    this.keeping = setTimeout(() => void this.keepSession(), 200);
    return reply;
  }

  private show({screen, drill, panes = {}, moves = false}: Reply): void {
    this.drillBar.show(drill);
    byName("beside-column").hidden = !panes.beside;
    byName("bills").hidden = !panes.bills;
    if (screen) {
      showScreen(this.shown = screen, this.sequel(), (command) => this.send(command));
      this.editor.light({step: screen.line, selected: screen.selectedLine, error: screen.failure?.line ?? 0});
    }
    drawPanes(this.player, panes, moves);
  }

  private noteMove(command: Command, {drill}: Reply): void {
    if (drill?.kind !== "practice") this.work.moves = [];
    else if (command.do === "practise") this.work.moves = [command];
    else if (["answer", "hint", "giveUp", "undo"].includes(command.do)) this.work.moves.push(command);
  }

  private sequel(): Entry | undefined {
    const {course} = this.catalogue, index = course.findIndex(({name}) => name === this.work.course);
    return index < 0 ? undefined : course[index + 1];
  }

  private type(): void {
    Object.assign(this.work, {text: this.editor.text, isEdited: true});
    this.keep();
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.flush(), 300);
  }

  private flush(): void {
    if (this.typing === 0) return;
    clearTimeout(this.typing);
    this.typing = 0;
    say("refusal", "");
    void this.obey({do: "edit", text: this.work.text});
  }

  // Only what has compiled is kept whole, so that opening it again is sure to end.
  private async keepSession(): Promise<void> {
    const {work, shown} = this;
    if (!shown) return;
    if (shown.isUpToDate && !this.engine.isBusy) work.lesson = (await this.engine.ask<string>({do: "keep"}))?.result ?? work.lesson;
    if (work !== this.work) return;
    work.title = shown.title;
    this.keep();
  }

  // Most commands are over before anyone could see the button, which would only flicker.
  private showBusy(isBusy: boolean): void {
    document.body.setAttribute("aria-busy", `${isBusy}`);
    if (isBusy) return void (this.patience ||= setTimeout(() => { byName("cancel").hidden = false; }, 400));
    clearTimeout(this.patience);
    this.patience = 0;
    byName("cancel").hidden = true;
  }
}
