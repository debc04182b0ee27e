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


def play_deal(game, rng, *, following=True):
    """A deal by players who choose at random, and its points as counted by the rules' own words."""
    order, trumps = {"sueca": "A7RCF65432"}.get(game, "32ARCF7654"), rng.choice("dcsb")
    pack = rng.sample([rank + suit for suit in "dcsb" for rank in order], 40)
    hands, leader, tricks, taken = [pack[seat::4] for seat in range(4)], 0, [], [[], []]
    for _ in range(10):
        trick = []
        for step in range(4):
            hand = hands[(leader + step) % 4]
            suited = [card for card in hand if following and trick and card[1] == trick[0][1]]
            trick.append(hand.pop(hand.index(rng.choice(suited or hand))))
        cut = game != "tressette" and any(card[1] == trumps for card in trick)
        rivals = [card for card in trick if card[1] == (trumps if cut else trick[0][1])]
        leader = (leader + trick.index(min(rivals, key=lambda c: order.index(c[0])))) % 4
        tricks.append(trick)
        taken[leader % 2] += [card[0] for card in trick]
    if game == "sueca":
        worth = {"A": 11, "7": 10, "R": 4, "C": 3, "F": 2}
        points = [sum(worth.get(rank, 0) for rank in pile) for pile in taken]
    else:
        points = [pile.count("A") + sum(rank in "32RCF" for rank in pile) // 3 for pile in taken]
        points[leader % 2] += 1
    record = {"leader": 0, "tricks": tricks} | ({} if game == "tressette" else {"trump": trumps})
    return record, tuple(points)
