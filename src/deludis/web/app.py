"""The routes. Each request brings its whole game, so any of them can be made again."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, Response
from starlette.requests import ClientDisconnect

from deludis._errors import Error
from deludis.catalogue.teaching import MODEL_MADE
from deludis.players.levels import LEVELS
from deludis.web import coins, forms, papers, rulebook, thinking, views
from deludis.web.forms import F, read_form
from deludis.web.guard import Guard, body_of, refused
from deludis.web.lanes import Lane, Lanes
from deludis.web.limits import MOST_BYTES, MOST_MOVES
from deludis.web.page import Page
from deludis.web.shelf import Shelf, moment

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Site:
    shelf: Shelf = field(default_factory=Shelf)
    lanes: Lanes = field(default_factory=Lanes)
    hosts: Collection[str] | None = LOOPBACK  # the names that it answers to, or None for any
    idle: int | None = None  # in a kiosk, the seconds before the page returns to its start


def _site_json(site: Site) -> dict[str, Any]:
    return {
        "games": [{**rulebook.entry_json(e), "group": group} for group, e in site.shelf.listed()],
        "levels": list(LEVELS),
        "idle": site.idle,
        "warm": site.lanes.moves.warm.is_set(),
        "mostMoves": MOST_MOVES,
        "mostBytes": MOST_BYTES,
        "modelMade": MODEL_MADE,
    }


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, hosts=site.hosts)
    app.add_exception_handler(Error, refused)
    app.add_exception_handler(ClientDisconnect, lambda _request, _error: Response(status_code=400))
    shelf, lanes = site.shelf, site.lanes

    def route(name: str, kind: type[F], lane: Lane, answer: Callable[[F], object]) -> None:
        @app.post(f"/_api/{name}")
        async def _(request: Request) -> Response:
            form = read_form(kind, await body_of(request))
            return await lane.run(lambda: JSONResponse(answer(form)))

    def view(form: forms.LineForm) -> object:
        line = shelf.line(form)
        return views.view(line, moment(form, line))

    def why_not(form: forms.PicksForm) -> object:
        return views.why_not(shelf.state(form), form.picks)

    def analyse(form: forms.ThinkingForm) -> object:
        return thinking.analyse(shelf.state(form), form.seconds)

    def review(form: forms.ThinkingForm) -> object:
        line = shelf.line(form)
        return thinking.review(line, moment(form, line), form.seconds)

    def record(form: forms.RecordForm) -> object:
        return papers.record(shelf.state(form), form.south, form.north)

    route("rules", forms.ReadingForm, lanes.moves, lambda form: rulebook.rulebook(shelf.game(form)))
    route("view", forms.LineForm, lanes.moves, view)
    route("why-not", forms.PicksForm, lanes.moves, why_not)
    route("record", forms.RecordForm, lanes.moves, record)
    route("analyse", forms.ThinkingForm, lanes.deep, analyse)
    route("review", forms.ThinkingForm, lanes.deep, review)

    @app.post("/_api/reply")
    async def reply(request: Request) -> Response:
        form = read_form(forms.ReplyForm, await body_of(request))
        lane = lanes.quick if thinking.is_quick(form.level) else lanes.deep
        return JSONResponse(await lane.run(lambda: thinking.reply(shelf.state(form), form.level)))

    @app.post("/_api/open-record")
    async def open_record(request: Request) -> Response:
        data = await body_of(request)
        return await lanes.quick.run(lambda: JSONResponse(papers.opened(shelf, data)))

    @app.post("/_api/coins")
    async def coins_table(request: Request) -> Response:
        return JSONResponse(coins.table(read_form(forms.CoinsForm, await body_of(request)).moves))

    @app.post("/_api/site")
    async def describe() -> Response:
        return JSONResponse(_site_json(site))

    app.add_route("/{name:path}", Page().serve)
    return app
