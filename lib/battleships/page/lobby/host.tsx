import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Masthead } from "../../../web/page/masthead.tsx";
import { useSinglePresses } from "../input.ts";
import { People, RankingTable, RoundPanel } from "./lists.tsx";
import { Bar } from "./news_bar.tsx";
import { type Act, Panel, useAct } from "./parts.tsx";
import { FeaturedGame, FeaturedPodium, SmallGames } from "./stage.tsx";
import type { HostState } from "./state.ts";
import { WayIn, Welcome } from "./way_in.tsx";

const ROUND_MINUTES = [1, 5, 10, 15, 20, 30, 45, 60];
/** A click that was meant to end a round must not start the next. */
const BETWEEN_ROUNDS_MS = 3000;
const RANKING_ROWS = 8;
const CLAIMS_SHOWN = 3;

interface Props {
  readonly state: HostState;
  readonly act: Act;
}

/** For a projector, so it fills the screen and never scrolls. */
export function HostPage({ state }: { state: HostState }): JSX.Element {
  const { isDoorOpen, hall, now, projector, claims } = state;
  const { game, podium } = projector;
  const [act, refusal, forgetRefusal] = useAct();
  useSinglePresses();
  return (
    <div class="lobby host">
      <Masthead title="Battleships">
        <ShowChoice state={state} act={act} />
        <RoundControls state={state} act={act} />
        <Visitors state={state} act={act} />
        <button type="button" onClick={() => act({ type: "door", isOpen: !isDoorOpen })}>
          {isDoorOpen ? "Close the door" : "Open the door"}
        </button>
      </Masthead>
      <main>
        <div class="stage">
          {game && <FeaturedGame {...game} />}
          {podium && <FeaturedPodium {...podium} />}
          {!game && !podium && <Welcome state={state} />}
          <SmallGames {...projector} onPick={(table) => act({ type: "show", table })} />
        </div>
        <div class="scores">
          {hall.round?.isOver === false
            ? <RoundPanel round={hall.round} now={now} count={RANKING_ROWS} />
            : (
              <Panel title="Leaderboard">
                <RankingTable rows={hall.leaderboard} count={RANKING_ROWS} />
              </Panel>
            )}
          {(game || podium) && <WayIn state={state} />}
        </div>
      </main>
      <Bar>
        {refusal && (
          <div key="refusal">
            <p>{refusal}</p>
            <button type="button" onClick={forgetRefusal}>OK</button>
          </div>
        )}
        {claims.slice(0, CLAIMS_SHOWN).map(({ name, code, isConnected }) => (
          <div key={code}>
            <p>
              Someone asks for the name <bdi>{name}</bdi> back. Their screen shows <b>{code}</b>.
              {isConnected && " The browser that has it is still connected."}
            </p>
            <button type="button" onClick={() => act({ type: "claim", code, isGranted: true })}>
              Give it back
            </button>
            <button type="button" onClick={() => act({ type: "claim", code, isGranted: false })}>
              Refuse
            </button>
          </div>
        ))}
      </Bar>
    </div>
  );
}

function ShowChoice({ state, act }: Props): JSX.Element | null {
  const { isPicked, podium, pastRounds } = state.projector;
  if (!isPicked && pastRounds.length === 0) return null;
  return (
    <select
      aria-label="What is shown large"
      value={podium?.number ?? (isPicked ? "picked" : "")}
      onChange={({ currentTarget: { value } }) =>
        act({ type: "show", round: Number(value) || undefined })}
    >
      <option value="">The closest game</option>
      {isPicked && !podium && <option value="picked">The game that I picked</option>}
      {pastRounds.map((round) => <option key={round} value={round}>Round {round}'s podium</option>)}
    </select>
  );
}

function RoundControls({ state: { hall: { round }, now }, act }: Props): JSX.Element {
  const [minutes, setMinutes] = useState(10);
  if (round?.isOver === false) {
    return <button type="button" onClick={() => act({ type: "end-round" })}>End the round</button>;
  }
  return (
    <>
      <select
        aria-label="The round's length"
        value={minutes}
        onChange={(event) => setMinutes(Number(event.currentTarget.value))}
      >
        {ROUND_MINUTES.map((count) => <option key={count} value={count}>{count} min</option>)}
      </select>
      <button
        type="button"
        class="primary"
        disabled={round !== undefined && now - round.endsAt < BETWEEN_ROUNDS_MS}
        onClick={() => act({ type: "round", minutes })}
      >
        Start a round
      </button>
    </>
  );
}

function Visitors({ state: { hall: { people } }, act }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const remove = (name: string): unknown =>
    confirm(`Remove ${name} from the lobby?`) && act({ type: "remove", name });
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        Visitors ({people.length})
      </button>
      <dialog ref={dialog} aria-label="Visitors">
        <button type="button" onClick={() => dialog.current?.close()}>Close</button>
        <People
          people={people}
          count={Infinity}
          button={({ name }) => (
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => remove(name)}
            >
              Remove
            </button>
          )}
        />
      </dialog>
    </>
  );
}
