import { useState } from "preact/hooks";
import type { Board, Duel, Setup } from "../library/types.ts";
import { Choice } from "../parts/Choice.tsx";
import type { Closable } from "../parts/Dialog.tsx";
import { TextField } from "../parts/TextField.tsx";
import { duel } from "../state/duel.ts";
import { checkSeed } from "../state/links.ts";
import { BoardForm } from "./BoardForm.tsx";

const RIVALS = { easy: "Easy", normal: "Normal", perfect: "Perfect", friend: "Friend" };

const ABOUT = {
  easy: "The computer plays like a beginner, who forgets a clue now and then.",
  normal: "The computer guesses codes that fit its clues.",
  perfect: "The computer plays the coach’s best, and plays for the race.",
  friend: "Two of you take turns here. To race by link, finish a game in Play and tap Challenge.",
};

export function NewDuel({ game, onClose }: Closable & { game: Duel }) {
  const [rival, setRival] = useState<keyof typeof RIVALS>(
    typeof game.rival === "string" ? "friend" : game.rival.computer,
  );
  const [seed, setSeed] = useState("");

  function setup({ rules }: Board): Setup {
    if (rival === "friend") return { friends: rules };
    return { duel: { rules, level: rival, ...(seed.trim() && { seed: checkSeed(seed.trim()) }) } };
  }

  return (
    <BoardForm
      title="New duel"
      verb="Start"
      board={game.board}
      onSubmit={async (board) => duel.go({ start: setup(await board) })}
      onClose={onClose}
    >
      <Choice legend="Against" options={RIVALS} value={rival} onChange={setRival} />
      <p class="muted">{ABOUT[rival]}</p>
      {rival !== "friend" && (
        <TextField label="Seed" placeholder="Optional" value={seed} onChange={setSeed} />
      )}
    </BoardForm>
  );
}
