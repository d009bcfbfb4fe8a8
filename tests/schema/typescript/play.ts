// Plays both games through the types of openapi-typescript, with no cast, and prints what it saw.

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

declare const process: { argv: string[] };
type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] });

function body<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

function choose(game: Schemas["Game"], moves: Schemas["Move"][]): Schemas["Move"] | undefined {
  if (game.table?.type === "kentucky-discard" && game.table.phase === "bidding" && game.table.bid) {
    return { action: "pass" };
  }
  return moves.find((move) => move.action !== "pass") ?? moves[0];
}

async function play(wanted: Schemas["NewGameInput"]) {
  let game = body(await api.POST("/api/v1/games", { body: wanted }));
  const path = { id: game.id };
  const move = (version: number, move: Schemas["Move"]) =>
    api.POST("/api/v1/games/{id}/moves", { params: { path }, body: { version, move } });
  const refusal = (await move(9999, { action: "pass" })).error?.code;
  const trumps = new Set<string | null>();
  const seen = { events: 0, moves: 0, unknown: 0 };

  while (game.status === "playing" || seen.events < game.seq) {
    if (game.table?.type === "kentucky-discard") trumps.add(game.table.trump);
    const chosen = choose(game, game.you?.legal_moves ?? []);
    if (chosen && game.turn === game.you?.seat) body(await move(game.version, chosen));
    const query = { after: seen.events, wait: 30 };
    for (const event of body(await api.GET("/api/v1/games/{id}/events", { params: { path, query } })).results) {
      seen.events = event.seq;
      switch (event.type) {
        case "move":
          seen.moves += event.move.action ? 1 : 0;
          break;
        case "seat-changed":
        case "dealt":
        case "nest-taken":
        case "trick-won":
        case "passed-out":
        case "hand-scored":
        case "finished":
          break;
        default:
          seen.unknown += 1;
      }
    }
    game = body(await api.GET("/api/v1/games/{id}", { params: { path } }));
  }
  const { type, status, version, seq } = game;
  console.log(JSON.stringify({ type, status, version, seq, ...seen, trumps: [...trumps], refusal }));
}

// @ts-expect-error Frank's Zoo has no target.
const wrong: Schemas["NewGameInput"] = { type: "franks-zoo", options: { target: 100 } };

const { token } = body(await api.POST("/api/v1/guests"));
api.use({ onRequest: ({ request }) => request.headers.set("Authorization", `Bearer ${token}`) });
const ai = { kind: "ai", character: "pip" } as const;
await play({ type: "franks-zoo", seats: [{ kind: "me" }, ai, ai] });
await play({ type: "kentucky-discard", seats: [{ kind: "me" }, ai, ai, ai], options: { target: 100 } });
