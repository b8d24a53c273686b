"""A seat or a league place, which are invited to in the same way."""

from tests.service.web.surfing import Surfer

MARTA = "marta@example.org"
OPEN = {"open": True}


class Place:
    """A waiting table or league, with the organiser's calls about its entries."""

    def __init__(self, organiser, is_league, *people):
        self.organiser, self.is_league = organiser, is_league
        if is_league:
            made = organiser.post("/leagues", {"name": "Club", "members": people})
            self.path, self.kind = f"/leagues/{made['id']}", "league_invitation"
        else:
            self.path, self.kind = f"/games/{organiser.create(*people, OPEN)}", "invitation"

    def entries(self):
        if self.is_league:
            return self.organiser.get(f"{self.path}/members")["items"]
        return self.organiser.get(f"{self.path}/seats")["items"][1:-1]

    def column(self, name):
        return [each[name] for each in self.entries()]

    def entry(self, index):
        own = self.entries()[index]
        return (
            f"{self.path}/members/{own['id']}"
            if self.is_league
            else f"{self.path}/seats/{own['seat']}"
        )

    def remind(self, index, status=202):
        return self.organiser.post(f"{self.entry(index)}/remind", status=status)

    def page(self, world):
        surfer = Surfer(world).sign_in(self.organiser)
        surfer.open(f"{self.path}/members" if self.is_league else self.path)
        return surfer
