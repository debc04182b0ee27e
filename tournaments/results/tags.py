"""The rows of a table, a recorded game's replay, and where its chart puts each point."""

from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

from scoring.variants import CARDS
from tournaments.play.ranking.rows import Line
from tournaments.play.words.games import in_points
from tournaments.results.replays import ShownGame, ShownTrick, replays
from tournaments.web.live.parts import cached_part

register = template.Library()
register.simple_tag(replays)


@dataclass(eq=False)
class RowsNode(template.Node):
    table: FilterExpression
    opening: str
    row: template.NodeList
    remark: template.NodeList

    def render(self, context: template.Context) -> str:
        table = self.table.resolve(context)
        key = (self, get_language(), table.stage.pk, table.group)
        layout = (
            table.stage.tournament.edition,
            table.begun,
            table.over,
            [one.heading for one in table.columns],
        )
        explained = table.explained(every_tie=bool(context.get("every_tie")))

        def rendered(nodes: template.NodeList, line: Line) -> str:
            through = table.begun and line.row.get("qualifies")
            with context.push(line=line, through=through, cells=partial(table.cells, line)):
                return nodes.render(context)

        html = []
        for line in table.lines:
            pk, through = line.entrant.id, table.begun and line.row.get("qualifies")
            rank = line.row["rank"] if table.begun else ""
            html.append(self.opening.format(rank=rank, through="through" if through else ""))
            html.append(
                cached_part((key, pk), (layout, line.stamp), partial(rendered, self.row, line))
            )
            if pk in explained:
                html.append(rendered(self.remark, line))
        return "".join(html)


@register.tag
def rows(parser: Parser, token: Token) -> RowsNode:
    """`{% rows TABLE %}OPENING{% row %}...{% remark %}...{% endrows %}`, for each `line`.

    A template's own loop is too slow for hundreds of rows. The opening is plain text with places
    for `{rank}` and `{through}`, which move with others' results. The rest of a row is a part.
    The remark follows a row whose tie is explained.
    """
    blocks = []
    for end in ("row", "remark", "endrows"):
        blocks.append(parser.parse([end]))
        parser.delete_first_token()
    opening, row, remark = blocks
    table = parser.compile_filter(token.split_contents()[1])
    return RowsNode(table, opening.render(template.Context()), row, remark)


# The plot within the 340 by 190 view box of results/public/match/chart.html.
LEFT, RIGHT, TOP, BOTTOM = 34, 328, 10, 166
LINES = 4  # across it


class Step(NamedTuple):
    number: int
    x: int
    trick: ShownTrick
    worth: str
    scores: list[tuple[str, str]]


@dataclass(frozen=True)
class Chart:
    steps: list[Step]
    lines: list[str]  # for each side, the points of a polyline
    levels: list[tuple[int, int]]  # card points, and their height
    to_win: int | None  # a height


@register.simple_tag
def score_chart(game: ShownGame) -> Chart:
    played = game.card_game
    most = played.parts_of(CARDS) + played.last_trick

    def height(parts: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * parts // most

    steps = [
        Step(
            number,
            LEFT + (RIGHT - LEFT) * number // len(game.tricks),
            trick,
            in_points(played, trick.points),
            [
                (side, in_points(played, own))
                for side, own in zip(game.sides, trick.totals, strict=True)
            ],
        )
        for number, trick in enumerate(game.tricks, 1)
    ]
    lines = [
        " ".join([f"{LEFT},{BOTTOM}", *(f"{s.x},{height(s.trick.totals[side])}" for s in steps)])
        for side in range(len(game.sides))
    ]
    between = ceil(played.total / LINES)
    levels = [(n, height(n * played.parts)) for n in range(0, played.total + 1, between)]
    return Chart(steps, lines, levels, game.to_win and height(game.to_win * played.parts))
