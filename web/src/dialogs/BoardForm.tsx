import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { referee } from "../library/threads.ts";
import type { Board } from "../library/types.ts";
import { Choice } from "../parts/Choice.tsx";
import { type Closable, Dialog } from "../parts/Dialog.tsx";
import { useLater } from "../parts/later.ts";
import { boardName, number, sentence } from "../words.ts";
import { boardOf, CustomRules, type Sketch } from "./CustomRules.tsx";

const presets = () => referee.call("presets", null);

interface Props extends Closable {
  title: string;
  verb: string;
  board: Board;
  /** Called during the click. Throws to refuse, and gives `false` to keep the dialog open. */
  onSubmit: (board: Promise<Board>) => Promise<unknown>;
  onEdit?: () => void;
  children?: ComponentChildren;
}

/** A dialog that asks for a board, preset or custom, and for whatever its children ask. */
export function BoardForm({ title, verb, board, onSubmit, onEdit, onClose, children }: Props) {
  const boards = useLater(presets).value;
  const [name, setName] = useState(board.preset ?? "custom");
  const [sketch, setSketch] = useState<Sketch>({ rules: board.rules });
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  if (!boards) return null;

  async function submit() {
    setBusy(true);
    try {
      if ((await onSubmit(boardOf(sketch).then((made) => made.board))) !== false) onClose();
    } catch (refusal) {
      setError(sentence(refusal));
    }
    setBusy(false);
  }

  const cards = Object.fromEntries(boards.map((each) => [each.preset ?? "", card(each)]));
  const custom = (
    <>
      <b>Custom</b> <small>Your own length, symbols or words, and scoring</small>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        noValidate
        onInput={() => {
          setError("");
          onEdit?.();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void submit();
        }}
      >
        <Choice<string>
          legend="Board"
          look="cards"
          options={{ ...cards, custom }}
          value={name}
          onChange={(chosen) => {
            setName(chosen);
            const rules = boards.find(({ preset }) => preset === chosen)?.rules;
            if (rules) setSketch({ rules });
          }}
        />
        {name === "custom" && <CustomRules sketch={sketch} onChange={setSketch} />}
        {children}
        <div class="footer">
          <p class="fault" role="alert">
            {error}
          </p>
          <button class="button primary">{busy ? "One moment…" : verb}</button>
        </div>
      </form>
    </Dialog>
  );
}

const card = (board: Board) => (
  <>
    <b>{boardName(board)}</b> <span class="size">{number(board.secret_count)} codes</span>{" "}
    <small>{board.description}</small>
  </>
);
