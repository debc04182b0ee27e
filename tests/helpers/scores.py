from tests import factories as f


def play_scores(tournament, scores, key="score"):
    """`scores` has each match's two figures, by the two names in either order."""

    def hand_in(match):
        names = tuple(f.names(match))
        figures = scores.get(names) or scores[names[::-1]][::-1]
        f.send(match, {key: list(figures)})

    return f.play_out(tournament, hand_in)
