// Plays a game on the generated client. See tests/release/other_languages.py.
import { AccessApi, Configuration, EventsApi, GamesApi, PlayApi } from "./client";
import { EventListFromJSON, YourTurnEvent } from "./client";

declare const process: { argv: string[] };

async function main(basePath: string, pageOfALaterRelease: string): Promise<void> {
  const newPlayer = { name: "anna", password: "a long password" };
  const { token } = await new AccessApi(new Configuration({ basePath })).signUp({ newPlayer });
  const signedIn = new Configuration({ basePath, accessToken: token });
  const games = new GamesApi(signedIn);
  const play = new PlayApi(signedIn);
  const feed = new EventsApi(signedIn);

  async function answer({ game: id, turn }: YourTurnEvent): Promise<void> {
    const action = (await games.getGame({ id })).you!.legalActions[0];
    await play.takeAction({ id, turnAction: { turn, ...action } });
    console.log("turn", turn);
  }

  await games.createGame({ newGame: { opponents: [{ bot: "steady" }] } });
  let after: string | undefined;
  for (let finished = false; !finished; ) {
    const page = await feed.getFeed({ after, wait: 30 });
    for (const event of page.items) {
      if (event.type === "your_turn") await answer(event);
      if (event.type === "game_finished") {
        console.log(`winners [${event.winners.join(", ")}]`);
        finished = true;
      }
    }
    after = page.next;
  }
  for (const event of EventListFromJSON(JSON.parse(pageOfALaterRelease)).items) {
    console.log(event.type === "message" ? event.text : "unknown");
  }
}

main(process.argv[2], process.argv[3]);
