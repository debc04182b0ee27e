"""Plays random legal games with real hands and a stock, using nothing from the engine."""

PLAYERS = {"singles": 2, "three-hand": 3, "pairs": 4, "chiamata": 5, "triples": 6}
WEAKEST_FIRST = "24567FCR3A"
WORTH = dict(zip(WEAKEST_FIRST, [0, 0, 0, 0, 0, 2, 3, 4, 10, 11], strict=True))


def play_game(variant_name, rng):
    """A record of every trick, stating its own leaders, winners and points."""
    players = PLAYERS[variant_name]
    stock = [rank + suit for suit in "dcsb" for rank in WEAKEST_FIRST]
    for suit in rng.sample("dcsb", len(stock) % players):
        stock.remove("2" + suit)
    rng.shuffle(stock)
    leader = rng.randrange(players)
    if variant_name == "chiamata":
        trump, hand_size = rng.choice(stock), 8
        record = {"caller": rng.randrange(5), "called": trump, "bid": rng.randint(61, 90)}
    else:
        trump, hand_size = stock[0], 3
        record = {"trump": trump}
    hands = [[stock.pop() for _ in range(hand_size)] for _ in range(players)]
    points = [0] * (players if players % 2 else 2)
    record |= {"leader": leader, "tricks": [], "trick_leaders": [], "trick_winners": []}
    while hands[0]:
        order = [(leader + step) % players for step in range(players)]
        trick = [hands[seat].pop(rng.randrange(len(hands[seat]))) for seat in order]
        winner = order[_taker(trick, trump[1])]
        record["tricks"].append(trick)
        record["trick_leaders"].append(leader)
        record["trick_winners"].append(winner)
        points[winner % len(points)] += sum(WORTH[card[0]] for card in trick)
        for step in range(players if stock else 0):
            hands[(winner + step) % players].append(stock.pop())
        leader = winner
    return record | {"points": points}


def _taker(trick, trumps):
    best = trick[0]
    for card in trick[1:]:
        if card[1] == best[1]:
            best = max(best, card, key=lambda each: WEAKEST_FIRST.index(each[0]))
        elif card[1] == trumps:
            best = card
    return trick.index(best)
