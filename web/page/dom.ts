// Elements. Text is only ever given to them as text.

function byName<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(label: string, onclick: () => unknown, isPressed?: boolean): HTMLButtonElement {
  const made = make("button", {type: "button", onclick}, label);
  if (isPressed !== undefined) made.setAttribute("aria-pressed", `${isPressed}`);
  return made;
}

/** Changes it only if it differs, so that a screen reader does not say it again. */
function say(id: string, text: string): void {
  if (byName(id).textContent !== text) byName(id).textContent = text;
}

/** Whichever control had the focus has it again, if one of the new ones has its name. */
function refill(id: string, children: (Node | string)[]): void {
  const parent = byName(id), active = document.activeElement;
  const nameOf = (control: Element): string | null => control.id || control.textContent;
  const wanted = active && active !== parent && parent.contains(active) ? nameOf(active) : null;
  parent.replaceChildren(...children);
  if (wanted) [...parent.querySelectorAll<HTMLElement>("button, select")].find((each) => nameOf(each) === wanted)?.focus();
}

function optionsFor(entries: Entry[]): (HTMLOptGroupElement | HTMLOptionElement)[] {
  const optionOf = ({title, name}: Entry): HTMLOptionElement => new Option(title, name);
  return [...new Set(entries.map(({group}) => group))].flatMap<HTMLOptGroupElement | HTMLOptionElement>((label) => {
    const options = entries.filter(({group}) => group === label).map(optionOf);
    return label ? make("optgroup", {label}, ...options) : options;
  });
}

function download(name: string, text: string, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([text], {type}));
  make("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What cannot be decoded becomes a null, at which the engine refuses it. */
function textOfFile(file: File, mostBytes: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replaceAll("\ufffd", "\0"));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file.slice(0, 2 * mostBytes + 8));
  });
}
