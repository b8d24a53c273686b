// Plays a game on the generated client. See tests/release/other_languages.py.
import java.math.BigDecimal;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Play {
    static TurnAction onTurn(int turn, Action legal) {
        Object action = legal.getActualInstance();
        if (action instanceof PlayAction play) {
            var card = new PlayInputCard(play.getCard().getValue());
            return new TurnAction(new PlayTurn().turn(turn).type(PlayTurn.TypeEnum.PLAY).card(card));
        }
        if (action instanceof DrawAction) {
            return new TurnAction(new DrawTurn().turn(turn).type(DrawTurn.TypeEnum.DRAW));
        }
        return new TurnAction(new QuitTurn().turn(turn).type(QuitTurn.TypeEnum.QUIT));
    }

    public static void main(String[] arguments) throws Exception {
        var client = new ApiClient();
        client.updateBaseUri(arguments[0]);
        var player = new NewPlayer().name("anna").password("a long password");
        String token = new AccessApi(client).signUp(player).getToken();
        client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
        var games = new GamesApi(client);
        var play = new PlayApi(client);
        var feed = new EventsApi(client);

        var bot = new Opponent(new BotOpponent().bot(BotOpponent.BotEnum.STEADY));
        games.createGame(
            GamesApi.APICreateGameRequest.newBuilder()
                .newGame(new NewGame().opponents(List.of(bot)))
                .build());
        var more = EventsApi.APIGetFeedRequest.newBuilder().waitSeconds(BigDecimal.valueOf(30));
        for (boolean finished = false; !finished; ) {
            EventList page = feed.getFeed(more.build());
            for (Event event : page.getItems()) {
                if (event.getActualInstance() instanceof YourTurnEvent mine) {
                    var game = GamesApi.APIGetGameRequest.newBuilder().id(mine.getGame());
                    View view = games.getGame(game.build());
                    Action first = view.getYou().getLegalActions().get(0);
                    play.takeAction(mine.getGame(), onTurn(mine.getTurn(), first));
                    System.out.println("turn " + mine.getTurn());
                }
                if (event.getActualInstance() instanceof GameFinishedEvent end) {
                    System.out.println("winners " + end.getWinners());
                    finished = true;
                }
            }
            more.after(page.getNext());
        }

        var ofALaterRelease = client.getObjectMapper().readValue(arguments[1], EventList.class);
        for (Event event : ofALaterRelease.getItems()) {
            Object typed = event.getActualInstance();
            System.out.println(typed instanceof MessageEvent said ? said.getText() : "unknown");
        }
    }
}
