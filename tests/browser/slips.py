"""Random scripts for the desk: the keys and taps of someone who never looks at the screen."""

from dataclasses import dataclass, field

from tournaments.play.matches.cards import match_card
from tournaments.play.matches.sheets import Sheet, games_used, score_sheet, sum_of_totals


@dataclass
class Script:
    steps: list = field(default_factory=list)  # each an action, and its arguments
    sheets: dict = field(default_factory=dict)  # by match: what its entries should come to
    spoilt: set = field(default_factory=set)  # matches that were given an impossible score
    contested: set = field(default_factory=set)  # matches that a second desk writes on

    def keys(self, text):
        self.steps.append(("keys", text))

    def escape(self):
        self.steps.append(("escape",))


def _line(card, games, rng, side):
    won = list(score_sheet(card.match, Sheet(games)).games_won)
    winner = rng.randrange(2)
    won[winner] = rng.choice([won[winner] + 1, 2])
    return {"games_won": won}, "{}-{}\n".format(*won[:: -1 if side else 1])


def _points(card, games, rng, side):
    if name := card.hand_in.free_game(games_used(card.match, games)):
        own, other = rng.sample([41, rng.randrange(21, 41)], 2)
        return {"game": name, "score": [own, other][:: -1 if side else 1]}, f"{own}\n{other}\n"
    turn = -1 if side else 1
    if card.house.game == "burraco":
        own, other = (5 * rng.randrange(-40, 200) for _ in card.sides)
        keys = rng.choice([f"{own}\n{other}\n", f"{own} {other}\n"])
        return {"points" if games else "scores": [own, other][::turn]}, keys
    if card.house.game == "tressette":
        own, declared = rng.randrange(12), rng.choice([0, 0, 3])
        record = {"points": [own, 11 - own][::turn], "declared": [declared, 0][::turn]}
        if rng.random() < 0.2:
            return {"score": [21, own][::turn]}, f"21-{own}\n"
        return record, f"{own}+{declared}\n" if declared else f"{own}\n"
    if card.house.game == "sueca" and rng.random() < 0.3:
        answer = rng.choice([1, 2])
        return {"points": [120, 0][::turn], "all_tricks": answer == 1}, f"120\n{answer}\n"
    if sum_of_totals(card.match) == 480 and not games and rng.random() < 0.5:
        own = rng.choice([240, 255, 130])
        return {"scores": [own, 480 - own][::turn]}, f"{own}\n"
    if len(card.sides) == 3:
        first, second = rng.sample(range(30, 50), 2)
        return {"points": [first, second, 120 - first - second]}, f"{first}\n{second}\n"
    own = rng.choice([60, *rng.sample(range(30, 91), 5)])
    return {"points": [own, 120 - own][:: -1 if side else 1]}, f"{own}\n"


def _contract(card, games, rng, side):
    (caller, partner), points = rng.sample(range(5), 2), rng.randrange(40, 90)
    record = {"caller": caller, "partner": partner, "caller_points": points}
    return record, f"{caller + 1}{partner + 1}\n{points}\n"


def _enter(script, card, rng, side, *, by_taps):
    """One entry. Returns whether it ends the match."""
    match = card.match
    games = script.sheets[match.pk]
    if by_taps:
        record = {"winner": rng.randrange(2)}
        script.steps.append(("tap", match.pk, record["winner"]))
    else:
        kind = _line if card.hand_in.takes_games_won else _points
        record, keys = (_contract if card.score.scores else kind)(card, games, rng, side)
        script.keys(keys)
    games.append(record)
    score = score_sheet(match, Sheet(games))
    assert score.ok, score.problems
    return score.over


def _visit(script, card, rng, *, tapping):
    """Goes to a table and enters some of its slip. Returns whether its match is over."""
    match, side, start = card.match, 0, len(script.steps)
    by_taps = card.hand_in.takes_games_won and rng.random() < tapping
    if not by_taps and len(card.sides) == 2 and rng.random() < 0.3:
        side = rng.randrange(2)
        script.keys(f"#{card.sides[side].entrants[0].number}\n")
    elif not by_taps:
        script.keys(f"{match.table}\n")
    while not (over := _enter(script, card, rng, side, by_taps=by_taps)):
        if rng.random() < 0.2:
            script.escape()
            return False
    slip, luck = script.steps[start:], rng.random()
    if match.pk in script.contested:
        script.escape()
    elif luck < 0.3:
        script.steps.append(("undo",))
        script.sheets[match.pk].pop()
        return False
    elif luck < 0.5 and not by_taps:  # the same slip again
        script.steps += slip
        script.escape()
    return over


def random_script(matches, rng, *, tapping=0.3):
    cards = [match_card(match) for match in matches]
    script = Script(sheets={card.match.pk: [] for card in cards})
    contested, spoilt = rng.sample(cards, 2)
    script.contested.add(contested.match.pk)
    while cards:
        card = rng.choice(cards)
        if rng.random() < 0.15:
            script.keys("99\n2-1\n" if card.hand_in.takes_games_won else "99\n70\n2\n65\n")
            script.escape()
        if card is contested:
            script.steps.append(("second_desk", card.match.pk))
        if card is spoilt:
            script.spoilt.add(card.match.pk)
            wrong = "12\n119\n" if card.score.scores else "x\n" * (len(card.sides) - 1)
            needs_both = card.hand_in.free_game(0) or not card.hand_in.deal_of(0).total
            script.keys(f"{card.match.table}\n" + wrong * (1 + bool(needs_both)))
            if not card.hand_in.game_names and rng.random() < 0.7:
                _enter(script, card, rng, 0, by_taps=False)
            script.escape()
        if card is spoilt or _visit(script, card, rng, tapping=tapping) or card is contested:
            cards.remove(card)
    return script
