import { useState } from "preact/hooks";
import { referee } from "../library/threads.ts";
import type { Action, Board, Play, Rules } from "../library/types.ts";
import { Choice } from "../parts/Choice.tsx";
import type { Closable } from "../parts/Dialog.tsx";
import { copy } from "../parts/share.ts";
import { checkSeed, linkTo } from "../state/links.ts";
import { play } from "../state/play.ts";
import { today } from "../state/sources.ts";
import { TextField } from "../parts/TextField.tsx";
import { BoardForm } from "./BoardForm.tsx";

const KINDS = { random: "Random", daily: "Daily", evil: "Evil", friend: "Friend" };

const ABOUT = {
  random: "A fresh secret. The same seed always gives the same game.",
  daily: "One secret a day on each board, the same for everybody.",
  evil: "There is no fixed secret: every reply is the hardest one that still fits.",
  friend: "Choose a secret and send the link. It does not show the secret.",
};

export function NewGame({ game, onClose }: Closable & { game: Play }) {
  const untouchedDaily =
    game.source !== "evil" && "daily" in game.source && game.clues.length === 0;
  const [kind, setKind] = useState<keyof typeof KINDS>(untouchedDaily ? "daily" : "random");
  const [seed, setSeed] = useState("");
  const [date, setDate] = useState(today);
  const [secret, setSecret] = useState("");
  const [link, setLink] = useState<{ address: string; copied: boolean }>();

  function action(rules: Rules): Action {
    if (kind === "daily") return { open: { play: [rules, { daily: date }] } };
    if (kind === "evil") return { start: { play: [rules, "evil"] } };
    if (seed.trim() === "") return { start: { random: rules } };
    return { open: { play: [rules, { seed: checkSeed(seed.trim()) }] } };
  }

  async function friendsLink(board: Board) {
    const set = await referee.call("secret", { rules: board.rules, text: secret });
    return linkTo("play", board, { set });
  }

  async function submit(board: Promise<Board>) {
    if (kind !== "friend") return play.go(action((await board).rules));
    const made = board.then(friendsLink);
    const [address, copied] = await Promise.all([made, copy(made)]);
    setLink({ address, copied });
    return false;
  }

  return (
    <BoardForm
      title="New game"
      verb={kind === "friend" ? "Copy the link" : "Start"}
      board={game.board}
      onSubmit={submit}
      onEdit={() => setLink(undefined)}
      onClose={onClose}
    >
      <Choice legend="Secret" options={KINDS} value={kind} onChange={setKind} />
      <p class="muted">{ABOUT[kind]}</p>
      {kind === "random" && (
        <TextField label="Seed" placeholder="Optional" value={seed} onChange={setSeed} />
      )}
      {kind === "daily" && <TextField label="Date" type="date" value={date} onChange={setDate} />}
      {kind === "friend" && <TextField label="Your secret" value={secret} onChange={setSecret} />}
      <div role="status">
        {link && (
          <p class="link" ref={(shown) => shown?.scrollIntoView({ block: "center" })}>
            {link.copied ? "Copied:" : "Copy this link:"} <output>{link.address}</output>
          </p>
        )}
      </div>
    </BoardForm>
  );
}
