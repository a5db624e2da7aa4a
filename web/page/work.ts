// Keeps the student's work in the browser. Each piece has an entry of its own, so that neither a link
// nor another tab can write over one that has been edited.

interface Work {
  id: string;
  time: number;
  title: string;
  name: string;
  /** As it stands in the editor. */
  text: string;
  /** The whole session, as it last compiled. */
  lesson: string;
  course?: string;
  /** The commands of a game of practice that is under way. */
  moves: Command[];
  answer: string;
  isEdited: boolean;
}

const kWorkPrefix = "spillway-work-";

function newWork(name: string, text: string): Work {
  const id = `${kWorkPrefix}${Date.now()}-${Math.random()}`;
  return {id, time: 0, title: name, name, text, lesson: "", moves: [], answer: "", isEdited: false};
}

/** The latest is first. */
function keptWork(): Work[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(kWorkPrefix))
      .map((key) => JSON.parse(localStorage.getItem(key) ?? "") as Work).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** Returns whether the browser has taken it. */
function keepWork(work: Work): boolean {
  try {
    // The entry is another tab's by now if that has written it since.
    const stored = localStorage.getItem(work.id);
    if (stored && (JSON.parse(stored) as Work).time !== work.time) work.id = newWork("", "").id;
    const time = Math.max(Date.now(), work.time + 1);
    localStorage.setItem(work.id, JSON.stringify({...work, time}));
    work.time = time;
    sessionStorage.setItem(kWorkPrefix, work.id);
    return true;
  } catch {
    return false;
  }
}

function forgetWork(work: Work): void {
  try {
    localStorage.removeItem(work.id);
  } catch {
    // Then it was never kept.
  }
}

/** This tab's, or else the latest. */
function workToResume(): Work | undefined {
  const all = keptWork();
  return all.length === 0 ? undefined : all.find(({id}) => id === sessionStorage.getItem(kWorkPrefix)) ?? all[0];
}
