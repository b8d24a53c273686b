// Plays a game on the generated client. See tests/release/other_languages.py.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"

	lamapost "github.com/GIT_USER_ID/GIT_REPO_ID"
)

func must[T any](answer T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return answer
}

func onTurn(turn int32, action lamapost.Action) lamapost.TurnAction {
	switch {
	case action.PlayAction != nil:
		name := string(action.PlayAction.Card)
		card := lamapost.PlayInputCard{String: &name}
		return lamapost.TurnAction{PlayTurn: &lamapost.PlayTurn{Turn: turn, Type: "play", Card: card}}
	case action.DrawAction != nil:
		return lamapost.TurnAction{DrawTurn: &lamapost.DrawTurn{Turn: turn, Type: "draw"}}
	case action.QuitAction != nil:
		return lamapost.TurnAction{QuitTurn: &lamapost.QuitTurn{Turn: turn, Type: "quit"}}
	}
	panic("an action of no type")
}

func main() {
	settings := lamapost.NewConfiguration()
	settings.Servers[0].URL = os.Args[1]
	api := lamapost.NewAPIClient(settings)
	player := lamapost.NewPlayerBody{Name: "anna", Password: "a long password"}
	token := must(api.AccessAPI.SignUp(context.Background()).NewPlayerBody(player).Execute()).Token
	anna := context.WithValue(context.Background(), lamapost.ContextAccessToken, token)

	opponents := []lamapost.Opponent{{BotOpponent: lamapost.NewBotOpponent("steady")}}
	must(api.GamesAPI.CreateGame(anna).NewGame(*lamapost.NewNewGame(opponents)).Execute())
	feed := api.EventsAPI.GetFeed(anna).Wait(30)
	for finished := false; !finished; {
		page := must(feed.Execute())
		for _, event := range page.Items {
			if mine := event.YourTurnEvent; mine != nil {
				view := must(api.GamesAPI.GetGame(anna, mine.Game).Execute())
				action := onTurn(mine.Turn, view.GetYou().LegalActions[0])
				must(api.PlayAPI.TakeAction(anna, mine.Game).TurnAction(action).Execute())
				fmt.Println("turn", mine.Turn)
			}
			if end := event.GameFinishedEvent; end != nil {
				fmt.Println("winners", strings.ReplaceAll(fmt.Sprint(end.Winners), " ", ", "))
				finished = true
			}
		}
		feed = feed.After(page.Next)
	}

	var ofALaterRelease lamapost.EventList
	if err := json.Unmarshal([]byte(os.Args[2]), &ofALaterRelease); err != nil {
		panic(err)
	}
	for _, event := range ofALaterRelease.Items {
		if event.MessageEvent != nil {
			fmt.Println(event.MessageEvent.Text)
		} else {
			fmt.Println("unknown")
		}
	}
}
